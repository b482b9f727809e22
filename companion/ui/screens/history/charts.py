"""Small charts that read well on a phone: each row carries its own name and figures."""

from collections.abc import Sequence
from itertools import pairwise

import flet as ft

from companion.rules.game import Who
from companion.ui import theme
from companion.ui.art.shapes import Disc, Fill, Shape, Stroke, box
from companion.ui.art.svg import svg
from companion.ui.widgets.badges import RIM, badge
from companion.ui.widgets.layout import stack
from companion.ui.widgets.text import ONE_LINE, body, small, spoken
from companion.wording.players import name_of


def chart_row(who: Who, figures: str, mark: ft.Control) -> ft.Control:
    name = name_of(who)
    top = ft.Row(
        [badge(who.color, 20), body(name, expand=True, **ONE_LINE), small(figures, theme.INK)],
        spacing=6,
    )
    return spoken(stack([top, mark], 3), f"{name}: {figures}")


def paint(who: Who) -> str:
    return theme.CHART_PAINTS[who.color]


def bar(
    parts: Sequence[tuple[float, str]], whole: float, width: float, palette: theme.Palette
) -> ft.Control:
    """A bar of coloured parts, along a thin line. Parts below zero are hatched over its end."""
    # One picture, since a control for each part would double the time that a page of bars takes.
    height, left = 18, 0.0
    shapes: list[Shape] = [Fill((box(0, height - 1, width, height),), palette.line)]
    for size, color in parts:
        if size > 0:
            right = left + width * size / whole
            shapes.append(Fill((box(left, 0, right, height),), RIM))
            shapes.append(Fill((box(left + 1, 1, right - 1, height - 1),), color))
            left = right
    for size, color in parts:
        if size < 0 < left:
            right, left = left, max(left + width * size / whole, 0)
            stripes = tuple(((x, 0), (x, height)) for x in range(round(left) + 1, round(right), 4))
            shapes += [
                Fill((box(left, 0, right, height),), palette.card),
                Stroke(stripes, color, 2),
            ]
    return ft.Image(svg(shapes, width, height), width=width, height=height)


def legend(names: Sequence[str], colors: Sequence[str]) -> ft.Control:
    def item(name: str, color: str) -> ft.Control:
        swatch = ft.Container(width=12, height=12, bgcolor=color, border_radius=3)
        return ft.Row([swatch, small(name)], spacing=4, tight=True)

    return ft.Row(list(map(item, names, colors)), wrap=True, spacing=theme.MARGIN, run_spacing=0)


def sparkline(
    values: Sequence[int], color: str, low: int, high: int, width: float, palette: theme.Palette
) -> ft.Control:
    """A line through the values, on a scale that several charts can share."""
    height, inset = 64, 6

    def point(place: int, value: int) -> tuple[float, float]:
        across = place / (len(values) - 1) if len(values) > 1 else 0.5
        up = (value - low) / (high - low) if high > low else 0.5
        return inset + across * (width - 2 * inset), height - inset - up * (height - 2 * inset)

    points = [point(place, value) for place, value in enumerate(values)]
    under = ((points[0][0], height), *points, (points[-1][0], height))
    shapes: list[Shape] = [
        Fill((under,), theme.blend(color, palette.card, 0.7)),
        Stroke(tuple(pairwise(points)), palette.ink, 2, rounded=True),
        *(
            Disc(at, radius, fill)
            for at in points
            for radius, fill in ((5, palette.ink), (4, color))
        ),
    ]
    return ft.Image(svg(shapes, width, height), width=width, height=height)


def pips(results: Sequence[bool], color: str, width: float, palette: theme.Palette) -> ft.Control:
    """A disc for each of the latest games that fit: large for a win."""
    shapes: list[Shape] = []
    for place, won in enumerate(results[-int(width // 22) :]):
        at = 10 + 22 * place, 10
        shapes += [Disc(at, 9, RIM), Disc(at, 8, color)] if won else [Disc(at, 3, palette.muted)]
    return ft.Image(svg(shapes, width, 20), width=width, height=20)
