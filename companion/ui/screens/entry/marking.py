"""The map of a finished game: one tap marks a route or a station."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.board import City, Point, Track
from companion.board.geometry import extent
from companion.rules import actions
from companion.table.intent import track_to_claim
from companion.ui import theme
from companion.ui.map.camera import MapArea
from companion.ui.map.panel import follow, map_panel
from companion.ui.map.scene import scene_of
from companion.ui.map.touch import nearest_city, nearest_track
from companion.ui.screens.entry import by_list, piece_menu
from companion.ui.screens.entry.holdings import holdings
from companion.ui.screens.entry.switches import SWITCHES, flip
from companion.ui.shell.bookmarks import RECORDING
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.acting import Then, act
from companion.ui.widgets.buttons import tool
from companion.ui.widgets.chips import player_row, trains_facts
from companion.ui.widgets.game_frame import action_row, game_frame, kept_button, status
from companion.ui.widgets.split import Focus
from companion.ui.widgets.turns import take_turn
from companion.wording.language import _
from companion.wording.players import short_name

_CITY = 2 * theme.CITY_RADIUS


@dataclass(frozen=True)
class MapTaps:
    """What to do about a track, a city and a long press."""

    on_track: by_list.OnTrack
    on_city: by_list.OnCity
    on_hold: Callable[[GameContext, Point], None]


def build(ui: GameContext, extra: Sequence[ft.Control] = ()) -> ft.Control:
    name = short_name(ui.player)
    hint = _("Tap {name}’s routes, or drag from city to city. Numbers are trains left.", name=name)
    if SWITCHES.of(ui.client).by_list:
        hint = _("Tap {name}’s routes, in any order.", name=name)
    if ui.client.recording.stations:
        hint = _("Tap each city with a station of {name}’s. Numbers are trains left.", name=name)
    onward = kept_button(ui, _("Pick tickets"), ui.on(_on_to_tickets, ui))
    if ui.game.is_final:
        onward = kept_button(ui, _("See who won"), ui.to(ScreenId.RESULTS))
    controls = [
        *extra,
        status(ui, hint),
        player_row(ui, partial(trains_facts, ui), choose),
        _tools(ui),
        action_row(ui, onward),
    ]
    taps = MapTaps(claim, place_station, piece_menu.open_at)
    board = partial(board_map, ui, taps, MapArea(extent(ui.player.routes[-1:]), readable=True))
    return game_frame(ui, focus(ui), board, partial(listing, ui, taps), controls)


def listing(ui: GameContext, taps: MapTaps) -> ft.Control:
    by_names = SWITCHES.of(ui.client).by_list
    return by_list.build(ui, taps.on_track, taps.on_city) if by_names else holdings(ui)


def focus(ui: GameContext) -> Focus:
    return Focus.LIST if SWITCHES.of(ui.client).by_list else Focus.MAP


def board_map(
    ui: GameContext, taps: MapTaps, opening: MapArea, spotlight: tuple[Track, ...] = ()
) -> ft.Control:
    game, mover, here = ui.game, ui.client.mover, by_list.current_city(ui)

    async def tap(point: Point) -> None:
        city, by_turns = nearest_city(game.board, point), game.in_play and not ui.client.catching_up
        on_city = by_turns and game.board.stations and city and math.dist(city.at, point) < _CITY
        if ui.client.recording.stations or on_city:
            if city:
                await taps.on_city(ui, city)
        elif track := nearest_track(game.board, point):
            await taps.on_track(ui, track, None)

    rings = (here,) if here else ()
    solo = SWITCHES.of(ui.client).solo and not game.in_play
    scene = scene_of(game, mover if solo else None, rings=rings, spotlight=spotlight)
    # A turn is one route, so in play a drag marks a line only while catching up.
    in_any_order = mover and (not game.in_play or ui.client.catching_up)
    leg = partial(_drag_along, ui) if in_any_order and not ui.client.recording.stations else None
    hold, with_buttons = partial(taps.on_hold, ui), not game.in_play
    return map_panel(
        ui, game.board, scene, opening, tap, hold, on_leg=leg, with_buttons=with_buttons
    )


def _tools(ui: GameContext) -> ft.Control:
    def build(key: str) -> ft.Control:
        stations = tool(ft.Icons.HOUSE_OUTLINED, _("Stations"), *flip(ui, RECORDING, "stations"))
        tools = [
            *([stations] if ui.game.board.stations else []),
            tool(ft.Icons.VISIBILITY_OUTLINED, _("One player"), *flip(ui, SWITCHES, "solo")),
            tool(ft.Icons.FORMAT_LIST_BULLETED, _("By list"), *flip(ui, SWITCHES, "by_list")),
            tool(ft.Icons.PHOTO_CAMERA_OUTLINED, _("Photo"), ui.to(ScreenId.PHOTO)),
        ]
        return ft.Row(tools, spacing=6, key=key)

    switches = SWITCHES.of(ui.client)
    return ui.memo(("tools", ui.client.recording.stations, switches.solo, switches.by_list), build)


async def choose(ui: GameContext, player_id: int) -> None:
    await RECORDING.change(ui.client, player=player_id, stations=False)
    await SWITCHES.change(ui.client, line_city=None)
    ui.overlays.notify()


async def _on_to_tickets(ui: GameContext) -> None:
    await RECORDING.change(ui.client, player=None)
    await ui.go(ScreenId.TICKETS)


async def claim(ui: GameContext, tapped: Track, then: Then = None) -> None:
    if track := track_to_claim(ui.game, ui.player, tapped):
        await take_turn(ui, actions.Claim(ui.player.id, track.id), then)
        if track in ui.game.owners:
            follow(ui, track)
    else:
        piece_menu.show(ui, tapped)


async def _drag_along(ui: GameContext, start: City, end: City) -> None:
    """Claim the route between two cities. The finger passes over any that is taken."""
    game, player = ui.game, ui.player
    free = (t for t in game.board.tracks_between(start, end) if game.is_open_to(player, t))
    if (track := next(free, None)) and not ui.overlays.is_open:
        await take_turn(ui, actions.Claim(player.id, track.id))


async def place_station(ui: GameContext, city: City) -> None:
    if ui.game.builders(city):
        piece_menu.show(ui, city)
    else:
        await act(ui, actions.BuildStation(ui.player.id, city.id))
