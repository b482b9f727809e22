"""What the screens of a game share: the steps, undo and redo, and the status line."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.rules.game import Game
from companion.ui import theme
from companion.ui.acting import act
from companion.ui.app import App, Handler
from companion.ui.places import HOME
from companion.ui.widgets.buttons import icon_button, pressable
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import banner, small, snug
from companion.ui.wording import called
from companion.words import listing

STEPS = {"players": "Players", "map": "Map", "tickets": "Tickets", "results": "Results"}


def game_frame(
    app: App,
    focus: Focus,
    board: Callable[[], ft.Control],
    listing: Callable[[], ft.Control],
    controls: Sequence[ft.Control],
) -> ft.Control:
    return split(app, steps(app), focus, board, listing, controls)


def steps(app: App) -> ft.Control:
    ready = app.seat.game.has_enough_players

    def step(screen: str, label: str) -> ft.Control:
        here = screen == (app.place.screen if app.place.screen in STEPS else "map")
        return pressable(
            snug(label, size=theme.NORMAL, font=theme.STRONG) if here else snug(label, theme.MUTED),
            f"{label} step",
            app.on(app.go_in_game, screen) if ready or here else None,
            selected=here,
            expand=True,
            height=theme.TARGET + 3,
            alignment=ft.Alignment.CENTER,
            border_radius=0,
            border=ft.Border.only(bottom=ft.BorderSide(3, theme.BRASS if here else theme.PAPER)),
        )

    def build(key: str) -> ft.Control:
        home = icon_button(ft.Icons.HOME_OUTLINED, "Home", app.on(app.go, HOME))
        return ft.Container(
            ft.Row(
                [
                    *([] if app.device.is_guest else [home]),
                    *(step(*item) for item in STEPS.items()),
                ],
                spacing=0,
            ),
            border=ft.Border.only(bottom=ft.BorderSide(1, theme.LINE)),
            key=key,
        )

    return app.memo(("steps", app.place, ready), build)


def action_row(app: App, *actions: ft.Control) -> ft.Control:
    """Undo and redo, then the screen's main actions."""
    view = app.seat.view
    undo = app.on(_step, app, redo=False) if view.undo else None
    redo = app.on(_step, app, redo=True) if view.redo else None

    def arrow(icon: ft.IconData, label: str, on_tap: Handler | None) -> ft.Control:
        return app.memo(
            (label, bool(on_tap)), lambda _: icon_button(icon, label, on_tap, framed=True)
        )

    arrows = [arrow(ft.Icons.UNDO, "Undo", undo), arrow(ft.Icons.REDO, "Redo", redo)]
    return ft.Row([*arrows, *actions], spacing=6)


async def _step(app: App, redo: bool) -> None:
    # Looked up now, not when drawn, so that quick taps each take one more step.
    view = app.seat.view
    if step := view.redo if redo else view.undo:
        await act(app, step)


def status(app: App, hint: str) -> ft.Control:
    """One line: what the last tap did or, before any, what to do."""
    text = app.notice or hint
    line = small(
        text,
        theme.INK if app.notice else theme.MUTED,
        max_lines=4,
        overflow=ft.TextOverflow.ELLIPSIS,
    )
    return ft.Semantics(content=line, live_region=True, container=True)


def last_round(game: Game) -> list[ft.Control]:
    turns = game.turns
    if not turns.waiting or turns.catching_up:
        return []
    *others, last = (called(game.player(player)) for player in turns.waiting)
    order = f"{listing(others)}, then {last}" if others else last
    return [banner(f"Last round. Still to play: {order}.", ft.Icons.FLAG)]
