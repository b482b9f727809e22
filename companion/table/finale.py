"""The finale as a list of beats: what each one turns over, and the totals after it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from companion.board import Category
from companion.scoring.lines import BonusLine, ScoreLine, TicketLine, score_lines
from companion.scoring.result import PlayerScore, Result


class Stage(IntEnum):
    """How far the finale has got. The numbers are stored."""

    ROUTES = 0
    TICKETS = 1
    STATIONS = 2
    BONUSES = 3
    WINNER = 4


_Shown = tuple[Stage, PlayerScore | None, ScoreLine | None]
_CATEGORIES = {Stage.ROUTES: Category.ROUTES, Stage.STATIONS: Category.STATIONS}


@dataclass(frozen=True)
class Beat:
    stage: Stage
    number: int  # within its stage, from 0
    score: PlayerScore | None  # None if it is about everyone
    line: ScoreLine | None
    gains: Mapping[int, int]  # by player's id, like the totals
    totals: Mapping[int, int]


def beats(result: Result) -> tuple[Beat, ...]:
    found: list[Beat] = []
    totals = {score.player.id: score.head_start for score in result.players}
    for stage, score, line in _in_order(result):
        gains = {score.player.id: line.points or 0} if score and line else {}
        if stage in _CATEGORIES:
            gains = {each.player.id: each.points(_CATEGORIES[stage]) for each in result.players}
        totals = {player: total + gains.get(player, 0) for player, total in totals.items()}
        number = sum(beat.stage is stage for beat in found)
        found.append(Beat(stage, number, score, line, gains, totals))
    return tuple(found)


def place_of(beats: Sequence[Beat], stage: Stage, number: int) -> int:
    """Return the index of that beat or, if a correction has removed it, of the next."""
    later = (n for n, beat in enumerate(beats) if (beat.stage, beat.number) >= (stage, number))
    return next(later, len(beats) - 1)


def _in_order(result: Result) -> Iterator[_Shown]:
    # Last on the score track goes first. The final order would give the winner away.
    order = sorted(result.players, key=lambda score: result.game.marker(score.player))
    lines = [(score, line) for score in order for line in score_lines(result, score)]
    tickets: list[_Shown] = [
        (Stage.TICKETS, s, line) for s, line in lines if isinstance(line, TicketLine)
    ]
    bonuses: list[_Shown] = [
        (Stage.BONUSES, score, line)
        for score, line in lines
        if isinstance(line, BonusLine) and line.points
    ]
    yield Stage.ROUTES, None, None
    yield from tickets or [(Stage.TICKETS, None, None)]
    if Category.STATIONS in result.categories:
        yield Stage.STATIONS, None, None
    if result.game.bonuses:
        yield from bonuses or [(Stage.BONUSES, None, None)]
    yield Stage.WINNER, None, None
