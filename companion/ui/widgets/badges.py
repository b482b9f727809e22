"""A colour together with its symbol."""

from functools import cache

import flet as ft

from companion.ui.art.shapes import Disc, Fill, Shape, box, placed
from companion.ui.art.svg import svg
from companion.ui.art.symbols import SYMBOLS
from companion.ui.theme import PAINTS

RIM = "#8A93A6"  # shows against both themes, and around black and white alike


def badge(color: str, size: float = 28) -> ft.Control:
    return ft.Image(_badge(color), width=size, height=size, exclude_from_semantics=True)


def track_sign(color: str) -> ft.Control:
    """A printed space, in a shape that no player's badge has."""
    return ft.Image(_space(color), width=30, height=15, exclude_from_semantics=True)


@cache
def _space(color: str) -> bytes:
    fill, mark = PAINTS[color]
    shapes: list[Shape] = [Fill((box(0, 0, 100, 50),), RIM), Fill((box(4, 4, 96, 46),), fill)]
    if SYMBOLS[color]:
        shapes.append(Fill(placed(SYMBOLS[color], (50, 25), 14), mark))
    return svg(shapes, 100, 50)


@cache
def _badge(color: str) -> bytes:
    fill, mark = PAINTS[color]
    shapes: list[Shape] = [Disc((50, 50), 50, RIM), Disc((50, 50), 46, fill)]
    if SYMBOLS[color]:
        shapes.append(Fill(placed(SYMBOLS[color], (50, 50), 23), mark))
    return svg(shapes, 100, 100)
