"""A backup on its way from one phone to another."""

from companion.ui.art.shapes import Disc, Fill, Shape, Stroke, box, closed, placed
from companion.ui.theme import BRASS, PAINTS, Palette

WIDTH, HEIGHT = 320, 170

_SCORES = {"red": 44, "blue": 34, "green": 26, "yellow": 38}
_FILE = ((-22, -29), (8, -29), (22, -15), (22, 29), (-22, 29))
_ARROW = (((-11, 0), (11, 0)), ((4, -7), (11, 0), (4, 7)))


def backup_between_phones(palette: Palette) -> list[Shape]:
    def phone(left: float) -> list[Shape]:
        frame = (box(left, 12, left + 80, 158),)
        shapes: list[Shape] = [
            Fill(frame, palette.sea),
            Stroke(closed(frame), palette.ink, 7, rounded=True),
        ]
        for row, (color, length) in enumerate(_SCORES.items()):
            y, paint = 46 + 26 * row, PAINTS[color][0]
            bar = ((left + 28, y), (left + 24 + length, y))
            shapes += Disc((left + 16, y), 5, paint), Stroke((bar,), paint, 6, rounded=True)
        return shapes

    sheet = placed([_FILE], (160, 85))
    writing = tuple(((148, y), (172, y)) for y in (80, 90, 100))
    return [
        *phone(8),
        *phone(232),
        Fill(sheet, palette.card),
        Stroke(closed(sheet), palette.ink, 3, rounded=True),
        Stroke(writing, palette.muted, 2.5, rounded=True),
        *(Stroke(placed(_ARROW, (x, 85)), BRASS, 4, rounded=True) for x in (114, 206)),
    ]
