"""Judgements that a good player makes without the cards: time, new tickets and spare trains.

Their figures are in points, and were tuned on games against the benchmark's baseline.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from statistics import fmean

from companion.board import Board, City, Ticket, Track
from companion.rules.game import Game, Player
from companion.rules.turns import out_of_trains
from companion.scoring.longest import longest_path
from companion.strategy.network import TRAIN, Costs, Network, by_trains, open_tracks
from companion.strategy.plan import Limits, Plan, plan_for
from companion.strategy.steiner import FAR

TURN = 2.5  # what a turn is worth
_SPARE_TRAIN = 2.2  # what a train earns on a long route, if no ticket needs it
_TICKET_TRAIN = 0.8  # how much less it earns on the way of a ticket
_TURNS_A_TRAIN = 0.5
_TRAINS_A_TURN = 1.0
_RESERVE = 0.22  # the share of the trains that is kept for ways round
_WORTH_DRAWING = 5.5
_LOSS_SHARE = 0.8  # of what a ticket's routes earn less than the best ones
_LINE = 0.7  # for each train that lengthens the longest path
_SAMPLES = 150


def turns_left(game: Game, player: Player) -> float:
    """Guess how many turns the others will leave this player."""
    fewest = min(game.trains_left(other) for other in game.players if other.id != player.id)
    ahead = (fewest - game.board.last_round_trains) * _TURNS_A_TRAIN
    return 1 if out_of_trains(game) else 1 + max(ahead, 1)


def trains_to_count_on(game: Game, player: Player, cards: int = 8) -> int:
    """Return how many trains there is time to place, with some kept for ways round."""
    in_time = (turns_left(game, player) - 2) * _TRAINS_A_TURN + 0.4 * cards
    return max(round(min(game.trains_left(player) * (1 - _RESERVE), in_time)), 0)


def by_points(board: Board, tracks: Iterable[Track]) -> dict[Track, int]:
    """Price each track at what its trains and its turn could have earned, less what it does."""
    losses = ((t, _SPARE_TRAIN * t.length + TURN - board.points(t) + t.tunnel) for t in tracks)
    return {track: round(TRAIN * max(loss, 0.3 * track.length)) for track, loss in losses}


def tickets_to_keep(
    game: Game, player: Player, dealt: Sequence[Ticket], least: int, cards: int = 8
) -> tuple[Ticket, ...]:
    """Return the part of a deal that promises most, with the tickets already held."""
    tracks, held = open_tracks(game, player), plan_for(game, player, limits=Limits(at_once=3))
    trains = max(trains_to_count_on(game, player, cards), held.trains)
    limits = Limits(by_trains(tracks), trains, len(held.stations), at_once=3)
    losses = by_points(game.board, tracks)

    def promise(kept: tuple[Ticket, ...]) -> float:
        plan = plan_for(game, player, (*player.tickets, *kept), limits)
        return plan.points - _LOSS_SHARE * sum(map(losses.__getitem__, plan.missing)) / TRAIN

    choices = (kept for size in range(least, len(dealt) + 1) for kept in combinations(dealt, size))
    allowed = (k for k in choices if sum(t.long for t in k) <= game.variant.max_long_tickets)
    return max(allowed, key=promise, default=())


def are_tickets_worth_drawing(plan: Plan, cards: int = 8) -> bool:
    """Try many draws from the tickets that the player does not hold."""
    game, player, variant = plan.game, plan.player, plan.game.variant
    network = Network(game.board, plan.tracks, by_trains(open_tracks(game, player)))
    spare = trains_to_count_on(game, player, cards) - plan.trains

    def gain(ticket: Ticket) -> float:
        trains = network.cost(*network.link(ticket)) // TRAIN
        return ticket.points - _TICKET_TRAIN * trains if trains <= max(spare, 0) else -ticket.points

    gains = [gain(t) for t in variant.tickets.values() if not t.long and t not in player.tickets]
    if len(gains) < variant.drawn_tickets or out_of_trains(game):
        return False
    rng = random.Random(0)
    draws = (sorted(rng.sample(gains, variant.drawn_tickets)) for _ in range(_SAMPLES))
    return fmean(best + sum(g for g in others if g > 0) for *others, best in draws) > _WORTH_DRAWING


def line_ends(game: Game, routes: Sequence[Track]) -> tuple[City, ...]:
    """Return the ends of the longest path, if that earns a bonus."""
    cities = longest_path(routes).cities if game.awards_longest_path else ()
    return cities[:1] + cities[-1:]


def worth_of(board: Board, track: Track, ends: Sequence[City]) -> float:
    return board.points(track) + _LINE * track.length * (track.a in ends or track.b in ends)


def spare_routes(plan: Plan) -> Iterator[Track]:
    """Yield routes for the trains that the tickets do not need, the best first."""
    game, routes = plan.game, [*plan.player.routes, *plan.missing]
    trains = game.trains_left(plan.player) - plan.trains
    free = open_tracks(game, plan.player)
    while free := [t for t in free if t.length <= trains and not _is_among(game.board, t, routes)]:
        ends = line_ends(game, routes)
        yield (track := max(free, key=lambda t: worth_of(game.board, t, ends) / (1 + t.length / 2)))
        routes.append(track)
        trains -= track.length


def _is_among(board: Board, track: Track, routes: Sequence[Track]) -> bool:
    return track in routes or board.twin(track) in routes


def ways_round(plan: Plan) -> dict[Track, int | None]:
    """Return how many more trains it takes to go round each missing route; None if nothing does."""
    game = plan.game
    costs: Costs = by_trains(open_tracks(game, plan.player))

    def extra(track: Track) -> int | None:
        lost = {track} if game.doubles_open else {track, game.board.twin(track)}
        rest = (other for other in plan.tracks if other is not track)
        network = Network(game.board, rest, {t: c for t, c in costs.items() if t not in lost})
        ends = (network.end(game.board.namesakes(city)) for city in (track.a, track.b))
        cost = network.cost(*ends)
        return None if cost >= FAR else max(cost // TRAIN - track.length, 0)

    return {track: extra(track) for track in plan.missing}
