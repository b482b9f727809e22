"""The order in which the ticket picker offers tickets: the likeliest first."""

from collections.abc import Collection, Iterable
from enum import Enum, auto

from companion.board import Ticket
from companion.board.names import cities_matching, fold
from companion.board.unlisted import id_for
from companion.rules.game import Game, Player
from companion.scoring.stations import outcomes


class Fit(Enum):
    """How well a ticket fits what a player has built."""

    ROUTES = auto()  # their own routes complete it
    STATION = auto()  # one of their stations could
    TOUCHING = auto()  # they reach one of its cities
    ELSEWHERE = auto()


def _matching(game: Game, tickets: Iterable[Ticket], query: str) -> list[Ticket]:
    searched = [cities_matching(game.board, word) for word in fold(query[:80]).split()]
    return [t for t in tickets if not any(cities.isdisjoint(t.cities) for cities in searched)]


def tickets_of_other_boxes(game: Game, query: str, held: Collection[Ticket]) -> list[Ticket]:
    """Return what a search finds only in other variants, as tickets that this game can take."""
    own = game.variant
    others = (t for v in game.board.variants.values() for t in v.tickets.values())
    found = _matching(game, (t for t in others if t.id not in own.tickets), query)
    ids = dict.fromkeys(id_for(own, t.a, t.b, t.points) for t in found if len(query.strip()) > 2)
    return [ticket for ticket in map(game.ticket, ids) if ticket not in held]


def offer_tickets(game: Game, player: Player, query: str = "") -> dict[Fit, list[Ticket]]:
    """Group the tickets that match every word of the query. Those of others come last in each."""
    known = dict.fromkeys([*game.variant.tickets.values(), *player.tickets])
    tickets = _matching(game, known, query)
    tickets.sort(key=lambda ticket: bool(game.holders(ticket)) and ticket not in player.tickets)
    own, *with_loans = (completed for _, completed in outcomes(game, player, tickets))
    helped = {ticket for completed in with_loans for ticket in completed}
    reached = {city for track in player.routes for city in (track.a, track.b)}
    reached.update(player.stations)

    def fit(ticket: Ticket) -> Fit:
        if ticket in own:
            return Fit.ROUTES
        if ticket in helped:
            return Fit.STATION
        return Fit.ELSEWHERE if reached.isdisjoint(ticket.cities) else Fit.TOUCHING

    groups = {kind: [ticket for ticket in tickets if fit(ticket) is kind] for kind in Fit}
    return {kind: group for kind, group in groups.items() if group}
