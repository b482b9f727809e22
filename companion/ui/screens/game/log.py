"""The log, in which any entry can be corrected or removed."""

from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from companion.board import City, Track
from companion.rules import actions
from companion.table.view import LogLine
from companion.ui import theme
from companion.ui.acting import act
from companion.ui.app import App
from companion.ui.art.shapes import XY
from companion.ui.map.camera import Shot
from companion.ui.map.geometry import extent, nearest_city, nearest_track
from companion.ui.map.scene import scene_of
from companion.ui.widgets.badges import badge
from companion.ui.widgets.board import board_panel, look_at
from companion.ui.widgets.buttons import button
from companion.ui.widgets.entries import entry
from companion.ui.widgets.game_frame import action_row, game_frame, status
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.people import player_choices
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.split import Focus
from companion.ui.widgets.text import body, heading, note, strong
from companion.ui.wording import track_facts


@dataclass
class _Moving:
    """The entry whose route or city is being picked again."""

    line: LogLine | None = None


def build(app: App) -> ft.Control:
    game, moving = app.seat.game, app.state(_Moving).line

    def board() -> ft.Control:
        return board_panel(app, game.board, scene_of(game), Shot(), _tap)

    if moving:
        cancel = button("Cancel", app.on(_move, app, None), primary=False)
        controls = [status(app, "Tap the right one, on the map or in the list."), ft.Row([cancel])]
        return game_frame(app, Focus.BOTH, board, lambda: _nearby(app, moving), controls)
    done = button("Back to the map", app.on(app.go_in_game, "map"))
    controls = [status(app, "Tap an entry to correct or remove it."), action_row(app, done)]
    return game_frame(app, Focus.LIST, board, lambda: _entries(app), controls)


def _entries(app: App) -> ft.Control:
    colors = {player.id: player.color for player in app.seat.game.players}

    def row(line: LogLine) -> ft.Control:
        color = colors.get(getattr(line.move, "player", 0))
        marks = (
            [line.by] * bool(line.by)
            + ["corrected"] * line.corrected
            + ["counted anyway"] * line.waived
        )
        detail = " · ".join([f"No. {line.number}", f"{line.time.astimezone():%H:%M}", *marks])

        def build(key: str) -> ft.Control:
            lead = badge(color, 24) if color else ft.Icons.FLAG_OUTLINED
            return entry(lead, line.text, app.on(app.show, partial(_menu, line)), detail, key=key)

        return app.memo((line, color), build)

    rows = [row(line) for line in reversed(app.seat.table.log_lines())]
    return scrolling([strong("Log, newest first", size=theme.LARGE), *rows], "log")


def _place_of(app: App, line: LogLine) -> Track | City | None:
    board = app.seat.game.board
    match line.move:
        case actions.Claim(_, track) | actions.DeclineTunnel(_, track):
            return board.tracks[track]
        case actions.BuildStation(_, city):
            return board.cities[city]
    return None


def _menu(line: LogLine, app: App) -> ft.Control:
    move, place = line.move, _place_of(app, line)
    if isinstance(move, actions.Lasting):
        return sheet(
            app, f"Entry {line.number}", [body(line.text), note("This cannot be changed.")]
        )
    content: list[ft.Control] = [body(line.text)]
    if isinstance(move, actions.Turn):
        others = [player for player in app.seat.game.players if player.id != move.player]

        def by(player_id: int) -> object:
            return act(app, actions.Correct(line.number, replace(move, player=player_id)))

        content += [heading("It was really…"), *player_choices(app, others, "It was", by)]
    if place and not isinstance(move, actions.DeclineTunnel):
        label = "It was another route" if isinstance(place, Track) else "It was another city"
        content.append(entry(ft.Icons.EDIT_LOCATION_OUTLINED, label, app.on(_move, app, line)))
    remove = button(
        "Remove", app.on(act, app, actions.Correct(line.number, None)), ft.Icons.DELETE_OUTLINE
    )
    return sheet(
        app, f"Entry {line.number}", [*content, note("Later entries stay as they are.")], [remove]
    )


def _move(app: App, line: LogLine | None) -> None:
    app.state(_Moving).line, app.sheet, app.notice = line, None, ""
    place = _place_of(app, line) if line else None
    points = (
        extent([place]) if isinstance(place, Track) else extent(cities=[place] if place else [])
    )
    look_at(app, Shot(points))


def _nearby(app: App, line: LogLine) -> ft.Control:
    """The neighbours of what was entered, since a slip is seldom far off."""
    board, place = app.seat.game.board, _place_of(app, line)
    rows = []
    if isinstance(place, Track):
        tracks = dict.fromkeys((*board.tracks_at(place.a), *board.tracks_at(place.b)))
        rows = [
            entry(badge(t.color_name, 24), t.name, app.on(_correct, app, t), track_facts(t))
            for t in tracks
            if t is not place
        ]
    elif place:
        cities = dict.fromkeys(track.other(place) for track in board.tracks_at(place))
        rows = [entry(ft.Icons.HOUSE_OUTLINED, c.name, app.on(_correct, app, c)) for c in cities]
    return scrolling([strong(f"Instead of “{line.text}”"), *rows], "nearby")


async def _tap(app: App, point: XY) -> None:
    if line := app.state(_Moving).line:
        nearest = nearest_track if isinstance(line.move, actions.Claim) else nearest_city
        if place := nearest(app.seat.game.board, point):
            await _correct(app, place)


async def _correct(app: App, place: Track | City) -> None:
    moving = app.state(_Moving)

    async def done() -> None:
        moving.line = None

    if moving.line and isinstance(move := moving.line.move, actions.Claim | actions.BuildStation):
        await act(app, actions.Correct(moving.line.number, type(move)(move.player, place.id)), done)
