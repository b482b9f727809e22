"""Following the line: pick a city, then its neighbours one after another, with no map."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import groupby

import flet as ft

from companion.board import City, Track
from companion.board.names import fold
from companion.ui import theme
from companion.ui.screens.entry import piece_menu
from companion.ui.screens.entry.switches import SWITCHES
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import Then
from companion.ui.widgets.badges import badge, track_sign
from companion.ui.widgets.buttons import button, choice, icon_button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import beside, grid, scrolling
from companion.ui.widgets.text import ONE_LINE, heading, strong
from companion.wording.language import _
from companion.wording.pieces import track_text
from companion.wording.players import name_of, short_name

OnTrack = Callable[[GameContext, Track, Then], Awaitable[None]]
OnCity = Callable[[GameContext, City], Awaitable[None]]


def current_city(ui: GameContext) -> City | None:
    mark = SWITCHES.of(ui.client)
    return ui.game.board.cities.get(mark.line_city or "") if mark.by_list else None


def build(ui: GameContext, claim: OnTrack, place_station: OnCity) -> ft.Control:
    if ui.client.recording.stations:
        return _cities(ui, "station", _("Where is the station?"), place_station)
    city = current_city(ui)
    if city is None:
        return _cities(ui, "start", _("Where does the line start?"), _move_to)

    game = ui.game
    tracks = sorted(game.board.tracks_at(city), key=lambda track: fold(track.other(city).name))
    other = button(_("Other city"), ui.on(_move_to, ui, None), primary=False, expand=False)
    top = beside(strong(_("From {city} to…", city=city.name), size=theme.LARGE), other)
    # In play a track's colour is its price, so a double of two colours has a line for each.
    doubles = groupby(tracks, key=lambda t: (t.other(city), t.color if game.in_play else t.length))
    neighbours = [_neighbour(ui, there, list(same), claim) for (there, _color), same in doubles]
    label = _("Station in {city}", city=city.name)
    builders = ", ".join(_("{name} has it", name=name_of(player)) for player in game.builders(city))
    station = list_item(ft.Icons.HOUSE_OUTLINED, label, ui.on(place_station, ui, city), builders)
    return scrolling([top, *neighbours, *([station] if game.board.stations else [])], city.id)


async def _move_to(ui: GameContext, city: City | None) -> None:
    await SWITCHES.change(ui.client, line_city=city.id if city else None)


def _neighbour(ui: GameContext, there: City, tracks: list[Track], claim: OnTrack) -> ft.Control:
    """One line for a route, or for a double whose tracks score the same."""
    game, mover = ui.game, ui.client.mover
    own = next((track for track in tracks if mover and track in mover.routes), None)
    track = own or next((track for track in tracks if track in game.owners), tracks[0])
    owners = [game.owners[track] for track in tracks if track in game.owners]
    facts = track_text(*tracks)
    notes = [_("{name} has it", name=short_name(owner)) for owner in owners]
    if not owners and game.is_closed(track):
        notes.append(_("That track is closed"))
    detail = " · ".join([facts, *notes])
    onward = partial(_move_to, ui, there)
    line = list_item(
        track_sign(track.color_id),
        there.name,
        ui.on(onward) if own else ui.on(claim, ui, track, onward),
        detail,
        ft.Row([badge(owner.color, 20) for owner in owners], spacing=2, tight=True),
        selected=bool(own),
        expand=True,
    )
    menu = ui.on(piece_menu.show, ui, track)
    edit = (
        [icon_button(ft.Icons.EDIT_OUTLINED, _("Change {route}", route=track.name), menu)]
        if own
        else []
    )
    return ft.Row([line, *edit], spacing=0)


def _cities(ui: GameContext, key: str, question: str, pick: OnCity) -> ft.Control:
    game, player = ui.game, ui.player
    routes = player.routes if ui.client.mover else ()
    reached = {city for track in routes for city in (track.a, track.b)}
    towns = (city for city in game.board.cities.values() if not city.country)
    cities = sorted(towns, key=lambda city: fold(city.name))

    def cell(city: City) -> ft.Control:
        name = strong(city.name, **ONE_LINE)
        return choice(name, city.name, ui.on(pick, ui, city), None, (theme.GAP, 13), expand=True)

    columns = 1 if ui.viewport.has_large_text else 2

    content: list[ft.Control] = [strong(question, size=theme.LARGE)]
    if reached:
        content += [heading(_("On {name}’s routes", name=short_name(player)))]
        content += [
            *grid([cell(c) for c in cities if c in reached], columns),
            heading(_("Elsewhere")),
        ]
    content += grid([cell(city) for city in cities if city not in reached], columns)
    return scrolling(content, key)
