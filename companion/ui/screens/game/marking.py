"""The map of a finished game: one tap marks a route or a station."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.board import City, Track
from companion.rules import actions
from companion.table.intent import track_to_claim
from companion.ui.acting import act
from companion.ui.app import App, Handler
from companion.ui.art.shapes import XY
from companion.ui.map.camera import Shot
from companion.ui.map.geometry import extent, nearest_city, nearest_track
from companion.ui.map.scene import scene_of
from companion.ui.screens.game import line, piece_menu
from companion.ui.screens.game.holdings import holdings
from companion.ui.widgets.board import board_panel, follow
from companion.ui.widgets.buttons import button, tool
from companion.ui.widgets.chips import player_row, trains_figure
from companion.ui.widgets.game_frame import action_row, game_frame, status
from companion.ui.widgets.split import Focus
from companion.ui.wording import called


def build(app: App, extra: Sequence[ft.Control] = ()) -> ft.Control:
    what = "city with a station" if app.seat.bookmark.stations else "route"
    controls = [
        *extra,
        status(app, f"Tap each {what} of {called(app.seat.player)}’s. Numbers are trains left."),
        player_row(app, partial(trains_figure, app), choose),
        tools(app),
        action_row(app, button("Pick tickets", app.on(_on_to_tickets, app))),
    ]
    return map_screen(app, claim, place_station, controls)


def map_screen(
    app: App, on_track: line.Claim, on_city: line.PlaceStation, controls: Sequence[ft.Control]
) -> ft.Control:
    """The map or its list, with what to do about a track and about a city."""
    game, player, mark = app.seat.game, app.seat.player, app.seat.bookmark

    async def tap(app: App, point: XY) -> None:
        if app.seat.bookmark.stations:
            if city := nearest_city(game.board, point):
                await on_city(app, city)
        elif track := nearest_track(game.board, point):
            await on_track(app, track, None)

    def board() -> ft.Control:
        here = line.current_city(app)
        scene = scene_of(game, player if mark.solo else None, rings=(here,) if here else ())
        opening = Shot(extent(player.routes[-1:]), readable=True)
        return board_panel(app, game.board, scene, opening, tap, piece_menu.open_at)

    def listing() -> ft.Control:
        return line.build(app, on_track, on_city) if mark.by_list else holdings(app)

    return game_frame(app, Focus.LIST if mark.by_list else Focus.MAP, board, listing, controls)


def tools(app: App) -> ft.Control:
    mark = app.seat.bookmark

    def switch(icon: ft.IconData, label: str, name: str) -> ft.Control:
        return tool(icon, label, app.on(flip, app, name), getattr(mark, name))

    def build(key: str) -> ft.Control:
        switches = [
            switch(ft.Icons.HOUSE_OUTLINED, "Stations", "stations"),
            switch(ft.Icons.VISIBILITY_OUTLINED, "One player", "solo"),
            switch(ft.Icons.FORMAT_LIST_BULLETED, "By list", "by_list"),
        ]
        return ft.Row(switches, spacing=6, key=key)

    return app.memo(("tools", mark.stations, mark.solo, mark.by_list), build)


async def flip(app: App, switch: str) -> None:
    await app.seat.mark(**{switch: not getattr(app.seat.bookmark, switch)})
    app.notice = ""


async def choose(app: App, player_id: int) -> None:
    await app.seat.mark(player=player_id, stations=False, line_city=None)
    app.notice = ""


async def _on_to_tickets(app: App) -> None:
    await app.seat.mark(player=None)
    await app.go_in_game("tickets")


async def claim(app: App, tapped: Track, then: Handler | None = None) -> None:
    game, player = app.seat.game, app.seat.player
    if track := track_to_claim(game, player, tapped):
        await act(app, actions.Claim(player.id, track.id), then)
        if track in app.seat.game.owners:
            follow(app, track)
    else:
        app.show(partial(piece_menu.for_route, tapped))


async def place_station(app: App, city: City) -> None:
    if app.seat.game.builders(city):
        app.show(partial(piece_menu.for_station, city))
    else:
        await act(app, actions.BuildStation(app.seat.player.id, city.id))
