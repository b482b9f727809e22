"""Running sums over all games, so that lists and statistics need not read every one.

A store adds a game's tally when the game is saved, and takes the old one off.
"""

from collections import Counter
from enum import StrEnum
from itertools import permutations
from typing import NamedTuple

from companion.history.summary import Figure, Summary


class Sum(StrEnum):
    """What is summed. The values are a stored format."""

    GAMES = "games"  # finished ones, on a board
    CLAIMS = "claims"  # of a track of a board, in finished games
    SEATS = "seats"  # of a person with a colour, in any game
    FINISHED = "finished"  # the same, in finished games
    AHEAD = "ahead"  # games in which a person finished ahead of another
    FIGURE = "figure"  # one of a person's figures
    WINS = "wins"  # of a person
    UNCHECKED = "unchecked"  # finished games on the score pad
    TOTAL_ONLY = "total-only"  # those of them in which a person has nothing but a total


_SUMMED = set(Figure) - {Figure.TOTAL, Figure.LONGEST_PATH}


class SumKey(NamedTuple):
    kind: Sum
    subject: str = ""  # a person is their seat's own identity, so that a merge can be split
    detail: str = ""


def tally(summary: Summary, with_rivals: bool = False) -> Counter[SumKey]:
    """Return what one game adds to the sums. Games against the app are kept apart."""
    people = [seat for seat in summary.seats if seat.person]
    sums = Counter(SumKey(Sum.SEATS, seat.person, seat.color) for seat in people)
    if not summary.winners or (summary.rivals and not with_rivals):
        return sums
    sums[SumKey(Sum.GAMES, summary.board)] = 1
    sums.update(SumKey(Sum.CLAIMS, track, summary.board) for track in summary.routes)
    if not summary.checked:
        sums[SumKey(Sum.UNCHECKED)] = 1
        bare = (seat for seat in people if seat.has_total_only)
        sums.update(SumKey(Sum.TOTAL_ONLY, seat.person) for seat in bare)
    for seat in people:
        sums[SumKey(Sum.FINISHED, seat.person, seat.color)] += 1
        sums[SumKey(Sum.WINS, seat.person)] += seat.rank == 1
        sums.update({SumKey(Sum.FIGURE, seat.person, f): seat.figure(f) for f in _SUMMED})
    sums.update(
        SumKey(Sum.AHEAD, first.person, second.person)
        for first, second in permutations(people, 2)
        if first.rank < second.rank
    )
    return sums
