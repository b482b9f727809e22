"""The order of play, and who starts."""

import flet as ft

from companion.rules import actions
from companion.rules.game import Player
from companion.rules.turns import first_player
from companion.ui import theme
from companion.ui.acting import act
from companion.ui.app import App
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import icon_button
from companion.ui.widgets.entries import entry
from companion.ui.widgets.text import heading, small


def seating(app: App) -> list[ft.Control]:
    game = app.seat.game
    first = first_player(game)

    def row(seat: int, player: Player) -> ft.Control:
        start = entry(
            badge(player.color, 24),
            player.name,
            app.on(act, app, actions.StartWith(player.id)),
            trail=small("Starts", theme.INK) if player is first else None,
            selected=player is first,
            spoken=f"Start with {player.name}",
            expand=True,
        )
        up = app.on(act, app, actions.MoveSeat(player.id, seat - 1)) if seat else None
        return ft.Row(
            [start, icon_button(ft.Icons.ARROW_UPWARD, f"Move {player.name} up", up)], spacing=4
        )

    rows = [row(seat, player) for seat, player in enumerate(game.players)]
    return [heading("Seats, clockwise. Tap who starts."), *rows]
