"""A hand that has been read: whose it is, and its tickets beside the photo."""

from dataclasses import replace
from functools import partial, reduce

import flet as ft

from companion.board import Ticket
from companion.rules.game import Player
from companion.rules.referee import play
from companion.rules.refusals import Refusal
from companion.table.hand import Hand
from companion.ui import theme
from companion.ui.screens.entry import tickets
from companion.ui.screens.entry.hand_camera import HAND, camera_button, is_ready
from companion.ui.screens.hands.questions import beside_photo, discard, open_list
from companion.ui.screens.hands.screen_state import HandPhoto
from companion.ui.screens.play import dealt_tickets
from companion.ui.shell.bookmarks import RECORDING
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets import undo
from companion.ui.widgets.acting import Then, act
from companion.ui.widgets.buttons import button, button_row, pressable
from companion.ui.widgets.chips import ChipFacts, player_row
from companion.ui.widgets.game_frame import status
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import grid, scrolling
from companion.ui.widgets.text import note, small
from companion.ui.widgets.tickets import ticket_picture
from companion.wording.language import _, ngettext
from companion.wording.pieces import ticket_text
from companion.wording.players import name_of, short_name


def build(ui: GameContext, hand: Hand) -> ft.Control:
    game, count = ui.game, len(hand.kept(ui.game))
    owner = game.player(hand.player) if hand.player else None
    heading = ngettext("{n} ticket. Whose is it?", "{n} tickets. Whose are they?", count)
    hint = _("Tap the player who holds them.")
    if owner:
        heading = ngettext(
            "{name}: {n} ticket", "{name}: {n} tickets", count, name=short_name(owner)
        )
        hint = ""

    def facts(player: Player) -> ChipFacts:
        held = (*player.tickets, *hand.kept(game)) if player is owner else player.tickets
        return tickets.held_facts(replace(player, tickets=tuple(dict.fromkeys(held))))

    controls = [status(ui, hint)]
    if not game.keeps_secrets:
        chosen = [owner.id] if owner else []
        controls.append(player_row(ui, facts, _give_to, game.people, chosen))
    controls.append(button_row(_buttons(ui, hand, owner)))
    listing = partial(_listing, ui, hand, owner)
    return beside_photo(ui, heading, ui.state(HandPhoto).photo, listing, controls)


def _listing(ui: GameContext, hand: Hand, owner: Player | None) -> ft.Control:
    game, columns = ui.game, 2 if ui.viewport.has_large_text or len(hand.cards) < 5 else 3
    room = min(ui.viewport.column_width, ui.viewport.reading_width) - 2 * theme.MARGIN
    width = (room - (columns - 1) * theme.GAP) / columns
    cards = [
        _card(ui, place, ticket, place not in hand.left_out, width)
        for place, ticket in hand.tickets(game).items()
    ]
    taken = [
        note(_("{ticket} moves here from {name}.", ticket=ticket.name, name=name_of(holder)))
        for ticket in hand.kept(game)
        for holder in game.holders(ticket)
        if owner and holder.id != owner.id
    ]
    add = list_item(ft.Icons.ADD, _("Add a ticket"), ui.on(open_list, ui, len(hand.cards)))
    depots = tickets.depots(ui) if owner else []
    return scrolling(
        [*depots, *grid(cards, columns), small(_("Tap a card to leave it out.")), *taken, add],
        "hand",
    )


def _card(ui: GameContext, place: int, ticket: Ticket, kept: bool, width: float) -> ft.Control:
    def build(key: str) -> ft.Control:
        picture = ft.Container(
            ticket_picture(ui.game.board, ticket, width), opacity=1 if kept else 0.3
        )
        cross = [] if kept else [ft.Icon(ft.Icons.CLOSE, size=40, color=theme.BAD)]
        face = ft.Stack([picture, *cross], alignment=ft.Alignment.CENTER)
        tap = ui.on(_keep_card, ui, place, not kept)
        name = ticket_text(ticket)
        return pressable(face, name, tap, selected=kept, expand=True, key=key, border_radius=4)

    return ui.memo((place, ticket, kept, width), build)


def _buttons(ui: GameContext, hand: Hand, owner: Player | None) -> list[ft.Control]:
    game = ui.game
    if hand.for_deal:
        return [button(_("See them together"), ui.on(_to_the_deal, ui))]
    if game.keeps_secrets or not owner:
        return [button(_("That is the hand"), ui.on(_accept, ui) if owner else None)]
    if all(player.tickets for player in game.players if player.id != owner.id):
        return [button(_("See who won"), ui.on(_accept, ui, partial(ui.go, ScreenId.RESULTS)))]
    # A refusal must be answered before another photo takes this one's place.
    onward = is_ready(ui) and not _is_refused(ui, hand, owner)
    done = button(_("Done"), ui.on(_accept, ui), primary=not onward)
    return [done, camera_button(ui, _("Next hand"), before=_accept)] if onward else [done]


def _is_refused(ui: GameContext, hand: Hand, owner: Player) -> bool:
    try:
        reduce(play, hand.moves(ui.game, owner), ui.game)
    except Refusal:
        return True
    return False


async def _keep_card(ui: GameContext, place: int, kept: bool) -> None:
    if hand := HAND.of(ui.client):
        await HAND.save(ui.client, hand.with_card(place, kept))


async def _give_to(ui: GameContext, player: int) -> None:
    if hand := HAND.of(ui.client):
        await HAND.save(ui.client, replace(hand, player=player))
        await RECORDING.change(ui.client, player=player)


async def _accept(ui: GameContext, then: Then = None, since: int | None = None) -> None:
    """Record one ticket after another, so that the rest follow a breach that is counted."""
    game, hand = ui.game, HAND.of(ui.client)
    if not (hand and hand.player):
        return
    owner, since = game.player(hand.player), since or ui.client.view.length
    if move := next(hand.moves(game, owner), None):
        await act(ui, move, partial(_accept, ui, then, since))
        return
    await undo.join(ui, since)
    await discard(ui)
    told = ngettext(
        "{name}: {n} ticket", "{name}: {n} tickets", len(owner.tickets), name=name_of(owner)
    )
    ui.overlays.notify(told)
    if not game.keeps_secrets and (waiting := [p for p in game.players if not p.tickets]):
        await RECORDING.change(ui.client, player=waiting[0].id)
    if then:
        await then()


async def _to_the_deal(ui: GameContext) -> None:
    if (hand := HAND.of(ui.client)) and dealt_tickets.compare(ui, hand.kept(ui.game)):
        await discard(ui)
