"""What a beat of the finale points at: on the map, and on its card."""

from dataclasses import replace

import flet as ft

from companion.board import Color
from companion.rules.game import Game
from companion.scoring.evidence import Evidence
from companion.scoring.lines import LongestPathLine, TicketLine
from companion.scoring.longest import Path
from companion.table.finale import Beat, Stage
from companion.ui import theme
from companion.ui.map.camera import MapArea, area_of
from companion.ui.map.scene import Scene, Traced, scene_of
from companion.ui.screens.results.timing import HALF_A_TURN, Frame
from companion.ui.shell.context import GameContext
from companion.ui.widgets.badges import badge
from companion.ui.widgets.layout import stack
from companion.ui.widgets.text import ONE_LINE, body, small, spoken, strong
from companion.ui.widgets.tickets import ticket_picture
from companion.wording.language import _, ngettext
from companion.wording.phrases import n_trains, sentences, signed
from companion.wording.players import name_of
from companion.wording.score_lines import describe_line

_TURNING = ft.Animation(round(HALF_A_TURN * 1000), ft.AnimationCurve.EASE_IN_OUT)


def area(beat: Beat) -> MapArea:
    return area_of(beat.line.evidence) if beat.line else MapArea()


def scene(game: Game, beat: Beat, frame: Frame) -> Scene:
    line = beat.line
    if beat.stage is Stage.STATIONS:
        built = tuple(city for player in game.players for city in player.stations)
        return scene_of(game, evidence=Evidence(cities=built, stations=built) if built else None)
    if line is None or frame.lit:
        return scene_of(game, evidence=line.evidence if line else None)
    if isinstance(line, LongestPathLine) and beat.score:
        return _traced(game, line.path, beat.score.color, frame.cars or 0)
    return scene_of(game, evidence=Evidence(cities=line.evidence.cities if frame.face_up else ()))


def _traced(game: Game, path: Path, color: Color, cars: int) -> Scene:
    lit = []
    for start, track in zip(path.cities, path.tracks, strict=False):
        if (n := min(cars, track.length)) > 0:
            some = range(n) if start is track.a else range(track.length - n, track.length)
            lit.append(Traced(track, color, some))
        cars -= track.length
    dimmed = scene_of(game, evidence=Evidence(cities=path.cities[:1]))
    return replace(dimmed, below_cities=(*dimmed.below_cities, *lit))


def card(ui: GameContext, beat: Beat, frame: Frame) -> list[ft.Control]:
    line, board = beat.line, ui.game.board
    if not (line and beat.score):
        return [body(text)] if (text := _about_everyone(ui.game, beat)) else []
    name, (label, detail, _why) = name_of(beat.score.player), describe_line(line)
    points = signed(line.points or 0) if frame.lit else ""
    color = theme.BAD if (line.points or 0) < 0 else theme.GOOD
    if not frame.lit:
        detail = "" if frame.cars is None else n_trains(frame.cars)
    who = ft.Row(
        [badge(beat.score.color, 24), strong(name, size=theme.LARGE, expand=True, **ONE_LINE)],
        spacing=6,
    )
    words = stack([who, small(detail, theme.INK), strong(points, color, theme.TITLE)], 0)
    words.expand = True
    parts: list[ft.Control] = [words]
    if isinstance(line, TicketLine):
        width = min(ui.viewport.column_width * 0.45, 220)
        picture = ticket_picture(board, line.ticket.ticket if frame.face_up else None, width)
        turning = ft.Container(
            picture, width=0 if frame.edge_on else width, height=picture.height, animate=_TURNING
        )
        parts.insert(0, ft.Container(turning, width=width, alignment=ft.Alignment.CENTER))
    said = sentences(f"{name}: {label}.", f"{detail}.", points) if frame.lit else name
    row = ft.Row(parts, spacing=theme.MARGIN, vertical_alignment=ft.CrossAxisAlignment.START)
    # As high before its verdict as after, so that the totals below hold still.
    room = ft.Container(height=108 * ui.viewport.text_scale)
    return [
        spoken(
            ft.Row([room, ft.Container(row, expand=True)], spacing=0), said, live_region=frame.lit
        )
    ]


def _about_everyone(game: Game, beat: Beat) -> str:
    match beat.stage:
        case Stage.ROUTES:
            return _("As the score track stands. Tickets come next, from last place up.")
        case Stage.TICKETS:
            return _("No tickets were entered.")
        case Stage.STATIONS:
            return ngettext(
                "Each station that was never built is worth {n} point.",
                "Each station that was never built is worth {n} points.",
                game.board.unbuilt_station_points,
            )
        case Stage.BONUSES:
            return _("Nobody has earned it.")
    return ""
