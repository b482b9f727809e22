"""The row of players, each with their figures."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.rules.game import Player
from companion.ui import theme
from companion.ui.app import App
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import choice
from companion.ui.widgets.text import snug
from companion.words import count, number

Choose = Callable[[App, int], object]


@dataclass(frozen=True)
class Figure:
    """What a player's chip shows, and the same in words."""

    shown: str
    said: str
    stations: int | None = None
    points: int | None = None


def trains_figure(app: App, player: Player) -> Figure:
    left = app.seat.game.trains_left(player)
    return Figure(number(left), f"{count(left, 'train')} left")


def live_figure(app: App, player: Player) -> Figure:
    game, trains = app.seat.game, trains_figure(app, player)
    stations, points = game.stations_left(player), game.route_points(player)
    said = f"{trains.said}, {count(stations, 'station')} left"
    if app.seat.bookmark.hide_scores:
        return Figure(trains.shown, said, stations)
    return Figure(trains.shown, f"{said}, {count(points, 'point')}", stations, points)


def player_row(
    app: App, figure: Callable[[Player], Figure], choose: Choose, players: Sequence[Player] = ()
) -> ft.Control:
    """A chip for each player; the chosen one is outlined."""
    chosen = app.seat.player.id
    chips = [
        _chip(app, p, figure(p), p.id == chosen, choose) for p in players or app.seat.game.players
    ]
    return ft.Row(chips, spacing=4)


def _chip(app: App, player: Player, facts: Figure, chosen: bool, choose: Choose) -> ft.Control:
    def kept(inputs: Hashable, build: Callable[[], ft.Control]) -> ft.Control:
        """Every action redraws these on every phone, so each part is kept until it changes."""
        return app.memo((choose, player.id, player.color, inputs), lambda _: build())

    def sign(icon: ft.IconData, value: int | None) -> list[ft.Control]:
        if value is None:
            return []
        picture = kept(icon, partial(ft.Icon, icon, size=13, color=theme.ACCENT))
        return [
            kept((icon, value), lambda: ft.Row([picture, snug(str(value))], spacing=0, tight=True))
        ]

    mark = kept("badge", partial(badge, player.color, 20))
    name = kept(("name", player.name), partial(snug, player.name))
    signs = [*sign(ft.Icons.HOUSE, facts.stations), *sign(ft.Icons.EMOJI_EVENTS, facts.points)]

    def face() -> ft.Control:
        figure = snug(facts.shown, size=17, font=theme.STRONG)
        top = ft.Row([mark, figure], spacing=2, wrap=True, run_spacing=0) if facts.shown else mark
        lines = [
            top,
            name,
            *([ft.Row(signs, spacing=2, wrap=True, run_spacing=0)] if signs else []),
        ]
        return ft.Column(
            lines, spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER
        )

    content = kept((player.name, facts), face)
    label, tap = f"{player.name}, {facts.said}", app.on(choose, app, player.id)
    inset = (2, 5 if facts.shown else 6)
    # Under one key a chip is patched, not replaced, and so it keeps a screen reader's focus.
    whole = partial(
        choice, content, label, tap, chosen, inset, expand=True, key=f"chip-{player.id}"
    )
    return kept((label, chosen), whole)
