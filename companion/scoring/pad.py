"""Adding up the score pad, and breaking its ties."""

from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from companion.board import Measure, TieBreak
from companion.rules.game import Game, Player
from companion.rules.pad import Line

_MEASURED_BY = {
    Measure.LONGEST_PATH: Line.LONGEST,
    Measure.COMPLETED_TICKETS: Line.COMPLETED,
    Measure.UNUSED_DEPOTS: Line.DEPOTS,
}
# Where the pad may have a tie-break's fact, and then where an answer to its question goes.
_NEEDED_FOR = {
    TieBreak.TICKETS: (Line.COMPLETED, Line.TIE_COMPLETED),
    TieBreak.STATIONS: (Line.KEPT, Line.TIE_KEPT),
    TieBreak.EXPRESS: (Line.HOLDS_BONUS,),
    TieBreak.LONGEST_PATH: (Line.LONGEST,),
}


@dataclass(frozen=True)
class PadScore:
    """With totals only, the parts are 0."""

    player: Player
    total: int
    route_points: int = 0
    ticket_points: int = 0
    station_points: int = 0
    bonus_points: int = 0
    longest_path: int = 0
    rank: int = 0


@dataclass(frozen=True)
class Question:
    """A fact that would break a tie."""

    player: Player
    line: Line
    tied: tuple[PadScore, ...]


@dataclass(frozen=True)
class PadResult:
    players: tuple[PadScore, ...]  # in seating order
    missing: tuple[Player, ...]  # who has nothing on the first line yet
    question: Question | None
    ties: tuple[tuple[PadScore, PadScore, TieBreak], ...]  # ahead, behind, and what decided

    @property
    def is_final(self) -> bool:
        return not (self.missing or self.question)

    @property
    def standings(self) -> list[PadScore]:
        return sorted(self.players, key=lambda score: score.rank)


def lines(game: Game) -> list[Line]:
    """Return the lines that this game's pad has. Only the first must be filled in."""
    if game.pad and game.pad.totals_only:
        return [Line.TOTAL]
    kept = [Line.KEPT] if game.board.stations else []
    measures = dict.fromkeys(_MEASURED_BY[bonus.won_by] for bonus in game.bonuses)
    return [Line.TRACK, Line.MADE, Line.FAILED, *kept, *measures]


def figure(game: Game, player: Player, line: Line) -> int | None:
    return game.pad.figures.get((player.id, line)) if game.pad else None


def add_up(game: Game) -> PadResult:
    scores = [_score(game, player) for player in game.players]
    merits = {score: [score.total] for score in scores}
    question = None
    for step in game.tie_breaks:
        # A fact is asked for only while its player is still level with someone.
        for _, group in groupby(sorted(scores, key=merits.__getitem__), merits.__getitem__):
            tied = tuple(group)
            for score in tied:
                fact = _fact(game, score.player, step)
                if isinstance(fact, Line) and len(tied) > 1 and not game.is_final:
                    question = question or Question(score.player, fact, tied)
                merits[score] = [*merits[score], 0 if isinstance(fact, Line) else fact]

    def decider(ahead: PadScore, behind: PadScore) -> TieBreak:
        steps = zip(game.tie_breaks, merits[ahead][1:], merits[behind][1:], strict=True)
        return next((step for step, mine, theirs in steps if mine != theirs), TieBreak.SHARED)

    order = sorted(scores, key=merits.__getitem__, reverse=True)
    return PadResult(
        tuple(replace(s, rank=1 + sum(m > merits[s] for m in merits.values())) for s in scores),
        tuple(p for p in game.players if figure(game, p, lines(game)[0]) is None),
        question,
        tuple((a, b, decider(a, b)) for a, b in pairwise(order) if a.total == b.total),
    )


def _score(game: Game, player: Player) -> PadScore:
    def value(line: Line) -> int:
        return figure(game, player, line) or 0

    if Line.TOTAL in lines(game):
        return PadScore(player, value(Line.TOTAL))
    parts = (
        value(Line.TRACK),
        value(Line.MADE) - value(Line.FAILED),
        value(Line.KEPT) * game.board.unbuilt_station_points,
        sum(bonus.points for bonus in game.bonuses if _leads(game, player, bonus.won_by)),
    )
    return PadScore(player, sum(parts), *parts, value(Line.LONGEST))


def _leads(game: Game, player: Player, measure: Measure) -> bool:
    amounts = {p.id: figure(game, p, _MEASURED_BY[measure]) or 0 for p in game.players}
    return 0 < amounts[player.id] == max(amounts.values())


def _fact(game: Game, player: Player, step: TieBreak) -> int | Line:
    """Return the player's value in a tie-break, more being better, or the line that it needs."""
    if step is TieBreak.SHARED:
        return 0
    measured = any(figure(game, other, Line.LONGEST) is not None for other in game.players)
    if step is TieBreak.EXPRESS and Line.LONGEST in lines(game) and measured:
        return _leads(game, player, Measure.LONGEST_PATH)
    values = (figure(game, player, line) for line in _NEEDED_FOR[step])
    return next((value for value in values if value is not None), _NEEDED_FOR[step][-1])


def tie_answers(game: Game) -> list[tuple[Player, Line, int]]:
    """Return the facts for tie-breaks that have no line on the pad."""
    asked = (line for step in game.tie_breaks for line in _NEEDED_FOR.get(step, ()))
    return [
        (player, line, value)
        for line in asked
        for player in game.players
        if line not in lines(game) and (value := figure(game, player, line)) is not None
    ]
