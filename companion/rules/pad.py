"""The score pad: figures that players copy from their own table, with no board to check them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from companion.board import Board

MOST = 999


class Line(StrEnum):
    """A line of the pad. The values are a stored format."""

    TRACK = "track_points"
    MADE = "tickets_made"  # in points, like the next
    FAILED = "tickets_failed"
    KEPT = "stations_kept"
    LONGEST = "longest_path"
    COMPLETED = "tickets_completed"  # how many
    DEPOTS = "unused_depots"
    TOTAL = "total"
    # These are asked only to break a tie, and change no total.
    HOLDS_BONUS = "holds_bonus"  # for the longest path, 1 or 0
    TIE_COMPLETED = "tie_tickets_completed"
    TIE_KEPT = "tie_stations_kept"


@dataclass(frozen=True)
class Pad:
    totals_only: bool = False
    figures: Mapping[tuple[int, Line], int] = field(default_factory=dict, hash=False)  # by player


def allowed(board: Board, line: Line) -> range:
    most = {Line.KEPT: board.stations, Line.HOLDS_BONUS: 1, Line.LONGEST: 99, Line.COMPLETED: 99}
    most |= {Line.DEPOTS: board.depots, Line.TIE_KEPT: board.stations, Line.TIE_COMPLETED: 99}
    return range(-MOST if line is Line.TOTAL else 0, most.get(line, MOST) + 1)
