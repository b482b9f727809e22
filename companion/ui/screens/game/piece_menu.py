"""Putting right a route or a station that is on the map."""

import math
from collections.abc import Callable
from functools import partial

import flet as ft

from companion.board import City, Track
from companion.rules import actions
from companion.rules.game import Player
from companion.ui.acting import act, refusal_lines
from companion.ui.app import App
from companion.ui.art.shapes import XY
from companion.ui.map.geometry import CITY_RADIUS, nearest_city, nearest_track, to_map
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.entries import entry
from companion.ui.widgets.people import player_choices
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, heading
from companion.ui.wording import track_facts


def open_at(app: App, point: XY) -> None:
    """Open the menu of the piece under a long press, if there is one."""
    game = app.seat.game
    city, track = nearest_city(game.board, point), nearest_track(game.board, point)
    on_city = city and math.dist(to_map(city.at), point) < 2 * CITY_RADIUS
    if city and game.builders(city) and (on_city or app.seat.bookmark.stations):
        app.show(partial(for_station, city))
    elif track:
        claimed = [t for t in (track, game.board.twin(track)) if t and t in game.owners]
        if claimed:
            app.show(partial(for_route, claimed[0]))


def for_route(track: Track, app: App) -> ft.Control:
    game, player = app.seat.game, app.seat.player
    owner = game.owners.get(track)
    if owner is None:
        return sheet(app, track.name, [body("This route is free again.")])
    content = [
        _owned_by(owner, f"{owner.name} has it · {track_facts(track)}"),
        *_why_not(app, actions.Claim(player.id, track.id)),
        *_give(app, owner, partial(actions.GiveRoute, owner.id, track.id)),
    ]
    if twin := game.board.twin(track):
        other = game.owners.get(twin)
        label = f"{other.name} has it" if other else f"Mark it for {player.name}"
        tap = (
            app.on(app.show, partial(for_route, twin))
            if other
            else app.on(act, app, actions.Claim(player.id, twin.id))
        )
        content += [heading("The other track"), entry(ft.Icons.ALT_ROUTE, label, tap)]
    return sheet(app, track.name, content, [_remove(app, actions.RemoveRoute(owner.id, track.id))])


def for_station(city: City, app: App) -> ft.Control:
    player, builders = app.seat.player, app.seat.game.builders(city)
    if not builders:
        return sheet(app, city.name, [body("This city has no station any more.")])
    owner = player if player in builders else builders[-1]
    content = [
        _owned_by(owner, f"{owner.name} has a station here"),
        *_why_not(app, actions.BuildStation(player.id, city.id)),
        *_give(app, owner, partial(actions.GiveStation, owner.id, city.id)),
    ]
    if player not in builders:
        also = app.on(act, app, actions.BuildStation(player.id, city.id))
        content += [
            heading("Two stations here?"),
            entry(ft.Icons.ADD, f"Add {player.name}’s too", also),
        ]
    return sheet(app, city.name, content, [_remove(app, actions.RemoveStation(owner.id, city.id))])


def _owned_by(owner: Player, text: str) -> ft.Control:
    return ft.Row([badge(owner.color, 24), body(text, expand=True)])


def _why_not(app: App, move: actions.Move) -> list[ft.Control]:
    """In mid-game the tap may have been a try at taking the place, so the referee answers it."""
    game = app.seat.game
    refusal = app.seat.objection(move) if game.in_play and not game.turns.catching_up else None
    return refusal_lines(app, refusal, titled=True) if refusal else []


def _give(app: App, owner: Player, gift: Callable[[int], actions.Move]) -> list[ft.Control]:
    others = [player for player in app.seat.game.players if player is not owner]
    takers = player_choices(app, others, "Give to", lambda taker: act(app, gift(taker)))
    return [heading("Give to…"), *takers]


def _remove(app: App, removal: actions.Move) -> ft.Control:
    return button("Remove", app.on(act, app, removal), ft.Icons.DELETE_OUTLINE)
