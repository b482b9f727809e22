"""The ticket picker."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from companion.board import Ticket
from companion.rules import actions
from companion.rules.game import Player, Who
from companion.scoring.picker import Fit, offer_tickets, tickets_of_other_boxes
from companion.ui import theme
from companion.ui.map.camera import MapArea
from companion.ui.map.panel import map_panel
from companion.ui.map.scene import scene_of
from companion.ui.screens.entry import hand_camera
from companion.ui.screens.entry.unlisted_ticket import UnlistedTicket
from companion.ui.shell.bookmarks import RECORDING
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, choice, icon_button
from companion.ui.widgets.chips import ChipFacts, player_row
from companion.ui.widgets.fields import field
from companion.ui.widgets.game_frame import action_row, game_frame, status
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import grid, scrolling
from companion.ui.widgets.numbers import stepper
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.split import Focus
from companion.ui.widgets.text import body, fitted, heading, note, strong
from companion.ui.widgets.tickets import ticket_thumbnail
from companion.wording.language import N_, _
from companion.wording.phrases import n_tickets, sentences
from companion.wording.pieces import ticket_text, ticket_value
from companion.wording.players import name_of, short_name

OnTicket = Callable[[GameContext, Ticket, bool], object]
"""Told whether the tap ticks the ticket or unticks it."""

_HEADINGS = {
    Fit.ROUTES: N_("Completed by {name}’s routes"),
    Fit.STATION: N_("A station could complete these"),
    Fit.TOUCHING: N_("Touching {name}’s network"),
    Fit.ELSEWHERE: N_("All the others"),
}


@dataclass
class _Search:
    text: str = ""
    cleared: int = 0

    def clear(self) -> None:
        self.text, self.cleared = "", self.cleared + 1


def build(ui: GameContext) -> ft.Control:
    game, player = ui.game, ui.player

    def board() -> ft.Control:
        ends = tuple(city for ticket in player.tickets[-1:] for city in ticket.cities)
        return map_panel(ui, game.board, scene_of(game, player, rings=ends), MapArea())

    # The main button walks round the table, so that nobody's tickets are forgotten.
    later = game.players[game.players.index(player) + 1 :]
    waiting = next((other for other in later if not other.tickets and other in game.people), None)
    onward = (
        button(_("Next: {name}", name=short_name(waiting)), ui.on(_choose, ui, waiting.id))
        if waiting
        else button(_("See who won"), ui.to(ScreenId.RESULTS))
    )
    hint = _("Tap every ticket that {name} holds, failed ones too.", name=short_name(player))
    if hand_camera.is_ready(ui) and not player.tickets:
        onward = hand_camera.camera_button(ui, _("Photograph a hand"))
        hint = _(
            "Photograph each hand, or tap every ticket that {name} holds.", name=short_name(player)
        )
    controls = [
        status(ui, hint),
        player_row(ui, held_facts, _choose),
        action_row(ui, onward),
    ]
    return game_frame(ui, Focus.LIST, board, lambda: picker(ui, set_held, player.tickets), controls)


def held_facts(player: Player) -> ChipFacts:
    return ChipFacts(str(len(player.tickets)), n_tickets(len(player.tickets)))


def picker(
    ui: GameContext,
    on_tap: OnTicket,
    ticked: Collection[Ticket],
    above: Sequence[ft.Control] = (),
    left_out: Collection[Ticket] = (),
    for_deal: bool | None = False,
) -> ft.Control:
    """`for_deal` says what a photo is taken for; with None, the list offers no photo."""
    player, search = ui.player, ui.state(_Search)

    def typed(text: str) -> None:
        search.text = text
        ui.taps.redraw()

    top = [field(ui, search.cleared, _("Search by city"), search.text, typed, icon=ft.Icons.SEARCH)]
    if search.text:
        top.append(icon_button(ft.Icons.CLOSE, _("Clear the search"), ui.on(search.clear)))
    elif for_deal is not None:
        top += hand_camera.camera_icons(ui, for_deal)
    content: list[ft.Control] = [*above, *depots(ui), ft.Row(top, spacing=0)]
    content += hand_camera.why_not(ui)
    groups = offer_tickets(ui.game, replace(player, tickets=tuple(ticked)), search.text)
    for fit, tickets in groups.items():
        if len(groups) > 1 or fit is not Fit.ELSEWHERE:
            content.append(heading(_(_HEADINGS[fit], name=short_name(player))))
        cards = [
            _card(ui, ticket, ticket in ticked, on_tap)
            for ticket in tickets
            if ticket not in left_out
        ]
        content += grid(cards, 1 if ui.viewport.has_large_text else 2)
    if others := tickets_of_other_boxes(ui.game, search.text, ticked):
        content.append(heading(_("In other boxes and expansions")))
        cards = [_card(ui, ticket, False, on_tap) for ticket in others]
        content += grid(cards, 1 if ui.viewport.has_large_text else 2)
    elif not groups:
        content.append(note(_("No ticket matches. Check the spelling.")))

    def take(ticket: Ticket) -> object:
        return None if ticket in ticked else on_tap(ui, ticket, True)

    add = ui.on(lambda: ui.overlays.show(UnlistedTicket(ui, take).build))
    content.append(
        list_item(
            ft.Icons.ADD,
            _("A ticket that is not listed"),
            add,
            _("Or whose card shows another value"),
        )
    )
    return scrolling(content, f"tickets-{player.id}")


def depots(ui: GameContext) -> list[ft.Control]:
    game, unused = ui.game, ui.player.depots
    if game.in_play or not game.options.depots:
        return []

    async def count(by: int) -> None:
        await act(ui, actions.SetDepots(ui.player.id, ui.player.depots + by))

    less = ui.on(count, -1) if unused else None
    more = ui.on(count, 1) if unused < game.board.depots else None
    return [stepper(_("Unused depots"), unused, less, more)]


def _card(ui: GameContext, ticket: Ticket, held: bool, on_tap: OnTicket) -> ft.Control:
    others = (holder for holder in ui.game.holders(ticket) if holder.id != ui.player.id)
    other = None if held else next(others, None)

    def build(key: str) -> ft.Control:
        mark = ft.Icons.CHECK_CIRCLE if held else ft.Icons.RADIO_BUTTON_UNCHECKED
        label, tap = ticket_text(ticket), ui.on(on_tap, ui, ticket, not held)
        sign: ft.Control = ft.Icon(mark, size=18, color=theme.INK if held else theme.MUTED)
        if other:
            label = sentences(f"{label}.", _("{name} has it", name=name_of(other)))
            sign, tap = badge(other.color, 18), ui.opens(_held_by_another, ui, ticket, other.who)
        if ui.viewport.has_large_text:
            points = strong(ticket_value(ticket), theme.ACCENT)
            return list_item(
                sign, ticket.name, tap, "", points, held, spoken=label, expand=True, key=key
            )
        names = [fitted(name, font=theme.STRONG, letters=12) for name in ticket.ends]
        value = fitted(ticket_value(ticket), theme.ACCENT, theme.NORMAL, font=theme.STRONG)
        last = ft.Row([value, sign], alignment=ft.MainAxisAlignment.SPACE_BETWEEN)
        parts: list[ft.Control] = [
            ticket_thumbnail(ui.game.board, ticket, 68),
            ft.Column([*names, last], spacing=0, expand=True),
        ]
        return choice(ft.Row(parts, spacing=6), label, tap, held, (6, 3), expand=True, key=key)

    return ui.memo((ticket, held, other and other.who, ui.player.id, on_tap), build)


def _held_by_another(ui: GameContext, ticket: Ticket, holder: Who) -> ft.Control:
    async def move() -> None:
        take = partial(act, ui, actions.HoldTicket(ui.player.id, ticket.id))
        holders = ui.game.holders(ticket)
        await (act(ui, actions.DropTicket(holders[0].id, ticket.id), take) if holders else take())

    text = body(_("{name} has it", name=name_of(holder)))
    give = button(_("Move it to {name}", name=short_name(ui.player)), ui.on(move))
    return sheet(ui, ticket.name, [text], [button(_("Leave it"), ui.dismiss, primary=False), give])


async def set_held(ui: GameContext, ticket: Ticket, held: bool) -> None:
    await act(ui, (actions.HoldTicket if held else actions.DropTicket)(ui.player.id, ticket.id))


async def _choose(ui: GameContext, player_id: int) -> None:
    await RECORDING.change(ui.client, player=player_id)
    ui.state(_Search).clear()
    ui.overlays.notify()
