"""The lines of a score sheet in words."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from companion.board import City, CountryTicket
from companion.scoring import lines
from companion.wording.language import _, ngettext, translate
from companion.wording.phrases import join_and, n_routes, n_trains, sentences
from companion.wording.pieces import ticket_text
from companion.wording.players import name_of
from companion.wording.results import amount_of


class LineText(NamedTuple):
    label: str
    detail: str
    why: str


def describe_line(line: lines.ScoreLine) -> LineText:
    match line:
        case lines.HeadStartLine():
            why = _("The table agreed that this player’s marker starts ahead.")
            return LineText(_("Head start"), _("House rule"), why)
        case lines.RoutesLine():
            return _routes(line)
        case lines.TicketLine():
            return _ticket(line)
        case lines.StationLine():
            return _station(line)
        case lines.IdleStationsLine():
            cities = [city.name for city in line.evidence.stations]
            label = ngettext(
                "Station in {cities}", "Stations in {cities}", len(cities), cities=join_and(cities)
            )
            why = _("No other player’s route into this city would complete another ticket.")
            return LineText(label, _("Borrows nothing"), why)
        case lines.UnbuiltStationsLine():
            return LineText(
                _("Unbuilt stations"),
                _("{kept} of {stations} kept", kept=line.kept, stations=line.stations),
                _("Each station that was never built is worth {points}.", points=line.points_each),
            )
        case lines.LongestPathLine():
            return _longest_path(line)
        case lines.MostOfLine():
            why = _("It goes to whoever has the most, which here is {most}.", most=line.best)
            if not line.best:
                why = _("Ruling: nobody gets it for none.")
            detail = amount_of(line.bonus.won_by, line.amount)
            return LineText(translate(line.bonus.name), detail, why)
    assert_never(line)


def way_through(cities: Iterable[City]) -> str:
    return " – ".join(city.name for city in cities)


def _routes(line: lines.RoutesLine) -> LineText:
    routes = sum(group.routes for group in line.by_length)
    trains = sum(group.routes * group.length for group in line.by_length)
    sums = (
        _("{routes} of length {length}: {points}.", routes=routes, length=length, points=points)
        for length, routes, points in line.by_length
    )
    why = sentences(*sums) or _("No route is marked.")
    return LineText(_("Routes"), f"{n_routes(routes)}, {n_trains(trains)}", why)


def _ticket(line: lines.TicketLine) -> LineText:
    judged, label = line.ticket, line.ticket.ticket.name
    if judged.gap:
        return LineText(
            label,
            ngettext("Failed, {n} train short", "Failed, {n} trains short", judged.trains_short),
            _("The nearest way lacks {routes}.", routes=join_and(t.name for t in judged.gap)),
        )
    way = f"{way_through(judged.path.cities)}."
    if isinstance(judged.ticket, CountryTicket):
        best = _("It scores the best country reached: {card}.", card=ticket_text(judged.ticket))
        return LineText(
            label, _("Reaches {place}", place=judged.ends[1].name), sentences(way, best)
        )
    if not judged.borrowed:
        return LineText(label, _("Completed"), way)
    loans = (
        _("{route} from {name}", route=track.name, name=name_of(lender))
        for track, lender in zip(judged.borrowed, line.lenders, strict=True)
    )
    ruling = ""
    if len(judged.borrowed) == len(judged.path.tracks):
        ruling = _("Ruling: a ticket may run wholly on borrowed routes.")
    elif len(judged.borrowed) > 1:
        ruling = _("Ruling: stations may chain.")
    why = sentences(way, _("It borrows {routes}.", routes=join_and(loans)), ruling)
    return LineText(label, _("Completed through a station"), why)


def _station(line: lines.StationLine) -> LineText:
    track, lender = line.station.borrows, line.station.lender
    label = _("Station in {city}", city=line.station.city.name)
    assert track
    assert lender
    why = sentences(
        _(
            "A station borrows one route for all tickets. Ruling: the app chooses for all of a "
            "player’s stations together, for the most points."
        ),
        _("Ruling: two players may borrow the same route.") if line.also_lent else "",
    )
    detail = _("Borrows {route} from {name}", route=track.name, name=name_of(lender))
    return LineText(label, detail, why)


def _longest_path(line: lines.LongestPathLine) -> LineText:
    length, bonus = line.path.length, translate(line.bonus.name)
    detail = n_trains(length)
    if line.points:
        detail = ngettext("{n} train: the {bonus}", "{n} trains: the {bonus}", length, bonus=bonus)
    elif length < line.best:
        detail = ngettext(
            "{n} train; the longest has {best}",
            "{n} trains; the longest has {best}",
            length,
            best=line.best,
        )
    why = f"{way_through(line.path.cities)}." if length else _("No route is marked.")
    if line.best == 0:
        why = _("Ruling: nobody gets the {bonus} while no route is claimed.", bonus=bonus)
    return LineText(_("Longest path"), detail, why)
