"""The ticket picker."""

from dataclasses import dataclass

import flet as ft

from companion.board import Ticket
from companion.rules import actions
from companion.rules.game import Player
from companion.scoring.picker import Fit, offer_tickets
from companion.ui import theme
from companion.ui.acting import act
from companion.ui.app import App
from companion.ui.map.camera import Shot
from companion.ui.map.scene import scene_of
from companion.ui.widgets.board import board_panel
from companion.ui.widgets.buttons import button, choice, icon_button
from companion.ui.widgets.chips import Figure, player_row
from companion.ui.widgets.entries import entry
from companion.ui.widgets.fields import field
from companion.ui.widgets.game_frame import action_row, game_frame, status
from companion.ui.widgets.layout import grid, scrolling
from companion.ui.widgets.split import Focus
from companion.ui.widgets.text import heading, note, snug, strong
from companion.ui.wording import called
from companion.words import count

_HEADINGS = {
    Fit.ROUTES: "Completed by {}’s routes",
    Fit.STATION: "A station could complete these",
    Fit.TOUCHING: "Touching {}’s network",
    Fit.ELSEWHERE: "All the others",
}


@dataclass
class _Search:
    text: str = ""
    cleared: int = 0

    def clear(self) -> None:
        self.text, self.cleared = "", self.cleared + 1


def build(app: App) -> ft.Control:
    game, player = app.seat.game, app.seat.player

    def board() -> ft.Control:
        ends = tuple(city for ticket in player.tickets[-1:] for city in (ticket.a, ticket.b))
        return board_panel(app, game.board, scene_of(game, player, rings=ends), Shot())

    def held(player: Player) -> Figure:
        return Figure(str(len(player.tickets)), count(len(player.tickets), "ticket"))

    # The main button walks round the table, so that nobody's tickets are forgotten.
    later = game.players[game.players.index(player) + 1 :]
    waiting = next((other for other in later if not other.tickets), None)
    onward = (
        button(f"Next: {called(waiting)}", app.on(_choose, app, waiting.id))
        if waiting
        else button("See who won", app.on(app.go_in_game, "results"))
    )
    controls = [
        status(app, f"Tap every ticket that {called(player)} holds, failed ones too."),
        player_row(app, held, _choose),
        action_row(app, onward),
    ]
    return game_frame(app, Focus.LIST, board, lambda: picker(app), controls)


def picker(app: App) -> ft.Control:
    player, search = app.seat.player, app.state(_Search)

    def typed(text: str) -> None:
        search.text = text
        app.redraw()

    top = [field(app, search.cleared, "Search by city", search.text, typed, icon=ft.Icons.SEARCH)]
    if search.text:
        top.append(icon_button(ft.Icons.CLOSE, "Clear the search", app.on(search.clear)))
    content: list[ft.Control] = [ft.Row(top, spacing=0)]
    groups = offer_tickets(app.seat.game, player, search.text)
    for fit, tickets in groups.items():
        content.append(heading(_HEADINGS[fit].format(called(player))))
        cards = [_card(app, ticket, ticket in player.tickets) for ticket in tickets]
        content += grid(cards, 1 if app.has_large_text else 2)
    if not groups:
        content.append(
            note("No ticket matches. Check the spelling, or whether someone else has it.")
        )
    return scrolling(content, f"tickets-{player.id}")


def _card(app: App, ticket: Ticket, held: bool) -> ft.Control:
    def build(key: str) -> ft.Control:
        mark = ft.Icons.CHECK_CIRCLE if held else ft.Icons.RADIO_BUTTON_UNCHECKED
        label, tap = f"{ticket.name}, {ticket.points} points", app.on(_toggle, app, ticket)
        if app.has_large_text:
            points = strong(str(ticket.points), theme.ACCENT)
            return entry(
                mark, ticket.name, tap, "", points, held, spoken=label, expand=True, key=key
            )
        names = [snug(city.name, size=15, font=theme.STRONG) for city in (ticket.a, ticket.b)]
        side = ft.Column(
            [
                ft.Icon(mark, size=18, color=theme.INK if held else theme.MUTED),
                snug(str(ticket.points), theme.ACCENT, theme.NORMAL, font=theme.STRONG),
            ],
            spacing=0,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        )
        content = ft.Row([ft.Column([*names], spacing=0, expand=True), side], spacing=2)
        return choice(content, label, tap, held, (theme.GAP, 6), expand=True, key=key)

    return app.memo((ticket, held, app.seat.player.id), build)


async def _toggle(app: App, ticket: Ticket) -> None:
    player = app.seat.player
    move = actions.DropTicket if ticket in player.tickets else actions.HoldTicket
    await act(app, move(player.id, ticket.id))


async def _choose(app: App, player_id: int) -> None:
    await app.seat.mark(player=player_id)
    app.state(_Search).clear()
    app.notice = ""
