"""The chosen player's pieces as a list, beside the map on a large screen."""

import flet as ft

from companion.ui import theme
from companion.ui.app import App
from companion.ui.widgets.badges import badge
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.text import body, heading, note, small, spoken, strong
from companion.words import count


def holdings(app: App) -> ft.Control:
    game, player = app.seat.game, app.seat.player

    def line(name: str, detail: str) -> ft.Control:
        def build(key: str) -> ft.Control:
            row = ft.Row([body(name, expand=True), small(detail)])
            return spoken(row, f"{name} {detail}", key=key)

        return app.memo(("holding", name), build)

    name = ft.Row([badge(player.color), strong(player.name, size=theme.LARGE, expand=True)])
    routes = [line(track.name, count(track.length, "train")) for track in reversed(player.routes)]
    stations = [line(city.name, "station") for city in player.stations]
    tally = f"{count(len(routes), 'route')} · {player.trains_used} of {game.trains} trains"
    empty = note("Nothing yet. Routes appear here as you tap them on the map.")
    return scrolling([name, heading(tally), *([*stations, *routes] or [empty])], f"of-{player.id}")
