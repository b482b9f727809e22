"""The lines of one player's score, each with its reason."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.board import Category
from companion.rules.rule import Rule
from companion.scoring import lines
from companion.scoring.lines import ScoreLine
from companion.ui import theme
from companion.ui.shell.context import GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scroll_mark, stack
from companion.ui.widgets.rule_card import rule_link
from companion.ui.widgets.text import small, strong
from companion.wording.phrases import signed
from companion.wording.score_lines import describe_line

_ICONS = {
    Rule.ROUTE_POINTS: ft.Icons.TRAIN_OUTLINED,
    Rule.STATION_BORROWS: ft.Icons.HOUSE,
    Rule.STATION_POINTS: ft.Icons.HOUSE_OUTLINED,
    Rule.LONGEST_PATH: ft.Icons.ROUTE_OUTLINED,
}
_KINDS = {
    Category.ROUTES: (lines.RoutesLine,),
    Category.TICKETS: (lines.TicketLine,),
    Category.STATIONS: (lines.StationLine, lines.IdleStationsLine, lines.UnbuiltStationsLine),
    Category.BONUSES: (lines.LongestPathLine, lines.MostOfLine),
}


def of_category(every: Sequence[ScoreLine], category: Category | None) -> list[ScoreLine]:
    return [line for line in every if category is None or isinstance(line, _KINDS[category])]


def rows(
    ui: GameContext, line: ScoreLine, shown: bool, show: Callable[[str], Handler]
) -> list[ft.Control]:
    failed = line.points is not None and line.points < 0
    icon = ft.Icon(_ICONS.get(line.rule, ft.Icons.CHECK_CIRCLE), color=theme.ACCENT)
    if line.rule is Rule.TICKET_POINTS:
        sign, color = (
            (ft.Icons.CANCEL, theme.BAD) if failed else (ft.Icons.CHECK_CIRCLE, theme.GOOD)
        )
        icon = ft.Icon(sign, color=color)
    points = "" if line.points is None else signed(line.points)
    label, detail, why = describe_line(line)
    row = list_item(
        icon,
        label,
        show(line.id),
        detail,
        strong(points, theme.BAD if failed else theme.INK, theme.LARGE),
        shown,
        spoken=f"{label}. {detail}. {points}".strip(),
        key=line.id,
    )
    if not shown:
        return [row]
    explanation = stack([small(why, theme.INK), *rule_link(ui, ui.game.board, line.rule)], 0)
    inset = ft.Padding.symmetric(horizontal=theme.MARGIN)
    return [scroll_mark(line.id), row, ft.Container(explanation, padding=inset)]
