"""Running sums over all games, so that lists and statistics need not read every one.

A store adds a game's tally when the game is saved, and takes the old one off.
"""

from collections import Counter
from enum import StrEnum
from itertools import permutations
from typing import NamedTuple

from companion.table.summary import Summary


class Sum(StrEnum):
    """What is summed. The values are a stored format."""

    GAMES = "games"  # finished ones
    CLAIMS = "claims"  # of a track, in finished games
    SEATS = "seats"  # of a name with a colour, in any game
    FINISHED = "finished"  # the same, in finished games
    AHEAD = "ahead"  # games in which a name finished ahead of another
    FIGURE = "figure"  # a name's wins, or one of its `SUMMED` figures


SUMMED = (
    "route_points",
    "ticket_points",
    "station_points",
    "bonus_points",
    "tickets",
    "tickets_completed",
)


class Key(NamedTuple):
    kind: Sum
    subject: str = ""  # names are as they were typed, so that a merge can be undone
    detail: str = ""


def tally(summary: Summary) -> Counter[Key]:
    """Return what one game adds to the sums. Some amounts are negative."""
    sums = Counter(Key(Sum.SEATS, seat.name, seat.color) for seat in summary.seats)
    if not summary.winners:
        return sums
    sums[Key(Sum.GAMES)] = 1
    sums.update(Key(Sum.CLAIMS, track) for track in summary.routes)
    for seat in summary.seats:
        sums[Key(Sum.FINISHED, seat.name, seat.color)] += 1
        sums[Key(Sum.FIGURE, seat.name, "wins")] += seat.rank == 1
        sums.update({Key(Sum.FIGURE, seat.name, name): getattr(seat, name) for name in SUMMED})
    sums.update(
        Key(Sum.AHEAD, first.name, second.name)
        for first, second in permutations(summary.seats, 2)
        if first.rank < second.rank
    )
    return sums
