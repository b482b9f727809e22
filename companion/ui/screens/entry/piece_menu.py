"""Putting right a route or a station that is on the map."""

import math
from collections.abc import Callable
from functools import partial

import flet as ft

from companion.board import City, Point, Track
from companion.rules import actions
from companion.rules.game import Player
from companion.ui import theme
from companion.ui.map.touch import nearest_city, nearest_track
from companion.ui.shell.context import GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.acting import act, refusal_lines
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.people import player_choices
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, heading
from companion.ui.widgets.turns import take_turn
from companion.wording.language import _
from companion.wording.pieces import track_text
from companion.wording.players import name_of


def open_at(ui: GameContext, point: Point) -> None:
    """Open the menu of the piece under a long press, if there is one."""
    game = ui.game
    city, track = nearest_city(game.board, point), nearest_track(game.board, point)
    on_city = city and math.dist(city.at, point) < 2 * theme.CITY_RADIUS
    if city and game.builders(city) and (on_city or ui.client.recording.stations):
        show(ui, city)
    elif track:
        claimed = [t for t in (track, game.board.twin(track)) if t and t in game.owners]
        if claimed:
            show(ui, claimed[0])


def show(ui: GameContext, spot: Track | City) -> None:
    """The menu keeps the player whom it was opened for, whoever else moves meanwhile."""
    if isinstance(spot, Track):
        ui.overlays.show(partial(_for_route, ui, spot, ui.client.mover))
    else:
        ui.overlays.show(partial(_for_station, ui, spot, ui.client.mover))


def _for_route(ui: GameContext, track: Track, player: Player | None) -> ft.Control:
    game = ui.game
    owner = game.owners.get(track)
    if owner is None:
        return sheet(ui, track.name, [body(_("This route is free again."))])
    content = [
        _owned_by(owner, f"{_has_it(owner)} · {track_text(track)}"),
        *(_why_not(ui, actions.Claim(player.id, track.id)) if player else []),
        *_give(ui, owner, partial(actions.GiveRoute, owner.id, track.id)),
    ]
    if (twin := game.board.twin(track)) and (other := game.owners.get(twin)):
        content += _other_track(_has_it(other), ui.opens(_for_route, ui, twin, player))
    elif twin and player:
        mark = ui.on(take_turn, ui, actions.Claim(player.id, twin.id))
        content += _other_track(_("Mark it for {name}", name=name_of(player)), mark)
    return sheet(
        ui, track.name, content, remove_or_leave(ui, actions.RemoveRoute(owner.id, track.id))
    )


def _other_track(label: str, on_tap: Handler) -> list[ft.Control]:
    return [heading(_("The other track")), list_item(ft.Icons.ALT_ROUTE, label, on_tap)]


def _for_station(ui: GameContext, city: City, player: Player | None) -> ft.Control:
    builders = ui.game.builders(city)
    if not builders:
        return sheet(ui, city.name, [body(_("This city has no station any more."))])
    owner = next((b for b in builders if player and b.id == player.id), builders[-1])
    content = [
        _owned_by(owner, _("{name} has a station here", name=name_of(owner))),
        *(_why_not(ui, actions.BuildStation(player.id, city.id)) if player else []),
        *_give(ui, owner, partial(actions.GiveStation, owner.id, city.id)),
    ]
    if player and player.id != owner.id:
        also = ui.on(take_turn, ui, actions.BuildStation(player.id, city.id))
        content += [
            heading(_("Two stations here?")),
            list_item(ft.Icons.ADD, _("Add {name}’s too", name=name_of(player)), also),
        ]
    return sheet(
        ui, city.name, content, remove_or_leave(ui, actions.RemoveStation(owner.id, city.id))
    )


def _has_it(owner: Player) -> str:
    return _("{name} has it", name=name_of(owner))


def _owned_by(owner: Player, text: str) -> ft.Control:
    return ft.Row([badge(owner.color, 24), body(text, expand=True)])


def _why_not(ui: GameContext, move: actions.Move) -> list[ft.Control]:
    """In mid-game the tap may have been a try at taking the place, so the referee answers it."""
    trying = ui.game.in_play and not ui.client.catching_up
    refusal = ui.client.would_refuse(move) if trying else None
    return refusal_lines(ui, refusal, titled=True) if refusal else []


def _give(ui: GameContext, owner: Player, gift: Callable[[int], actions.Move]) -> list[ft.Control]:
    others = [player for player in ui.game.players if player is not owner]
    takers = player_choices(
        ui, others, lambda name: _("Give to {name}", name=name), lambda taker: act(ui, gift(taker))
    )
    return [heading(_("Give to…")), *takers]


def remove_or_leave(ui: GameContext, removal: actions.Action) -> list[ft.Control]:
    remove = button(_("Remove"), ui.on(act, ui, removal), ft.Icons.DELETE_OUTLINE, primary=False)
    return [remove, button(_("Leave it"), ui.dismiss)]
