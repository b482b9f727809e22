"""The poster on Home, and the app's icon."""

import math
from collections.abc import Iterator
from functools import cache

from companion.ui import theme
from companion.ui.art.shapes import Disc, Fill, Outline, Shape, box, circle, placed
from companion.ui.art.svg import svg
from companion.ui.art.symbols import LOCOMOTIVE

WIDTH, HEIGHT = 900, 900
SKY = 1100  # more of it above the picture, for tall screens
_SUN = (450, 690)
_DECK = 752

_FAR_HILLS: Outline = (
    (0, 640), (90, 570), (150, 625), (235, 580), (330, 680), (450, 730), (560, 690), (650, 590),
    (705, 635), (800, 555), (900, 630), (900, 900), (0, 900),
)  # fmt: skip
_NEAR_HILLS: Outline = (
    (0, 700), (120, 745), (260, 830), (450, 872), (640, 835), (780, 750), (900, 690), (900, 900),
    (0, 900),
)  # fmt: skip


def poster() -> Iterator[Shape]:
    """An evening express on a viaduct. The sky is left clear for the title."""
    ray = ((0, 0), (2400, -124), (2400, 124))
    rays = (placed([ray], _SUN, angle=-math.pi * step / 15)[0] for step in range(16))
    yield Fill(tuple(rays), theme.blend(theme.NAVY, "#5B86B5", 0.13))
    yield Disc(_SUN, 142, theme.blend(theme.NAVY, theme.BRASS, 0.3))
    yield Disc(_SUN, 120, theme.BRASS)
    yield Fill((_FAR_HILLS,), theme.SLATE)
    yield Fill((_NEAR_HILLS,), "#33587C")
    yield Fill(tuple(map(_arch, range(-45, WIDTH, 90))), theme.CREAM)
    yield from _train()


@cache
def picture() -> bytes:
    return svg(poster(), WIDTH, HEIGHT + SKY, -SKY)


def _arch(left: int) -> Outline:
    curve = circle((left + 45, _DECK + 56), 35, 24)
    right = left + 91
    return (
        (left, HEIGHT), (left, _DECK), (right, _DECK), (right, HEIGHT), (left + 80, HEIGHT),
        curve[0], *reversed(curve[12:]), (left + 10, HEIGHT),
    )  # fmt: skip


def _train() -> Iterator[Shape]:
    night = "#0B1730"
    for x, y, radius in ((548, 672, 9), (526, 656, 13), (494, 644, 17), (453, 638, 20)):
        yield Disc((x, y), radius, theme.CREAM)
    yield Fill(placed(LOCOMOTIVE, (530, _DECK - 33), 35), night)
    for left in (384, 288, 192):
        wheels = (circle((left + x, _DECK - 8), 8) for x in (18, 72))
        body = box(left, _DECK - 52, left + 90, _DECK - 12)
        yield Fill((body, box(left, _DECK - 22, left + 102, _DECK - 17), *wheels), night)
        windows = (box(left + x, _DECK - 44, left + x + 13, _DECK - 30) for x in (9, 29, 49, 69))
        yield Fill(tuple(windows), "#F4D58A")


def icon(scale: float = 1) -> Iterator[Shape]:
    """The icon on a square of 512; a smaller scale leaves the room that masks cut off."""
    yield Fill((box(0, 0, 512, 512),), theme.NAVY)
    yield Disc((256, 256), 216 * scale, theme.BRASS)
    yield Fill(placed(LOCOMOTIVE, (256, 256 - 16 * scale), 104 * scale), theme.NAVY)
    yield Fill(placed([box(-165, 88, 165, 104)], (256, 256), scale), theme.NAVY)
