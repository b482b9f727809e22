"""The score sheet: every line can be shown on the map."""

from dataclasses import dataclass

import flet as ft

from companion.rules.game import Player
from companion.rules.rule import Rule
from companion.scoring.lines import Line, score_lines
from companion.ui import theme
from companion.ui.app import App
from companion.ui.map.camera import Shot, shot_of
from companion.ui.map.scene import scene_of
from companion.ui.screens.history import game_actions
from companion.ui.screens.results.reveal import show_stage
from companion.ui.screens.results.winner import caveats, verdict
from companion.ui.widgets.badges import badge
from companion.ui.widgets.board import board_panel, look_at
from companion.ui.widgets.buttons import button
from companion.ui.widgets.chips import Figure, player_row
from companion.ui.widgets.entries import entry
from companion.ui.widgets.game_frame import action_row, game_frame, status
from companion.ui.widgets.layout import scroll_mark, scrolling, stack
from companion.ui.widgets.rule_card import rule_link
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.split import Focus
from companion.ui.widgets.text import ONE_LINE, small, spoken, strong
from companion.words import number, signed

_ICONS = {
    Rule.ROUTE_POINTS: ft.Icons.TRAIN_OUTLINED,
    Rule.STATION_BORROWS: ft.Icons.HOUSE,
    Rule.STATION_POINTS: ft.Icons.HOUSE_OUTLINED,
    Rule.LONGEST_PATH: ft.Icons.ROUTE_OUTLINED,
}


@dataclass
class _Pointing:
    label: str | None = None


def build(app: App) -> ft.Control:
    game, result = app.seat.game, app.seat.view.result
    scores = {score.player.id: score for score in result.players}
    score = scores[app.seat.player.id]
    lines = list(score_lines(game, result, score))
    shown = next((line for line in lines if line.label == app.state(_Pointing).label), None)

    def board() -> ft.Control:
        scene = scene_of(game, evidence=shown.evidence if shown else None)
        return board_panel(app, game.board, scene, Shot())

    def listing() -> ft.Control:
        place = f"Place {score.rank} of {len(scores)}. Tap a line to see why."
        name = ft.Column(
            [strong(score.name, size=theme.LARGE, **ONE_LINE), small(place)], spacing=0, expand=True
        )
        head = spoken(
            ft.Row([badge(score.color, 32), name, strong(number(score.total), size=theme.TITLE)]),
            f"{score.name}’s score sheet. {place}",
        )
        rows = [control for line in lines for control in _row(app, line, line is shown)]
        return scrolling(
            [
                verdict(result),
                *([rule_link(app, Rule.TIES)] if result.ties else []),
                *caveats(result),
                head,
                *rows,
            ],
            f"sheet-{score.player.id}",
        )

    def total(player: Player) -> Figure:
        mine = scores[player.id]
        return Figure(number(mine.total), f"{mine.total} points, place {mine.rank}")

    buttons = [button("Share", app.on(app.show, _share), primary=False, narrow=True)]
    if not app.device.is_guest:
        rematch = app.on(game_actions.rematch, app, app.seat.table.id)
        buttons.append(button("Rematch", rematch, narrow=True))
    controls = [
        *([status(app, "")] if app.notice else []),
        player_row(app, total, _choose, [score.player for score in result.standings]),
        action_row(app, *buttons),
    ]
    return game_frame(app, Focus.BOTH, board, listing, controls)


def _share(app: App) -> ft.Control:
    async def again() -> None:
        await show_stage(app, 0)
        app.dismiss()

    entries = game_actions.entries(app, app.seat.table.id, finished=True)
    return sheet(
        app, "This game", [*entries, entry(ft.Icons.REPLAY, "Reveal again", app.on(again))]
    )


def _row(app: App, line: Line, shown: bool) -> list[ft.Control]:
    failed = line.points is not None and line.points < 0
    icon = ft.Icon(_ICONS.get(line.rule, ft.Icons.CHECK_CIRCLE), color=theme.ACCENT)
    if line.rule is Rule.TICKET_POINTS:
        icon = (
            ft.Icon(ft.Icons.CANCEL, color=theme.BAD)
            if failed
            else ft.Icon(ft.Icons.CHECK_CIRCLE, color=theme.GOOD)
        )
    points = "" if line.points is None else signed(line.points)
    row = entry(
        icon,
        line.label,
        app.on(_point_at, app, None if shown else line),
        line.detail,
        strong(points, theme.BAD if failed else theme.INK, theme.LARGE),
        shown,
        spoken=f"{line.label}. {line.detail}. {points}".strip(),
        key=line.label,
    )
    if not shown:
        return [row]
    why = stack([small(line.why, theme.INK), rule_link(app, line.rule)], 0)
    inset = ft.Padding.symmetric(horizontal=theme.MARGIN)
    return [scroll_mark(line.label), row, ft.Container(why, padding=inset)]


def _point_at(app: App, line: Line | None) -> None:
    app.state(_Pointing).label = line.label if line else None
    look_at(app, shot_of(line.evidence) if line else Shot())


async def _choose(app: App, player_id: int) -> None:
    await app.seat.mark(player=player_id)
    _point_at(app, None)
