"""Looking on at a shared game: the table's display, and someone else's tunnel."""

import flet as ft

from companion.rules.tunnel import in_words
from companion.table.attempt import Attempt
from companion.ui import theme
from companion.ui.app import App
from companion.ui.map.camera import Shot
from companion.ui.map.scene import scene_of
from companion.ui.screens.tunnel.verdict import verdict
from companion.ui.widgets.badges import badge
from companion.ui.widgets.board import board_panel
from companion.ui.widgets.buttons import button
from companion.ui.widgets.cards import captioned_rows
from companion.ui.widgets.chips import live_figure
from companion.ui.widgets.entries import entry
from companion.ui.widgets.game_frame import last_round, status
from companion.ui.widgets.layout import card, scrolling
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import ONE_LINE, body, small, spoken, strong, title
from companion.ui.wording import called


def display(app: App) -> ft.Control:
    game, attempt = app.seat.game, app.seat.table.attempt

    def board() -> ft.Control:
        tunnel = (game.board.tracks[attempt.track],) if attempt and attempt.track else ()
        return board_panel(app, game.board, scene_of(game, spotlight=tunnel), Shot())

    def listing() -> ft.Control:
        if attempt:
            return scrolling(
                [strong(_headline(app, attempt), size=theme.LARGE), *_attempt(app, attempt)],
                "tunnel",
            )
        rows = []
        for player in game.players:
            said = live_figure(app, player).said
            name = (
                f"{called(player)} to play"
                if game.in_play and player is app.seat.player
                else player.name
            )
            words = ft.Column(
                [strong(name, size=theme.LARGE, **ONE_LINE), small(said)], spacing=0, expand=True
            )
            rows.append(spoken(card(ft.Row([badge(player.color, 36), words])), f"{name}, {said}"))
        return scrolling(rows or [body("Waiting for the players to join.")], "players")

    top = ft.Container(
        title("The table", size=22), padding=ft.Padding(theme.MARGIN, 16, theme.MARGIN, 0)
    )
    controls = [*last_round(game), status(app, "Moves appear here as the players record them.")]
    return split(app, top, Focus.BOTH, board, listing, controls)


def invitation_to_watch(app: App) -> list[ft.Control]:
    attempt = app.seat.table.attempt
    if attempt is None or not app.seat.game.devices.shared:
        return []
    return [
        entry(
            ft.Icons.LANDSCAPE_OUTLINED,
            f"Watch: {_headline(app, attempt)}",
            app.on(app.show, _watch),
        )
    ]


def _watch(app: App) -> ft.Control:
    attempt = app.seat.table.attempt
    content = _attempt(app, attempt) if attempt else [body(app.notice or "The attempt is over.")]
    return sheet(app, "At the tunnel", content, [button("Done", app.on(app.dismiss))])


def _headline(app: App, attempt: Attempt) -> str:
    game = app.seat.game
    name = next((p.name for p in game.players if p.id == attempt.player), "A player")
    return f"{name} tries {game.board.tracks[attempt.track or ''].name}"


def _attempt(app: App, attempt: Attempt) -> list[ft.Control]:
    if not attempt.offer:
        return [body("The offer is being laid down.")]
    if due := attempt.verdict(app.seat.game.board):
        return [small(f"Offered: {in_words(attempt.offer)}"), *verdict(due)]
    return captioned_rows([("Offered", attempt.offer), ("Turned so far", attempt.revealed)], 56)
