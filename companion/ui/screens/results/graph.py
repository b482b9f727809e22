"""How the standings went, in a game that was played along."""

from collections.abc import Sequence

import flet as ft

from companion.board import Color
from companion.rules.game import Game, Player
from companion.ui import theme
from companion.ui.art.shapes import Disc, Shape, Stroke
from companion.ui.art.svg import svg
from companion.ui.shell.context import GameContext
from companion.ui.widgets.text import spoken
from companion.wording.language import _
from companion.wording.players import name_of

_HEIGHT = 130


def graph(ui: GameContext, positions: Sequence[Game]) -> ft.Control:
    """Each marker after every claim, and then the final totals."""
    result, palette = ui.client.view.result, ui.viewport.palette
    width = ui.viewport.column_width - 2 * theme.MARGIN

    def marker(position: Game, player: Player) -> int:
        return next((position.marker(p) for p in position.players if p.id == player.id), 0)

    series = {
        s.color: [0, *(marker(g, s.player) for g in positions), s.total] for s in result.players
    }
    low, high = (pick(n for values in series.values() for n in values) for pick in (min, max))
    end = 0.85 * width  # of play; the rest is the final scoring

    def line(color: Color) -> list[Shape]:
        values = series[color]
        across = [*(8 + (end - 8) * n / len(positions) for n in range(len(values) - 1)), width - 8]
        down = (8 + (_HEIGHT - 16) * (high - n) / max(high - low, 1) for n in values)
        points, fill = tuple(zip(across, down, strict=True)), theme.CHART_PAINTS[color]
        return [
            Stroke((points,), palette.ink, 4.5, rounded=True),
            Stroke((points,), fill, 3, rounded=True),
            Disc(points[-1], 7, palette.ink),
            Disc(points[-1], 6, fill),
        ]

    rule = Stroke((((end, 0), (end, _HEIGHT)),), palette.line, 1.5)
    picture = svg([rule, *(shape for color in series for shape in line(color))], width, _HEIGHT)
    said = (f"{name_of(s.player)} {series[s.color][-2]}, {s.total}" for s in result.players)
    label = _("Points before and after the final scoring: {figures}", figures="; ".join(said))
    return spoken(ft.Image(picture, width=width, height=_HEIGHT), label)
