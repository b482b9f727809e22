"""Which part of the map a viewport shows."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.board import Board
from companion.board.geometry import extent
from companion.board.scenery import load_scenery
from companion.scoring.evidence import Evidence
from companion.ui import theme
from companion.ui.art.shapes import XY, Outline

READABLE = theme.SMALL / theme.LABEL_SIZE
"""The zoom at which city names are as large as the smallest text elsewhere."""

_ROOM_AROUND: XY = 75, 49
_LETTER_WIDTH = 0.55 * theme.LABEL_SIZE
_TOO_NEAR_THE_EDGE, _ROOM_AHEAD = 45, 140


@dataclass(frozen=True)
class MapArea:
    """What to show: these points or, with none, the whole board."""

    points: Outline = ()
    readable: bool = False  # rather crop than zoom out past readable names
    closest: float = READABLE
    serial: int = 0  # a new number moves the camera even to the same area


@dataclass(frozen=True)
class Camera:
    scale: float
    corner: XY  # the map point at the viewport's top left


def area_of(evidence: Evidence) -> MapArea:
    return MapArea(extent(evidence.tracks, (*evidence.cities, *evidence.stations)))


def turned(point: XY, quarters: int) -> XY:
    """Turn a point clockwise about the origin."""
    x, y = point
    return ((x, y), (-y, x), (-x, -y), (y, -x))[quarters % 4]


def whole_scale(board: Board, viewport: XY) -> float:
    """Return the zoom at which the whole board just fits."""
    return min(viewport[0] / board.size[0], viewport[1] / board.size[1])


def aim(board: Board, area: MapArea, viewport: XY) -> Camera:
    whole = whole_scale(board, viewport)
    # A tablet that nearly fits the whole board readably is better off with no panning at all.
    if area.readable and whole < 0.75 * READABLE:
        return closer(board, area, viewport)
    if area.readable or not area.points:
        return _centred(board, board.focus, whole, viewport)
    corners = tuple(_surroundings(board, area.points))
    xs, ys = zip(*corners, strict=True)
    fitting = min(viewport[0] / (max(xs) - min(xs)), viewport[1] / (max(ys) - min(ys)))
    return _centred(board, _middle(corners), max(min(fitting, area.closest), whole), viewport)


def _surroundings(board: Board, points: Outline) -> Iterator[XY]:
    """Yield the corners of some room around each point, and of the names of cities among them."""
    boxes = [(point, _ROOM_AROUND) for point in points]
    for city, at in load_scenery(board).labels.items():
        if city.at in points:
            boxes.append((at, ((len(city.name) + 1) * _LETTER_WIDTH / 2, theme.LABEL_SIZE)))
    for (x, y), (across, down) in boxes:
        yield from ((x - across, y - down), (x + across, y + down))


def closer(board: Board, area: MapArea, viewport: XY) -> Camera:
    """Return a readable view of the area, even where `aim` would show the whole board."""
    scale = max(READABLE, 1.33 * whole_scale(board, viewport))
    return _centred(board, _middle(area.points) if area.points else board.focus, scale, viewport)


def following(board: Board, camera: Camera, ends: Outline, viewport: XY) -> Camera:
    """Return the camera slid so that the line can go on from these ends, if one is at the edge."""

    def slide(start: float, seen: float, size: float, places: list[float]) -> float:
        place = max(places, key=lambda place: abs(place - start - seen / 2))
        if seen >= size or _TOO_NEAR_THE_EDGE < place - start < seen - _TOO_NEAR_THE_EDGE:
            return start
        room = min(_ROOM_AHEAD, seen / 2)
        wanted = min(max(start, place + room - seen), place - room)
        # Never off the board, unless a finger has already taken it there.
        return min(max(wanted, min(start, 0)), max(start, size - seen))

    left, top = (
        slide(camera.corner[axis], viewport[axis] / camera.scale, size, [end[axis] for end in ends])
        for axis, size in enumerate(board.size)
    )
    return Camera(camera.scale, (left, top))


def _middle(points: Outline) -> XY:
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def _centred(board: Board, middle: XY, scale: float, viewport: XY) -> Camera:
    left = _within(middle[0], viewport[0] / scale, board.size[0])
    return Camera(scale, (left, _within(middle[1], viewport[1] / scale, board.size[1])))


def _within(middle: float, seen: float, size: float) -> float:
    """Where a window must start to be centred on a point without leaving the board."""
    return (size - seen) / 2 if seen >= size else min(max(middle - seen / 2, 0), size - seen)
