"""The advice, the review and the rival's turns in words."""

from typing import assert_never

from companion.board import Category
from companion.rules.actions import BuildStation, Claim, DeclineTunnel, RivalTurn
from companion.rules.game import Game
from companion.rules.options import Strength
from companion.strategy import advice, review
from companion.strategy.cards import cards_needed
from companion.wording.events import narrate_turn
from companion.wording.language import N_, _, ngettext, translate
from companion.wording.phrases import join_and, sentences
from companion.wording.pieces import color_name
from companion.wording.plans import describe_cards
from companion.wording.players import name_of

_ROUTES_TO_COLLECT_FOR = 3
_WON_BY = {
    Category.ROUTES: N_("Your routes won it: they scored {points} more than {name}’s."),
    Category.TICKETS: N_("Your tickets won it: they scored {points} more than {name}’s."),
    Category.STATIONS: N_("Your unbuilt stations won it: they scored {points} more than {name}’s."),
    Category.BONUSES: N_("The bonus won it: you got {points} more there than {name}."),
}


def describe_suggestion(suggestion: advice.Suggestion) -> str:
    match suggestion:
        case advice.ClaimSoon(track, tickets, way_round):
            need = ngettext(
                "Claim {route} soon: {n} of your tickets needs it.",
                "Claim {route} soon: {n} of your tickets need it.",
                tickets,
                route=track.name,
            )
            return sentences(need, _way_round(way_round))
        case advice.ClaimNow(track, tickets):
            return ngettext(
                "Claim {route} on your final turn: it completes {n} ticket.",
                "Claim {route} on your final turn: it completes {n} tickets.",
                tickets,
                route=track.name,
            )
        case advice.Build(city, borrows):
            return _(
                "Build a station in {city}: it borrows {route}, which your tickets need.",
                city=city.name,
                route=borrows.name,
            )
        case advice.DrawTickets():
            return _("Draw tickets: yours are done, and new ones should pay more than they risk.")
        case advice.Extend(track, lengthens=True):
            return _("Go for {route}: it scores well and lengthens your line.", route=track.name)
        case advice.Extend(track):
            return _("Go for {route}: it scores the most for the turns.", route=track.name)
        case advice.LastTurn():
            return _("Claim the longest route that you can pay for: no ticket is one turn away.")
        case advice.NothingFits():
            return _("Draw cards: no open route fits the trains that you have left.")
        case advice.NoTurnLeft():
            return _("You have had your final turn.")
    assert_never(suggestion)


def _way_round(trains: int | None) -> str:
    if trains is None:
        return _("There is no way round.")
    more = ngettext(
        "The way round costs {n} more train.", "The way round costs {n} more trains.", trains
    )
    return more if trains else ""


def describe_next_steps(told: advice.Advice) -> str:
    """Say which colours to collect, and whether to draw tickets."""
    if not isinstance(told.suggestion, advice.ClaimSoon | advice.Build | advice.Extend):
        return ""
    routes = told.routes[: _ROUTES_TO_COLLECT_FOR if told.plan.missing else 1]
    more = _("More tickets are worth the risk, once these are done.")
    risk = more if told.more_tickets else _("More tickets are not worth the risk.")
    is_station = isinstance(told.suggestion, advice.Build)
    return sentences("" if is_station else describe_cards(cards_needed(routes)), risk)


def describe_finding(finding: review.Finding) -> str:
    points = finding.points
    match finding:
        case review.WhatWon(category=category, runner_up=who):
            return translate(_WON_BY[category]).format(points=points, name=name_of(who))
        case review.OneMoreRoute(track=track, wins=True):
            return _(
                "One more route, {route}, was worth {points} and the game.",
                route=track.name,
                points=points,
            )
        case review.OneMoreRoute(track=track):
            return _(
                "One more route, {route}, was worth {points}.", route=track.name, points=points
            )
        case review.IdleStations(cities=cities):
            return ngettext(
                "Your station in {cities} helped no ticket, and cost {points}.",
                "Your stations in {cities} helped no ticket, and cost {points}.",
                len(cities),
                cities=join_and(city.name for city in cities),
                points=points,
            )
        case review.NearlyLongest(trains=trains):
            return ngettext(
                "{n} more train in your line would have taken the longest path.",
                "{n} more trains in your line would have taken the longest path.",
                trains,
            )
        case review.FailedTicket(ticket=ticket, trains=trains):
            return ngettext(
                "{ticket} lacked {n} train, which made a difference of {points}.",
                "{ticket} lacked {n} trains, which made a difference of {points}.",
                trains,
                ticket=ticket.name,
                points=points,
            )
        case review.EveryTicket():
            return _("You completed every ticket. Well played.")
    assert_never(finding)


def describe_cut(cut: review.Cut) -> str:
    holes = {
        "name": name_of(cut.by),
        "route": cut.track.name,
        "other": name_of(cut.victim),
        "ticket": cut.ticket.name,
    }
    if cut.extra is None:
        return _("{name} took {route}, which left {other} no open way for {ticket}.", **holes)
    return ngettext(
        "{name} took {route}, which made {other}’s way for {ticket} {n} train longer.",
        "{name} took {route}, which made {other}’s way for {ticket} {n} trains longer.",
        cut.extra,
        **holes,
    )


def describe_rival_turn(game: Game, turn: RivalTurn) -> str:
    """Say what the rival did, and what the people must do for it."""
    player, made = game.player(turn.player), turn.turn
    told, color = f"{narrate_turn(game.board, made, name_of(player))}.", color_name(player.color)
    match made:
        case Claim(track=track):
            length = game.board.tracks[track].length
            place = ngettext(
                "Place {n} {color} train.", "Place {n} {color} trains.", length, color=color
            )
            return sentences(told, place)
        case BuildStation():
            return sentences(told, _("Place a {color} station.", color=color))
        case DeclineTunnel():
            return sentences(told, _("Place nothing."))
    return told


def describe_strength(strength: Strength) -> tuple[str, str]:
    if strength is Strength.GENTLE:
        return _("Gentle"), _("A child can beat it")
    return _("Its best"), _("It plays to win")
