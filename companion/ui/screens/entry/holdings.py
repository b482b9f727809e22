"""The chosen player's pieces as a list, beside the map on a large screen."""

import flet as ft

from companion.board import City, Track
from companion.ui import theme
from companion.ui.shell.context import GameContext
from companion.ui.widgets.badges import badge
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.text import body, heading, note, small, spoken, strong
from companion.wording.language import _, ngettext
from companion.wording.phrases import n_routes, n_trains
from companion.wording.players import name_of


def holdings(ui: GameContext) -> ft.Control:
    game, player = ui.game, ui.player

    def line(piece: Track | City, detail: str) -> ft.Control:
        def build(key: str) -> ft.Control:
            row = ft.Row([body(piece.name, expand=True), small(detail)])
            return spoken(row, f"{piece.name} {detail}", key=key)

        return ui.memo(("holding", piece), build)

    name = ft.Row([badge(player.color), strong(name_of(player), size=theme.LARGE, expand=True)])
    routes = [line(track, n_trains(track.length)) for track in reversed(player.routes)]
    stations = [line(city, _("station")) for city in player.stations]
    trains = ngettext(
        "{used} of {n} train", "{used} of {n} trains", game.trains, used=player.trains_used
    )
    count = heading(f"{n_routes(len(routes))} · {trains}")
    empty = note(_("Nothing yet. Routes appear here as you tap them on the map."))
    return scrolling([name, count, *([*stations, *routes] or [empty])], f"of-{player.id}")
