"""Some of the finished games, picked by period, group, board and number of players."""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from companion.history.store import ListedGame, Outcome, Totals
from companion.history.summary import Figure
from companion.history.tally import Sum, SumKey, tally
from companion.rules.options import Options

_GAMES_A_STEP = 100


@dataclass(frozen=True)
class Filter:
    year: int | None = None
    days: int | None = None  # back from now
    group: frozenset[str] = frozenset()  # people who all played
    board: str | None = None
    players: int | None = None
    against_the_app: bool = False

    def pick(self, games: Iterable[ListedGame]) -> list[ListedGame]:
        now = datetime.now(UTC)
        return [
            game
            for game in games
            if self.board in (None, game.summary.board)
            and self.against_the_app == bool(game.summary.rivals)
            and self.players in (None, len(game.summary.seats))
            and (self.year is None or year_of(game) == self.year)
            and (self.days is None or now - game.started <= timedelta(self.days))
            and self.group <= {seat.person for seat in game.summary.seats}
        ]


def year_of(game: ListedGame) -> int:
    return game.started.astimezone().year


class Selection(Totals):
    """Works out from a list of games, oldest first, what a store keeps for all of them."""

    def __init__(self, games: Sequence[ListedGame]) -> None:
        self._games = games
        self._sums = Counter[SumKey]()

    async def sums(self, *kinds: Sum) -> dict[SumKey, int]:
        for number, game in enumerate([] if self._sums else self._games, start=1):
            self._sums.update(tally(game.summary, with_rivals=True))
            if number % _GAMES_A_STEP == 0:
                await asyncio.sleep(0)  # other tables go on meanwhile
        return {key: amount for key, amount in self._sums.items() if amount and key.kind in kinds}

    async def recent_totals(self, people: Sequence[Collection[str]], limit: int) -> list[list[int]]:
        totals: list[list[int]] = [[] for _ in people]
        theirs = {i: found for ids, found in zip(people, totals, strict=True) for i in ids}
        for game in self._games:
            for seat in game.summary.seats:
                theirs.get(seat.person, []).append(seat.total)
        return [found[-limit:] for found in totals]

    async def records(self, figures: Sequence[Figure]) -> list[list[Outcome]]:
        seats = [(game, seat) for game in self._games for seat in game.summary.seats]
        highest = {f: max((seat.figure(f) for _game, seat in seats), default=0) for f in figures}
        return [
            [
                Outcome(g.id, g.started, s, Options(g.summary.board))
                for g, s in seats
                if s.figure(f) == n
            ]
            for f, n in highest.items()
        ]
