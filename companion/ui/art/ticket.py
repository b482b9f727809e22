"""Our own drawing of a ticket: its cities on a small map, their names, and its points."""

import math
from collections.abc import Sequence
from functools import cache

from companion.board import Board, City, Ticket
from companion.board.scenery import load_scenery
from companion.ui.art.shapes import XY, Disc, Fill, Label, Shape, Stroke, box, closed
from companion.ui.theme import BRASS, CREAM, NAVY, PAINTS, SLATE, blend
from companion.wording.pieces import ticket_value

WIDTH, HEIGHT = 240, 156
_MAP = 20, 66, 134  # left, top and width
_FRAME = box(10, 10, WIDTH - 10, HEIGHT - 10)


def _blank(paper: str, edge: str) -> list[Shape]:
    return [
        Stroke(closed([_FRAME]), edge, 20, rounded=True),
        Stroke(closed([_FRAME]), paper, 13, rounded=True),
        Fill((_FRAME,), paper),
    ]


def face(board: Board, ticket: Ticket) -> list[Shape]:
    """A long ticket has a paper of its own, in a colour that neither box gives it."""
    paper = blend(BRASS, CREAM, 0.55) if ticket.long else CREAM
    left, top, width = _MAP
    across = down = min(width / board.size[0], (HEIGHT - 8 - top) / board.size[1])

    def on_card(at: XY) -> XY:
        return left + at[0] * across, top + at[1] * down

    start, (first, second) = on_card(_middle(ticket.starts).at), ticket.ends
    goals = [on_card(_middle(goal.cities).at) for goal in ticket.goals]
    ends, value = (start, *goals), ticket_value(ticket)
    roundel, size = (WIDTH - 46, HEIGHT - 46), 38 if len(goals) == 1 else 24
    return [
        *_blank(paper, NAVY),
        *(Disc(on_card(city.at), 1.8, blend(SLATE, paper, 0.35)) for city in board.cities.values()),
        Stroke(tuple((start, goal) for goal in goals), NAVY, 2.5),
        *(Disc(end, radius, color) for end in ends for radius, color in ((7, NAVY), (4.5, BRASS))),
        Label((WIDTH / 2, 33), first, 26, NAVY, paper),
        Label((WIDTH / 2, 60), second, 26, NAVY, paper),
        Disc(roundel, 31, NAVY),
        Disc(roundel, 28, BRASS),
        Label((roundel[0], roundel[1] + size / 3), value, size, NAVY, BRASS),
    ]


THUMBNAIL = 90, 66


def thumbnail(board: Board, ticket: Ticket) -> list[Shape]:
    """Only the map, in few strokes, since a list has up to a hundred."""

    def small(at: XY) -> XY:
        return at[0] * THUMBNAIL[0] / board.size[0], at[1] * THUMBNAIL[1] / board.size[1]

    start = small(_middle(ticket.starts).at)
    goals = [small(_middle(goal.cities).at) for goal in ticket.goals]
    return [
        Fill((box(0, 0, *THUMBNAIL),), blend(SLATE, CREAM, 0.55)),
        Fill(tuple(tuple(map(small, outline)) for outline in _rough_land(board)), CREAM),
        Stroke(tuple((start, goal) for goal in goals), NAVY, 2.5),
        *(Disc(end, 4.5, PAINTS["red"][0]) for end in (start, *goals)),
    ]


@cache
def _rough_land(board: Board) -> list[list[XY]]:
    found = []
    for outline in load_scenery(board).land:
        rough = [outline[0]]
        for point in outline:
            rough += [point] if math.dist(point, rough[-1]) > 45 else []
        found += [rough] if len(rough) > 6 else []
    return found


def _middle(cities: Sequence[City]) -> City:
    return min(cities, key=lambda city: sum(math.dist(city.at, other.at) for other in cities))


def back() -> list[Shape]:
    middle = HEIGHT / 2
    sleepers = tuple(((x, middle - 20), (x, middle + 20)) for x in range(40, WIDTH - 30, 20))
    rails = tuple(((28, y), (WIDTH - 28, y)) for y in (middle - 11, middle + 11))
    return [*_blank(NAVY, BRASS), Stroke(sleepers, SLATE, 6), Stroke(rails, BRASS, 4)]
