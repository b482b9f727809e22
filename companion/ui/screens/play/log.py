"""The log, in which any entry can be corrected or removed."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import flet as ft

from companion.board import City, Track
from companion.board.geometry import extent
from companion.rules import actions
from companion.table.view import LogLine
from companion.ui import theme
from companion.ui.art.shapes import XY
from companion.ui.map.camera import MapArea
from companion.ui.map.panel import look_at, map_panel
from companion.ui.map.scene import scene_of
from companion.ui.map.touch import nearest_city, nearest_track
from companion.ui.screens.entry.piece_menu import remove_or_leave
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge, track_sign
from companion.ui.widgets.buttons import button
from companion.ui.widgets.game_frame import action_row, game_frame, status
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.people import player_choices
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.split import Focus
from companion.ui.widgets.text import body, heading, note, strong
from companion.wording.events import byline, narrate
from companion.wording.language import _
from companion.wording.pieces import track_text

_PAGE = 25


@dataclass
class _Moving:
    """The entry whose route or city is being picked again."""

    line: LogLine | None = None


@dataclass
class _Pages:
    turned: list[int] = field(default_factory=list)  # the oldest entry of each newer page


def build(ui: GameContext) -> ft.Control:
    game, moving = ui.game, ui.state(_Moving).line

    def board() -> ft.Control:
        return map_panel(ui, game.board, scene_of(game), MapArea(), partial(_tap, ui))

    if moving:
        cancel = button(_("Cancel"), ui.on(_move, ui, None), primary=False)
        controls = [
            status(ui, _("Tap the right one, on the map or in the list.")),
            ft.Row([cancel]),
        ]
        return game_frame(ui, Focus.BOTH, board, lambda: _nearby(ui, moving), controls)
    done = button(_("Back to the map"), ui.to(ScreenId.MAP))
    controls = [status(ui, _("Tap an entry to correct or remove it.")), action_row(ui, done)]
    return game_frame(ui, Focus.LIST, board, lambda: _entries(ui), controls)


def _entries(ui: GameContext) -> ft.Control:
    colors = {player.id: player.color for player in ui.game.players}

    def row(line: LogLine) -> ft.Control:
        color = colors.get(line.move.player) if isinstance(line.move, actions.OfPlayer) else None

        def build(key: str) -> ft.Control:
            facts = [
                _("No. {number}", number=line.number),
                f"{line.time.astimezone():%H:%M}",
                byline(line.by) if line.by else "",
                _("corrected") if line.corrected else "",
                _("counted anyway") if line.waived else "",
            ]
            lead = badge(color, 24) if color else ft.Icons.FLAG_OUTLINED
            detail = " · ".join(filter(None, facts))
            return list_item(lead, narrate(line.event), ui.opens(_menu, ui, line), detail, key=key)

        return ui.memo((line, color), build)

    turned = ui.state(_Pages).turned
    found = ui.client.log_lines(turned[-1] if turned else None, _PAGE + 1)
    rows = [row(line) for line in reversed(found[-_PAGE:])]
    if turned:
        rows.insert(0, ft.Row([button(_("Newer entries"), ui.on(turned.pop), primary=False)]))
    if len(found) > _PAGE:
        older = ui.on(turned.append, found[1].number)
        rows.append(ft.Row([button(_("Older entries"), older, primary=False)]))
    return scrolling([strong(_("Log, newest first"), size=theme.LARGE), *rows], f"log{len(turned)}")


def _place_of(ui: GameContext, line: LogLine) -> Track | City | None:
    board = ui.game.board
    match line.move:
        case actions.Claim(_, track) | actions.DeclineTunnel(_, track):
            return board.tracks[track]
        case actions.BuildStation(_, city):
            return board.cities[city]
    return None


def _menu(ui: GameContext, line: LogLine) -> ft.Control:
    move, place = line.move, _place_of(ui, line)
    name = _("Entry {number}", number=line.number)
    content: list[ft.Control] = [body(narrate(line.event))]
    if isinstance(move, actions.Permanent | actions.TurnSetting):
        return sheet(ui, name, [*content, note(_("This cannot be changed."))])
    if isinstance(move, actions.PlainTurn):
        others = [player for player in ui.game.people if player.id != move.player]

        def by(player_id: int) -> object:
            return act(ui, actions.Correct(line.number, replace(move, player=player_id)))

        content += [
            heading(_("It was really…")),
            *player_choices(ui, others, lambda who: _("It was {name}", name=who), by),
        ]
    content += (
        list_item(ft.Icons.SWAP_HORIZ, label, ui.on(act, ui, actions.Correct(line.number, other)))
        for label, other in _other_outcomes(move, place)
    )
    if place and not isinstance(move, actions.DeclineTunnel):
        label = _("It was another route") if isinstance(place, Track) else _("It was another city")
        content.append(list_item(ft.Icons.EDIT_LOCATION_OUTLINED, label, ui.on(_move, ui, line)))
    buttons = remove_or_leave(ui, actions.Correct(line.number, None))
    return sheet(ui, name, [*content, note(_("Later entries stay as they are."))], buttons)


def _other_outcomes(
    move: actions.Move, place: Track | City | None
) -> Iterator[tuple[str, actions.Move]]:
    match move:
        case actions.DeclineTunnel(player, track):
            yield _("It was paid for and claimed"), actions.Claim(player, track)
        case actions.Claim(player, track) if isinstance(place, Track) and place.tunnel:
            yield _("The tunnel was given up"), actions.DeclineTunnel(player, track)


def _move(ui: GameContext, line: LogLine | None) -> None:
    ui.state(_Moving).line = line
    ui.overlays.close_sheets()
    ui.overlays.notify()
    place = _place_of(ui, line) if line else None
    points = (
        extent([place]) if isinstance(place, Track) else extent(cities=[place] if place else [])
    )
    look_at(ui, MapArea(points))


def _nearby(ui: GameContext, line: LogLine) -> ft.Control:
    """The neighbours of what was entered, since a wrong tap is seldom far off."""
    board, place = ui.game.board, _place_of(ui, line)
    rows = []
    if isinstance(place, Track):
        tracks = dict.fromkeys((*board.tracks_at(place.a), *board.tracks_at(place.b)))
        rows = [
            list_item(track_sign(t.color_id), t.name, ui.on(_correct, ui, t), track_text(t))
            for t in tracks
            if t is not place
        ]
    elif place:
        cities = dict.fromkeys(track.other(place) for track in board.tracks_at(place))
        rows = [list_item(ft.Icons.HOUSE_OUTLINED, c.name, ui.on(_correct, ui, c)) for c in cities]
    return scrolling(
        [strong(_("Instead of “{entry}”", entry=narrate(line.event))), *rows], "nearby"
    )


async def _tap(ui: GameContext, point: XY) -> None:
    if line := ui.state(_Moving).line:
        nearest = nearest_track if isinstance(line.move, actions.Claim) else nearest_city
        if place := nearest(ui.game.board, point):
            await _correct(ui, place)


async def _correct(ui: GameContext, place: Track | City) -> None:
    moving = ui.state(_Moving)

    async def done() -> None:
        moving.line = None

    if moving.line and isinstance(move := moving.line.move, actions.Claim | actions.BuildStation):
        moved = type(move)(move.player, place.id, move.out_of_turn)
        await act(ui, actions.Correct(moving.line.number, moved), done)
