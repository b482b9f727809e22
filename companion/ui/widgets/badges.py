"""A colour together with its symbol."""

from functools import cache

import flet as ft

from companion.ui.art.shapes import Disc, Fill, Shape, placed
from companion.ui.art.svg import svg
from companion.ui.art.symbols import SYMBOLS
from companion.ui.theme import PAINTS

RIM = "#8A93A6"  # shows against both themes, and around black and white alike


def badge(color: str, size: float = 28) -> ft.Control:
    return ft.Image(_badge(color), width=size, height=size, exclude_from_semantics=True)


@cache
def _badge(color: str) -> str:
    fill, mark = PAINTS[color]
    shapes: list[Shape] = [Disc((50, 50), 50, RIM), Disc((50, 50), 46, fill)]
    if SYMBOLS[color]:
        shapes.append(Fill(placed(SYMBOLS[color], (50, 50), 23), mark))
    return svg(shapes, 100, 100)
