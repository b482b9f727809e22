"""A plan, and how each ticket stands in it, in words."""

from collections import Counter

from companion.strategy.cards import CardsNeeded
from companion.strategy.plan import Plan
from companion.strategy.progress import TicketProgress, TicketStatus
from companion.wording.language import _, ngettext, pgettext
from companion.wording.phrases import join_and, sentences
from companion.wording.pieces import cards_text

_MOST_NAMED = 4  # routes; more would not fit under the map, which shows them all


def describe_progress(progress: TicketProgress) -> str:
    match progress.status:
        case TicketStatus.DONE:
            return pgettext("ticket", "Done")
        case TicketStatus.BY_STATION:
            return _("Done through a station")
        case TicketStatus.GIVEN_UP:
            return _("Give it up: making it would cost you better tickets.")
        case TicketStatus.BLOCKED if progress.trains_needed is None:
            return _("Blocked: every way is taken.")
        case TicketStatus.BLOCKED:
            return ngettext(
                "Blocked: it needs {n} train and you have {left}.",
                "Blocked: it needs {n} trains and you have {left}.",
                progress.trains_needed or 0,
                left=progress.trains_left,
            )
    trains, cities = (
        sum(t.length for t in progress.gap),
        join_and(c.name for c in progress.stations),
    )
    if cities and not trains:
        count = len(progress.stations)
        return ngettext(
            "Needs a station in {cities}", "Needs stations in {cities}", count, cities=cities
        )
    if cities:
        return ngettext(
            "Needs {n} more train, and a station in {cities}",
            "Needs {n} more trains, and a station in {cities}",
            trains,
            cities=cities,
        )
    if progress.borrows:
        return ngettext(
            "Needs {n} more train, with a station’s help",
            "Needs {n} more trains, with a station’s help",
            trains,
        )
    return ngettext("Needs {n} more train", "Needs {n} more trains", trains)


def describe_cards(needed: CardsNeeded) -> str:
    """Return "Collect 2 orange, 1 locomotive and 3 of any one colour."."""
    kinds = [cards_text([card] * n) for card, n in Counter(needed.colored).items()]
    gray = ""
    if len(needed.sets) > 1:
        sizes = join_and(map(str, sorted(needed.sets, reverse=True)))
        gray = _("The gray routes take sets of {sizes}, each in one colour.", sizes=sizes)
    else:
        kinds += (ngettext("{n} of any colour", "{n} of any one colour", n) for n in needed.sets)
    tunnels = ngettext(
        "Keep spare cards for {n} tunnel.", "Keep spare cards for {n} tunnels.", needed.tunnels
    )
    collect = _("Collect {cards}.", cards=join_and(kinds)) if kinds else ""
    return sentences(collect, gray, tunnels if needed.tunnels else "")


def describe_plan(plan: Plan) -> str:
    """Say how many trains the tickets need together, what they share, and which to give up."""
    left = plan.game.trains_left(plan.player)
    need = ngettext(
        "These ways take {n} train of your {left}.",
        "These ways take {n} trains of your {left}.",
        plan.trains,
        left=left,
    )
    if not plan.exact:
        need = ngettext(
            "These ways take about {n} train of your {left}.",
            "These ways take about {n} trains of your {left}.",
            plan.trains,
            left=left,
        )
    stations = ngettext(
        "They need a station in {cities}.",
        "They need stations in {cities}.",
        len(plan.stations),
        cities=join_and(city.name for city in plan.stations),
    )
    shared = _("They share {routes}.", routes=join_and(track.name for track in plan.shared))
    if len(plan.shared) > _MOST_NAMED:
        shared = ngettext("They share {n} route.", "They share {n} routes.", len(plan.shared))
    given_up = _("Give up {tickets}.", tickets=join_and(t.name for t in plan.given_up))
    if len(plan.given_up) > 2:
        given_up = ngettext(
            "{n} ticket is out of reach.", "{n} tickets are out of reach.", len(plan.given_up)
        )
    return sentences(
        need if plan.missing else "",
        stations if plan.stations else "",
        shared if plan.shared else "",
        given_up if plan.given_up else "",
    )
