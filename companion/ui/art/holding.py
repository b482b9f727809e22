"""How to hold the phone: level, over the middle of the board, with all four corners in view."""

from companion.ui.art.shapes import XY, Disc, Fill, Outline, Shape, Stroke, closed
from companion.ui.theme import BRASS, NAVY, PAINTS, Palette

WIDTH, HEIGHT = 320, 210

_LINES = {
    "red": ((0.1, 0.75), (0.25, 0.45), (0.45, 0.55), (0.55, 0.2)),
    "blue": ((0.15, 0.2), (0.35, 0.25), (0.45, 0.55), (0.6, 0.8)),
    "green": ((0.55, 0.2), (0.75, 0.35), (0.9, 0.2)),
    "yellow": ((0.6, 0.8), (0.75, 0.35), (0.9, 0.75)),
}
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


def over_the_board(palette: Palette) -> list[Shape]:
    def board(*points: XY) -> Outline:
        return tuple((160 + (x - 0.5) * (210 + 86 * y), 122 + 78 * y) for x, y in points)

    def phone(inset: float, drop: float = 0) -> tuple[Outline, ...]:
        points = ((abs(x - inset / 2), abs(y - inset)) for x, y in _CORNERS)
        return (tuple((160 + (x - 0.5) * (92 + 18 * y), 8 + drop + 32 * y) for x, y in points),)

    corners = board(*_CORNERS)
    return [
        Fill((corners,), palette.sea),
        Stroke(closed([corners]), palette.ink, 4, rounded=True),
        *(Stroke((board(*line),), PAINTS[c][0], 5, rounded=True) for c, line in _LINES.items()),
        *(Disc(at, 3.5, palette.ink) for line in _LINES.values() for at in board(*line)),
        Stroke(tuple(((160, 36), corner) for corner in corners), BRASS, 1.5),
        *(Disc(corner, 6, BRASS) for corner in corners),
        Stroke(closed(phone(0, 4)), palette.muted, 8, rounded=True),
        Stroke(closed(phone(0)), palette.ink, 8, rounded=True),
        Fill(phone(0), NAVY),
        Fill(phone(0.12), palette.sea),
    ]
