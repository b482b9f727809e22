"""What the screens of a game share: the steps, the players, undo, and how they fit a screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import flet as ft

from companion.rules.game import Game, Player
from companion.ui import theme
from companion.ui.acting import act
from companion.ui.app import App
from companion.ui.places import HOME
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import choice, icon_button, pressable
from companion.ui.widgets.layout import Focus, split
from companion.ui.widgets.text import ONE_LINE, banner, small, strong
from companion.words import count, listing, number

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
            (strong if here else small)(label, theme.INK if here else theme.MUTED, **ONE_LINE),
            f"{label} step",
            app.on(app.go_in_game, screen) if ready or here else None,
            selected=here,
            expand=True,
            height=theme.TARGET,
            alignment=ft.Alignment.CENTER,
            border_radius=0,
            border=ft.Border.only(bottom=ft.BorderSide(3, theme.BRASS)) if here else None,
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


@dataclass(frozen=True)
class Figure:
    """What a player's chip shows, and the same in words."""

    shown: str
    said: str
    stations: int | None = None
    points: int | None = None


def player_row(
    app: App,
    figure: Callable[[Player], Figure],
    choose: Callable[[App, int], object],
    players: Sequence[Player] | None = None,
) -> ft.Control:
    """A chip for each player; the chosen one is outlined."""

    def chip(player: Player) -> ft.Control:
        facts, chosen = figure(player), player.id == app.seat.player.id

        def build(key: str) -> ft.Control:
            tap = app.on(choose, app, player.id)
            label = f"{player.name}, {facts.said}"
            return choice(_chip(player, facts), label, tap, chosen, (2, 4), expand=True, key=key)

        return app.memo((choose, player.id, player.name, player.color, facts, chosen), build)

    return ft.Row([chip(player) for player in players or app.seat.game.players], spacing=4)


def trains_row(app: App, choose: Callable[[App, int], object]) -> ft.Control:
    def trains(player: Player) -> Figure:
        left = app.seat.game.trains_left(player)
        return Figure(number(left), f"{count(left, 'train')} left")

    return player_row(app, trains, choose)


def _chip(player: Player, facts: Figure) -> ft.Control:
    def line(*parts: ft.Control) -> ft.Control:
        return ft.Row(
            list(parts), spacing=2, alignment=ft.MainAxisAlignment.CENTER, wrap=True, run_spacing=0
        )

    lines = [
        line(badge(player.color, 20), strong(facts.shown, size=17, no_wrap=True)),
        small(player.name, theme.INK, **ONE_LINE),
    ]
    if facts.stations is not None:
        parts = [_sign(ft.Icons.HOUSE, facts.stations)]
        if facts.points is not None:
            parts.append(_sign(ft.Icons.EMOJI_EVENTS, facts.points))
        lines.append(line(*parts))
    return ft.Column(
        lines, spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER
    )


def _sign(icon: ft.IconData, value: int) -> ft.Control:
    return ft.Row(
        [ft.Icon(icon, size=14, color=theme.ACCENT), small(str(value), theme.INK)],
        spacing=0,
        tight=True,
    )


def action_row(app: App, *actions: ft.Control) -> ft.Control:
    """Undo and redo, then the screen's main actions."""
    view = app.seat.view
    undo = app.on(_step, app, redo=False) if view.undo else None
    redo = app.on(_step, app, redo=True) if view.redo else None
    return ft.Row(
        [
            icon_button(ft.Icons.UNDO, "Undo", undo, framed=True),
            icon_button(ft.Icons.REDO, "Redo", redo, framed=True),
            *actions,
        ],
        spacing=6,
    )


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
        max_lines=2,
        overflow=ft.TextOverflow.ELLIPSIS,
    )
    return ft.Semantics(content=line, live_region=True, container=True)


def live_figure(app: App, player: Player) -> Figure:
    game = app.seat.game
    trains, stations = game.trains_left(player), game.stations_left(player)
    said = f"{count(trains, 'train')} left, {count(stations, 'station')} left"
    if app.seat.bookmark.hide_scores:
        return Figure(number(trains), said, stations)
    points = game.route_points(player)
    return Figure(number(trains), f"{said}, {count(points, 'point')}", stations, points)


def last_round(game: Game) -> list[ft.Control]:
    turns = game.turns
    if not turns.waiting or turns.catching_up:
        return []
    *others, last = (game.player(player).name for player in turns.waiting)
    order = f"{listing(others)}, then {last}" if others else last
    return [banner(f"Last round. Still to play: {order}.", ft.Icons.FLAG)]
