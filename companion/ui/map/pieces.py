"""How each piece and mark on the map is drawn."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from companion.board import City, Track
from companion.board.geometry import Car, cars, joints
from companion.ui.art.canvas import Drawn
from companion.ui.art.shapes import Fill, Outline, Stroke, box, circle, closed, placed
from companion.ui.art.symbols import STATION, SYMBOLS
from companion.ui.map.printed import empty_tracks
from companion.ui.map.scene import (
    Asked,
    Closed,
    Gap,
    Glow,
    Heat,
    Piece,
    Printed,
    Ring,
    Station,
    Tag,
    Traced,
    Trains,
)
from companion.ui.theme import (
    BRASS,
    CITY_RADIUS,
    CREAM,
    LIGHT,
    NAVY,
    PAINTS,
    TRACK_WIDTH,
    Palette,
    blend,
)

_DIMMED = 0.72
_CROSS: tuple[Outline, ...] = (((-1, -1), (1, 1)), ((-1, 1), (1, -1)))


@lru_cache(maxsize=256)  # every page at a table draws the same new piece
def draw(piece: Piece, palette: Palette) -> tuple[Drawn, ...]:
    return tuple(_shapes(piece, palette))


def _shapes(piece: Piece, palette: Palette) -> list[Drawn]:
    def paints(color: str, dimmed: bool) -> list[str]:
        colors = (palette.ink, *PAINTS[color])
        return [blend(paint, palette.land, _DIMMED if dimmed else 0) for paint in colors]

    def trains(some: Sequence[Car], color: str, dimmed: bool = False) -> list[Drawn]:
        edge, fill, mark = paints(color, dimmed)
        return [
            Stroke(tuple(car.body(-2.6) for car in some), edge, TRACK_WIDTH),
            Stroke(tuple(car.body(-0.6) for car in some), fill, TRACK_WIDTH - 4),
            _symbols(some, color, mark),
        ]

    match piece:
        case Trains(track, color, dimmed):
            return trains(cars(track), color, dimmed)
        case Traced(track, color, lit):
            way = joints(track)[lit.start : lit.stop + 1]
            glow = Stroke((way,), BRASS, TRACK_WIDTH + 12, rounded=True)
            return [glow, *trains(cars(track)[lit.start : lit.stop], color)]
        case Station(city, color, place, dimmed):
            edge, fill, mark = paints(color, dimmed)
            x, y = city.at
            house = placed([STATION], (x + 18 * place, y), 13)
            return [
                Stroke(closed(house), palette.land, 8, rounded=True),
                Stroke(closed(house), edge, 4, rounded=True),
                Fill(house, fill),
                Fill(placed(SYMBOLS[color], (x + 18 * place, y + 2), 6), mark),
            ]
        case Closed(track):
            return [
                Stroke((joints(track),), blend(palette.land, palette.ink, 0.1), 12),
                Stroke(_on_each_car(cars(track), _CROSS, 4), palette.muted, 2),
            ]
        case Glow(track, borrowed=False):
            return [Stroke((joints(track),), BRASS, TRACK_WIDTH + 12, rounded=True)]
        case Glow(track):
            # Ribbed, so that it differs from the player's own routes in more than colour.
            return [
                Stroke((joints(track),), BRASS, TRACK_WIDTH + 20, rounded=True),
                Stroke(_dashes(track), palette.ink, TRACK_WIDTH + 20),
            ]
        case Printed(track):
            return list(empty_tracks([track], LIGHT, faded=False))  # it lies on brass
        case Gap(track, for_good):
            edge = palette.bad if for_good else BRASS
            return [
                Stroke((joints(track),), edge, TRACK_WIDTH + 14, rounded=True),
                Stroke((joints(track),), palette.card, TRACK_WIDTH + 6, rounded=True),
                *empty_tracks([track], palette, faded=for_good),
            ]
        case Heat(track, share):
            way = (track.a.at, *joints(track), track.b.at)
            return [
                Stroke((way,), blend(BRASS, palette.bad, share**2), 6 + 20 * share**2, rounded=True)
            ]
        case Asked(spot, bold):
            edges = _around(spot)
            return [
                Stroke(edges, NAVY, 11 if bold else 4.5, rounded=True),
                Stroke(edges, BRASS if bold else CREAM, 6 if bold else 2.2, rounded=True),
            ]
        case Tag(spot, color):
            fill, mark = PAINTS[color]
            at = spot.at if isinstance(spot, City) else joints(spot)[(spot.length + 1) // 2]
            if isinstance(spot, Track) and spot.length == 1:
                at = cars(spot)[0].middle
            body = [box(at[0] - 12, at[1] - 12, at[0] + 12, at[1] + 12)]
            outline = tuple(body if isinstance(spot, City) else [circle(at, 11, 14)])
            return [
                Stroke(closed(outline), CREAM, 5, rounded=True),
                Fill(outline, fill),
                Fill(placed(SYMBOLS[color], at, 5.5), mark),
            ]
        case Ring(city):
            ring = closed([circle(city.at, CITY_RADIUS + 3, 28)])
            return [
                Stroke(ring, palette.ink, 7, rounded=True),
                Stroke(ring, BRASS, 3.5, rounded=True),
            ]


def _around(spot: Track | City) -> tuple[Outline, ...]:
    if isinstance(spot, City):
        return closed([circle(spot.at, 32, 28)])
    points = [complex(*joint) for joint in joints(spot)]
    # At a bend, each side follows the line from the joint before to the one after.
    steps = (b - a for a, b in zip([points[0], *points], [*points[1:], points[-1]], strict=False))
    sides = [15j * step / abs(step) for step in steps]
    left, right = (
        [
            ((at + way * side).real, (at + way * side).imag)
            for at, side in zip(points, sides, strict=True)
        ]
        for way in (-1, 1)
    )
    return closed([(*left, *reversed(right))])


def _symbols(some: Sequence[Car], color: str, paint: str) -> Drawn:
    if color == "red":  # a round dot of the pen is far lighter than a polygon for each circle
        return Stroke(tuple((car.at(0.498), car.at(0.502)) for car in some), paint, 8, rounded=True)
    return Fill(_on_each_car(some, SYMBOLS[color], 4.4), paint)


def _on_each_car(some: Sequence[Car], sign: Iterable[Outline], size: float) -> tuple[Outline, ...]:
    return tuple(outline for car in some for outline in placed(sign, car.middle, size))


def _dashes(track: Track) -> tuple[Outline, ...]:
    return tuple((car.at(at), car.at(at + 0.14)) for car in cars(track) for at in (0.1, 0.43, 0.76))
