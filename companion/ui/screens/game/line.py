"""Following the line: pick a city, then its neighbours one after another, with no map."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import groupby

import flet as ft

from companion.board import City, Track
from companion.board.names import fold
from companion.ui import theme
from companion.ui.app import App, Handler
from companion.ui.screens.game import piece_menu
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, choice, icon_button
from companion.ui.widgets.entries import entry
from companion.ui.widgets.layout import beside, grid, scrolling
from companion.ui.widgets.text import ONE_LINE, heading, strong
from companion.ui.wording import called, track_facts

Claim = Callable[[App, Track, Handler | None], Awaitable[None]]
PlaceStation = Callable[[App, City], Awaitable[None]]


def current_city(app: App) -> City | None:
    mark = app.seat.bookmark
    return app.seat.game.board.cities.get(mark.line_city or "") if mark.by_list else None


def build(app: App, claim: Claim, place_station: PlaceStation) -> ft.Control:
    if app.seat.bookmark.stations:
        return _cities(app, "Where is the station?", place_station)
    city = current_city(app)
    if city is None:
        return _cities(app, "Where does the line start?", _move_to)

    game = app.seat.game
    tracks = sorted(game.board.tracks_at(city), key=lambda track: fold(track.other(city).name))
    other = button("Other city", app.on(_move_to, app, None), primary=False, expand=False)
    top = beside(strong(f"From {city.name} to…", size=theme.LARGE), other)
    neighbours = [
        _neighbour(app, there, list(double), claim)
        for there, double in groupby(tracks, key=lambda track: track.other(city))
    ]
    label = f"Station in {city.name}"
    builders = ", ".join(f"{player.name} has it" for player in game.builders(city))
    station = entry(ft.Icons.HOUSE_OUTLINED, label, app.on(place_station, app, city), builders)
    return scrolling([top, *neighbours, station], city.id)


async def _move_to(app: App, city: City | None) -> None:
    await app.seat.mark(line_city=city.id if city else None)


def _neighbour(app: App, there: City, tracks: list[Track], claim: Claim) -> ft.Control:
    """One line for a route or a double; which track of a double it is changes no score."""
    game, player = app.seat.game, app.seat.player
    own = next((track for track in tracks if track in player.routes), None)
    track = own or next((track for track in tracks if track in game.owners), tracks[0])
    owners = [game.owners[track] for track in tracks if track in game.owners]
    facts = track_facts(*tracks)
    detail = " · ".join([facts, *(f"{called(owner)} has it" for owner in owners)])
    onward = partial(_move_to, app, there)
    line = entry(
        badge(track.color_name, 24),
        there.name,
        app.on(onward) if own else app.on(claim, app, track, onward),
        detail,
        ft.Row([badge(owner.color, 20) for owner in owners], spacing=2, tight=True),
        selected=bool(own),
        expand=True,
    )
    menu = app.on(app.show, partial(piece_menu.for_route, track))
    edit = [icon_button(ft.Icons.EDIT_OUTLINED, f"Change {track.name}", menu)] if own else []
    return ft.Row([line, *edit], spacing=0)


def _cities(app: App, question: str, pick: Callable[[App, City], object]) -> ft.Control:
    game, player = app.seat.game, app.seat.player
    reached = {city for track in player.routes for city in (track.a, track.b)}
    cities = sorted(game.board.cities.values(), key=lambda city: fold(city.name))

    def cell(city: City) -> ft.Control:
        name = strong(city.name, **ONE_LINE)
        return choice(name, city.name, app.on(pick, app, city), None, (theme.GAP, 13), expand=True)

    columns = 1 if app.has_large_text else 2

    content: list[ft.Control] = [strong(question, size=theme.LARGE)]
    if reached:
        content += [heading(f"On {called(player)}’s routes")]
        content += [*grid([cell(c) for c in cities if c in reached], columns), heading("Elsewhere")]
    content += grid([cell(city) for city in cities if city not in reached], columns)
    return scrolling(content, question)
