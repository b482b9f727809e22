"""Ranks and tie-breaks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from companion.scoring.result import PlayerScore, Result, Tie, TieBreak
from companion.words import count, listing, number


def _tie_breaks(score: PlayerScore) -> dict[TieBreak, int]:
    """Each tie-break in the order that they apply; more is better."""
    return {
        TieBreak.TICKETS: score.tickets_completed,
        TieBreak.STATIONS: -len(score.stations),
        TieBreak.EXPRESS: score.bonus_points,
    }


def rank(scores: Sequence[PlayerScore]) -> tuple[PlayerScore, ...]:
    """Fill in the ranks. Players who stay level share a place: 1, 1, 3."""
    merits = [(score.total, *_tie_breaks(score).values()) for score in scores]
    return tuple(
        replace(score, rank=1 + sum(other > merit for other in merits))
        for score, merit in zip(scores, merits, strict=True)
    )


def ties(ranked: Sequence[PlayerScore]) -> tuple[Tie, ...]:
    found = []
    for ahead, behind in pairwise(sorted(ranked, key=lambda score: score.rank)):
        if ahead.total == behind.total:
            theirs = _tie_breaks(behind)
            differing = (
                step for step, value in _tie_breaks(ahead).items() if value != theirs[step]
            )
            found.append(Tie(ahead, behind, next(differing, TieBreak.SHARED)))
    return tuple(found)


def explain(tie: Tie) -> str:
    ahead, behind = tie.ahead, tie.behind
    verdict = {
        TieBreak.TICKETS: f"Most completed tickets decides: {ahead.name} has "
        f"{ahead.tickets_completed} against {behind.tickets_completed}.",
        TieBreak.STATIONS: f"Fewest stations built decides: {ahead.name} built "
        f"{count(len(ahead.stations), 'station')} against {len(behind.stations)}.",
        TieBreak.EXPRESS: f"The European Express decides: {ahead.name} holds it.",
        TieBreak.SHARED: "No tie-break separates them, so they share the place (our ruling).",
    }[tie.decided_by]
    return f"{ahead.name} and {behind.name} tie on {number(ahead.total)}. {verdict}"


def who_wins(result: Result) -> str:
    """Return "Red wins" or "Red and Blue share the win"."""
    names = [score.name for score in result.players if score.rank == 1]
    return f"{listing(names)} {'wins' if len(names) == 1 else 'share the win'}"


def remarks(result: Result) -> list[str]:
    """Return what a record of the result must say besides its figures."""
    counted = (f"Counted anyway: {waiver.summary}" for waiver in result.waivers)
    return [*map(explain, result.ties), *result.departures, *counted]
