"""The map of a finished game: one tap marks a route or a station."""

from functools import partial

import flet as ft

from companion.board import City, Track
from companion.rules import actions
from companion.rules.game import Player
from companion.table.intent import track_to_claim
from companion.ui.acting import act
from companion.ui.app import App, Handler
from companion.ui.art.shapes import XY
from companion.ui.map.camera import Shot
from companion.ui.map.geometry import extent, nearest_city, nearest_track
from companion.ui.map.scene import scene_of
from companion.ui.screens import line, piece_menu
from companion.ui.widgets.board import board_panel
from companion.ui.widgets.buttons import button, tool
from companion.ui.widgets.game_frame import Focus, action_row, game_frame, player_row, status
from companion.ui.widgets.holdings import holdings
from companion.words import count, number


def build(app: App) -> ft.Control:
    seat = app.seat
    game, player, mark = seat.game, seat.player, seat.bookmark

    def board() -> ft.Control:
        here = line.current_city(app)
        scene = scene_of(game, player if mark.solo else None, rings=(here,) if here else ())
        return board_panel(
            app, game.board, scene, Shot(extent(player.routes[-1:]), readable=True), _tap, _hold
        )

    def listing() -> ft.Control:
        return line.build(app, claim, place_station) if mark.by_list else holdings(app)

    def trains(player: Player) -> tuple[str, str]:
        left = game.trains_left(player)
        return number(left), f"{count(left, 'train')} left"

    what = "city with a station" if mark.stations else "route"
    controls = [
        status(app, f"Tap each {what} of {player.name}’s. Numbers are trains left."),
        player_row(app, trains, choose),
        tools(app),
        action_row(app, button("Pick tickets", app.on(_on_to_tickets, app))),
    ]
    return game_frame(app, Focus.LIST if mark.by_list else Focus.MAP, board, listing, controls)


def tools(app: App) -> ft.Control:
    mark = app.seat.bookmark

    def switch(icon: ft.IconData, label: str, name: str) -> ft.Control:
        return tool(icon, label, app.on(_flip, app, name), getattr(mark, name))

    def build(key: str) -> ft.Control:
        switches = [
            switch(ft.Icons.HOUSE_OUTLINED, "Stations", "stations"),
            switch(ft.Icons.VISIBILITY_OUTLINED, "One player", "solo"),
            switch(ft.Icons.FORMAT_LIST_BULLETED, "By list", "by_list"),
        ]
        return ft.Row(switches, spacing=6, key=key)

    return app.memo(("tools", mark.stations, mark.solo, mark.by_list), build)


async def _flip(app: App, switch: str) -> None:
    await app.seat.mark(**{switch: not getattr(app.seat.bookmark, switch)})
    app.notice = ""


async def choose(app: App, player_id: int) -> None:
    await app.seat.mark(player=player_id, stations=False, line_city=None)
    app.notice = ""


async def _on_to_tickets(app: App) -> None:
    await app.seat.mark(player=None)
    await app.go_in_game("tickets")


async def _tap(app: App, point: XY) -> None:
    board = app.seat.game.board
    if app.seat.bookmark.stations:
        if city := nearest_city(board, point):
            await place_station(app, city)
    elif track := nearest_track(board, point):
        await claim(app, track)


def _hold(app: App, point: XY) -> None:
    piece_menu.open_at(app, point)


async def claim(app: App, tapped: Track, then: Handler | None = None) -> None:
    game, player = app.seat.game, app.seat.player
    if track := track_to_claim(game, player, tapped):
        await act(app, actions.Claim(player.id, track.id), then)
    else:
        app.show(partial(piece_menu.for_route, tapped))


async def place_station(app: App, city: City) -> None:
    if app.seat.game.builders(city):
        app.show(partial(piece_menu.for_station, city))
    else:
        await act(app, actions.BuildStation(app.seat.player.id, city.id))
