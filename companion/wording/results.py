"""A result in words: who won, how ties were broken, and what to doubt."""

from collections.abc import Iterable
from typing import assert_never

from companion.board import Bonus, Category, Measure, TieBreak
from companion.rules.breaches import Breach
from companion.scoring.result import NoLastRound, Result, ScoreWarning, Tie, TooFewTickets
from companion.wording.breaches import describe_breach
from companion.wording.language import _, ngettext, translate
from companion.wording.options import describe_options
from companion.wording.phrases import join_and, number, sentences
from companion.wording.players import name_of


def category_label(category: Category, bonuses: Iterable[Bonus]) -> str:
    """Name a source of points. If there is only one bonus, it goes by its short name."""
    match category:
        case Category.ROUTES:
            return _("Routes")
        case Category.TICKETS:
            return _("Tickets")
        case Category.STATIONS:
            return _("Stations")
        case Category.BONUSES:
            names = {bonus.short_name for bonus in bonuses}
            return translate(names.pop()) if len(names) == 1 else _("Bonuses")
    assert_never(category)


def amount_of(measure: Measure, n: int) -> str:
    """Say how much a player has of what a bonus is won by."""
    match measure:
        case Measure.LONGEST_PATH:
            return ngettext("Longest path: {n} train", "Longest path: {n} trains", n)
        case Measure.COMPLETED_TICKETS:
            return ngettext("{n} ticket completed", "{n} tickets completed", n)
        case Measure.UNUSED_DEPOTS:
            return ngettext("{n} unused depot", "{n} unused depots", n)
    assert_never(measure)


def who_wins(result: Result) -> str:
    names = [name_of(score.player) for score in result.players if score.rank == 1]
    if len(names) == 1:
        return _("{name} wins.", name=names[0])
    return _("{names} share the win.", names=join_and(names))


def level_on(names: Iterable[str], total: int) -> str:
    return _("{names} tie on {total}.", names=join_and(names), total=number(total))


def won_with(names: list[str], points: int) -> str:
    total = number(points)
    if len(names) == 1:
        return _("{name} wins with {total}", name=names[0], total=total)
    return _("{names} share the win with {total}", names=join_and(names), total=total)


def explain_tie(tie: Tie) -> str:
    names = (name_of(score.player) for score in (tie.ahead, tie.behind))
    return sentences(level_on(names, tie.ahead.total), _what_decides(tie))


def _what_decides(tie: Tie) -> str:
    ahead, behind, name = tie.ahead, tie.behind, name_of(tie.ahead.player)
    match tie.decided_by:
        case TieBreak.TICKETS:
            return _(
                "Most completed tickets decides: {name} has {more} against {fewer}.",
                name=name,
                more=ahead.tickets_completed,
                fewer=behind.tickets_completed,
            )
        case TieBreak.STATIONS:
            return ngettext(
                "Fewest stations built decides: {name} built {n} station against {more}.",
                "Fewest stations built decides: {name} built {n} stations against {more}.",
                len(ahead.stations),
                name=name,
                more=len(behind.stations),
            )
        case TieBreak.EXPRESS:
            bonus = ahead.bonus_for(Measure.LONGEST_PATH)
            assert bonus
            return _(
                "The {bonus} decides: {name} holds it.", bonus=translate(bonus.name), name=name
            )
        case TieBreak.LONGEST_PATH:
            return _(
                "The longer path decides: {name} has {more} against {fewer}.",
                name=name,
                more=ahead.longest_path,
                fewer=behind.longest_path,
            )
        case TieBreak.SHARED:
            return _("No tie-break separates them, so they share the place (our ruling).")
    assert_never(tie.decided_by)


def describe_warning(warning: ScoreWarning) -> str:
    match warning:
        case NoLastRound(trains):
            return ngettext(
                "Nobody is down to {n} train or fewer, so a route may be missing.",
                "Nobody is down to {n} trains or fewer, so a route may be missing.",
                trains,
            )
        case TooFewTickets(player, held, least):
            return ngettext(
                "{name} has {n} ticket, but everyone keeps at least {least}.",
                "{name} has {n} tickets, but everyone keeps at least {least}.",
                held,
                name=name_of(player),
                least=least,
            )
    assert_never(warning)


def counted_anyway(waiver: Breach) -> str:
    return _("Counted anyway: {breach}", breach=describe_breach(waiver))


def remarks(result: Result) -> list[str]:
    """Return what a copy of the result must say besides its figures."""
    return [
        *map(explain_tie, result.ties),
        *describe_options(result.game.options),
        *map(counted_anyway, result.waivers),
    ]
