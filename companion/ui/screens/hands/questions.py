"""The questions about one card: which ticket it is, which variant has it, and what it is worth."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from companion.board import Ticket
from companion.photo.tickets.seen import SeenCard
from companion.rules.actions import SetOptions
from companion.table.hand import Hand, choices, printed, worth
from companion.ui import theme
from companion.ui.screens.entry import tickets
from companion.ui.screens.entry.hand_camera import HAND
from companion.ui.screens.hands.screen_state import HandPhoto
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import act
from companion.ui.widgets.buttons import button, button_row
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import centred, footer, title_bar
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import body, strong
from companion.ui.widgets.tickets import ticket_picture
from companion.wording.language import _, translate
from companion.wording.phrases import n_points
from companion.wording.pieces import ticket_text, ticket_value


def build(ui: GameContext, hand: Hand, place: int) -> ft.Control:
    card = hand.cards[place]
    assert card
    if not card.sure:
        heading, content = _("Which ticket is this?"), _which(ui, hand, place, card)
    else:
        ticket = printed(ui.game, card.choices[0])
        ask = _value if ticket.id in ui.game.variant.tickets else _variant
        heading, content = ticket.name, ask(ui, hand, place, ticket, card.dial)
    buttons = [
        button(_("Not a ticket"), ui.on(_answer, ui, place, None), primary=False),
        button(_("Another ticket"), ui.on(open_list, ui, place), primary=False),
    ]
    picture = ui.state(HandPhoto).close_ups.get(place, b"")
    listing = partial(scrolling, content, f"card-{place}")
    return beside_photo(ui, heading, picture, listing, [button_row(buttons)])


def beside_photo(
    ui: GameContext,
    heading: str,
    photo: bytes,
    listing: Callable[[], ft.Control],
    controls: list[ft.Control],
) -> ft.Control:
    """A reload drops the photo, and keeps what was read."""

    def image(key: str) -> ft.Control:
        shown = ft.Image(photo, fit=ft.BoxFit.CONTAIN, semantics_label=_("The photo"))
        return ft.Container(shown, bgcolor=theme.NAVY, key=key)

    top = title_bar(ui, heading, ui.on(discard, ui))
    if not photo:
        return centred(ui, [top, listing(), footer(controls)], narrow=True)
    return split(ui, top, Focus.BOTH, lambda: ui.memo(photo, image), listing, controls, 3)


def _which(ui: GameContext, hand: Hand, place: int, card: SeenCard) -> list[ft.Control]:
    rows = [
        list_item(
            ticket_picture(ui.game.board, ticket, 64),
            ticket.name,
            ui.on(_answer, ui, place, ticket.id),
            trail=strong(ticket_value(ticket), theme.ACCENT, theme.LARGE),
            spoken=ticket_text(ticket),
        )
        for ticket in choices(ui.game, card, list(hand.tickets(ui.game).values()))
    ]
    return (
        rows if card.choices else [body(_("This looks like a card whose names are hidden.")), *rows]
    )


def _variant(
    ui: GameContext, hand: Hand, place: int, ticket: Ticket, dial: int | None
) -> list[ft.Control]:
    game = ui.game
    switches = (SetOptions(replace(game.options, variant=v.id)) for v in hand.variants(game))
    rows = [
        list_item(
            ft.Icons.SWAP_HORIZ,
            _(
                "Switch to {variant}",
                variant=translate(game.board.variants[s.options.variant].name),
            ),
            ui.on(act, ui, s),
        )
        for s in switches
        if not ui.client.would_refuse(s)
    ]
    points = dial or ticket.points
    alone = ui.on(_answer, ui, place, worth(game, ticket, points))
    told = _("This ticket is not in {variant}.", variant=translate(game.variant.name))
    return [
        body(told),
        *rows,
        list_item(ft.Icons.ADD, _("Count just this one"), alone, n_points(points)),
    ]


def _value(
    ui: GameContext, _hand: Hand, place: int, ticket: Ticket, dial: int | None
) -> list[ft.Control]:
    listed = ui.game.ticket(ticket.id).points
    assert dial
    own = ticket.id if dial == listed else worth(ui.game, ticket, dial)
    answers = (
        (dial, own, _("As read from the card")),
        (listed, ticket.id, _("As in the app’s list")),
    )
    rows = (
        list_item(
            ft.Icons.CONFIRMATION_NUMBER_OUTLINED, n_points(n), ui.on(_answer, ui, place, t), why
        )
        for n, t, why in answers
    )
    return [body(_("What does the card say that it is worth?")), *rows]


def from_the_list(ui: GameContext, hand: Hand, place: int) -> ft.Control:
    top = title_bar(ui, _("Which ticket is this?"), ui.on(open_list, ui, None))
    if place == len(hand.cards):
        top = title_bar(ui, _("Add a ticket"), ui.on(open_list, ui, None))
    listing = tickets.picker(ui, _picked, (), left_out=hand.kept(ui.game), for_deal=None)
    return centred(ui, [top, listing], narrow=True)


def open_list(ui: GameContext, place: int | None) -> None:
    ui.state(HandPhoto).listing_for = place


async def _picked(ui: GameContext, ticket: Ticket, _ticked: bool) -> None:
    if (place := ui.state(HandPhoto).listing_for) is not None:
        await _answer(ui, place, ticket.id)
        ui.overlays.close_sheets()


async def _answer(ui: GameContext, place: int, ticket: str | None) -> None:
    if hand := HAND.of(ui.client):
        for earlier, known in hand.tickets(ui.game).items():
            hand = hand.with_card(earlier, True) if known.id == ticket else hand
        await HAND.save(ui.client, hand.answered(place, ticket))
    open_list(ui, None)


async def discard(ui: GameContext) -> None:
    await HAND.save(ui.client, None)
    vars(ui.state(HandPhoto)).update(vars(HandPhoto()))
