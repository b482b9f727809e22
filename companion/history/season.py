"""How people have done, game after game: a season's table, streaks, and what is notable.

Lists of games are oldest first, as `History.finished` gives them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby, takewhile
from typing import NamedTuple

from companion.history.store import ListedGame
from companion.history.summary import Seat, Summary
from companion.rules.game import Who

_LEAST_RUN = 2
_GAMES_FOR_A_PLACE = 3
_GAMES_BEFORE_A_BEST = 2  # any fewer, and nearly every game would be someone's best


@dataclass(frozen=True)
class PersonResults:
    person: str
    who: Who
    seats: tuple[Seat, ...]  # one for each game
    beaten: float  # the share of their opponents, in an average game. A tie counts as half

    @property
    def wins(self) -> int:
        return sum(seat.rank == 1 for seat in self.seats)

    @property
    def average(self) -> float:
        return sum(seat.total for seat in self.seats) / len(self.seats)

    @property
    def best(self) -> int:
        return max(seat.total for seat in self.seats)

    @property
    def streak(self) -> int:
        """How many of their last games they have won in a row."""
        return len(list(takewhile(lambda seat: seat.rank == 1, reversed(self.seats))))

    @property
    def longest_streak(self) -> int:
        runs = groupby(seat.rank == 1 for seat in self.seats)
        return max((len(list(run)) for won, run in runs if won), default=0)

    @property
    def standing(self) -> tuple[float, float, float]:
        return round(self.beaten, 6), self.wins / len(self.seats), self.average


def results_by_person(games: Iterable[ListedGame]) -> list[PersonResults]:
    """Return everyone who has a name, the best first."""
    seats, beaten = defaultdict[str, list[Seat]](list), defaultdict[str, float](float)
    for game in games:
        ranks = [seat.rank for seat in game.summary.seats]
        for seat in game.summary.seats:
            seats[seat.person].append(seat)
            behind = sum(rank > seat.rank for rank in ranks) + (ranks.count(seat.rank) - 1) / 2
            beaten[seat.person] += behind / (len(ranks) - 1)
    found = (
        PersonResults(p, theirs[-1].who, tuple(theirs), beaten[p] / len(theirs))
        for p, theirs in seats.items()
        if p
    )
    return sorted(found, key=lambda results: results.standing, reverse=True)


class Season:
    """A table. One lucky game does not head it, once others have played many."""

    def __init__(self, games: Iterable[ListedGame]) -> None:
        everyone = results_by_person(games)
        most = max((len(results.seats) for results in everyone), default=0)
        self.games_needed = min(_GAMES_FOR_A_PLACE, (most + 1) // 2)
        placed = [results for results in everyone if len(results.seats) >= self.games_needed]
        standings = [results.standing for results in placed]
        self.places = {
            r.person: 1 + standings.index(s) for r, s in zip(placed, standings, strict=True)
        }
        self.table = [*placed, *(r for r in everyone if r.person not in self.places)]


class Feat(Enum):
    WINS_RUNNING = auto()
    FIRST_WIN = auto()  # its amount is how many games came before
    BEST_SCORE = auto()
    LONGEST_PATH = auto()
    RUN_ENDED = auto()


class Notable(NamedTuple):
    feat: Feat
    who: Who
    amount: int


def notable(game: Summary, earlier: Sequence[ListedGame]) -> Iterator[Notable]:
    """Yield what stands out in a result. Scores and paths compare only on the same board."""
    before = {results.person: results for results in results_by_person(earlier)}
    here = {
        f.person: f for f in results_by_person(g for g in earlier if g.summary.board == game.board)
    }
    for seat in sorted(game.seats, key=lambda seat: seat.rank):
        if not (results := before.get(seat.person)):
            continue
        if seat.rank == 1 and results.streak + 1 >= _LEAST_RUN:
            yield Notable(Feat.WINS_RUNNING, seat.who, results.streak + 1)
        elif seat.rank == 1 and not results.wins and len(results.seats) >= _GAMES_BEFORE_A_BEST:
            yield Notable(Feat.FIRST_WIN, seat.who, len(results.seats))
        elif seat.rank > 1 and results.streak > _LEAST_RUN:
            yield Notable(Feat.RUN_ENDED, seat.who, results.streak)
        past = here[seat.person].seats if seat.person in here else ()
        if len(past) < _GAMES_BEFORE_A_BEST:
            continue
        if seat.total > max(old.total for old in past):
            yield Notable(Feat.BEST_SCORE, seat.who, seat.total)
        # A pad with totals alone has no path, and that one may have been longer.
        if all(0 < old.longest_path < seat.longest_path for old in past):
            yield Notable(Feat.LONGEST_PATH, seat.who, seat.longest_path)
