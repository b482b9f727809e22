"""A sound baseline player, the same one following the advice, and whole matches between players."""

from collections import Counter
from functools import lru_cache

from companion.board import Card, Track
from companion.rules import moves
from companion.rules.game import Game, Player
from companion.rules.match import Match
from companion.rules.payment import payments
from companion.rules.prices import route_price, station_price
from companion.rules.turns import is_last_round
from companion.scoring.paths import cheapest_path
from companion.scoring.stations import best_outcome
from companion.strategy import advice, outlook, rival
from companion.strategy.plan import plan_for

_BORROWING = 30  # trains that it would rather lay than build a station


def baseline(view, match):
    """Keep the cheapest tickets, collect for their shortest paths, and then claim long routes."""
    if view.offered:
        return moves.KeepTickets(
            tuple(sorted(view.offered, key=lambda t: t.points)[: _least(view)])
        )
    return _work_for(
        view, match, *_shortest_paths(view.game.options, view.game.players, view.player)
    )


def advised(view, match):
    """The baseline's way with cards, and the advice's tickets, routes and stations."""
    game, player = view.game, view.player
    if view.offered:
        return moves.KeepTickets(outlook.tickets_to_keep(game, player, view.offered, _least(view)))
    told = _advice(game.options, game.players, is_last_round(game) and game.turns, player)
    may_start = not (view.cards_drawn or view.tunnel)
    if may_start and view.tickets_left and isinstance(told.suggestion, advice.DrawTickets):
        return moves.DrawTickets()
    city = [told.suggestion.city] if isinstance(told.suggestion, advice.Build) else []
    return _work_for(view, match, told.routes if told.plan.missing else told.routes[:2], city)


def app(strength):
    return lambda view, _match: rival.choose(view, strength)


@lru_cache(8)
def _advice(options, players, turns, player):
    game = Game(options, players, turns) if turns else Game(options, players)
    return advice.advise(plan_for(game, player))


def _least(view):
    variant = view.game.variant
    least = variant.drawn_tickets_kept if view.player.tickets else variant.min_tickets
    return min(least, len(view.offered))


@lru_cache(8)
def _shortest_paths(options, players, player):
    game = Game(options, players)
    costs = {t: t.length for t in game.board.tracks.values() if game.is_open_to(player, t)}
    if game.stations_left(player):
        vacant = (t for t in game.owners if not (game.builders(t.a) and game.builders(t.b)))
        costs |= dict.fromkeys(vacant, _BORROWING)
    loans, completed = best_outcome(game, player)
    routes, cities, trains = [], [], game.trains_left(player)
    for ticket in (ticket for ticket in player.tickets if ticket not in completed):
        lent = (t for t in game.owners if {t.a, t.b} & {*player.stations} and None in loans)
        free = dict.fromkeys((*player.routes, *routes, *lent), 0)
        path = cheapest_path(game.board, ticket, costs | free)
        new = [track for track in path.tracks if track not in free] if path else []
        if (length := sum(t.length for t in new if t not in game.owners)) <= trains:
            routes, trains = routes + [t for t in new if t not in game.owners], trains - length
            cities += (t.b if game.builders(t.a) else t.a for t in new if t in game.owners)
    if not routes:
        fitting = [t for t in costs if t not in game.owners and t.length <= trains]
        longest = max((track.length for track in fitting), default=0)
        routes = [track for track in fitting if track.length >= min(longest, 4)]
        return sorted(routes, key=lambda track: -track.length), cities
    return routes, []


def _work_for(view, match, routes, cities):
    game, hand = view.game, Counter(view.hand)
    if view.tunnel:
        return match.legal_moves()[0]  # the fewest locomotives, or else turning back
    twins = (t for r in routes for t in (r, game.board.equal_twin(r)))
    routes = [t for t in twins if t and game.is_open_to(view.player, t)]
    needs = Counter(card for t in routes[:6] if t.color for card in [t.color] * t.length)
    if not view.cards_drawn:
        spots = [*cities, *routes]
        if is_last_round(game):
            buys = (m.spot for m in match.legal_moves() if isinstance(m, moves.Buy))
            spots += sorted((s for s in buys if isinstance(s, Track)), key=lambda t: -t.length)
        for spot in spots:
            is_track = isinstance(spot, Track)
            price = route_price(spot) if is_track else station_price(len(view.player.stations))
            if ways := payments(price, hand):
                cards = min(ways, key=lambda c: (len(c), c.count(Card.LOCOMOTIVE), needs[min(c)]))
                return moves.Buy(spot, cards)
    wanted = set(needs - hand)
    if any(not track.color for track in routes[:6]):
        wanted.add(max(game.board.card_colors, key=lambda color: hand[color] - needs[color]))
    if not game.board.face_up_locomotive_ends_turn:
        wanted.add(Card.LOCOMOTIVE)
    if not (view.pile_size or view.discards):
        return max(match.legal_moves(), key=lambda m: getattr(getattr(m, "spot", 0), "length", 0))
    helpful = (moves.TakeCard(place) for place, card in enumerate(view.row) if card in wanted)
    return next(helpful, moves.DrawBlind())


def deal(options, count, seed):
    colors = Game(options).board.player_colors[:count]
    return Match.deal(Game(options, tuple(Player(n, c) for n, c in enumerate(colors, 1))), seed)


def positions(match, players):
    """Yield the match after each move. `Match.play` refuses an illegal one."""
    while not match.is_over:
        mover = match.player.id
        yield (match := match.play(players[mover - 1](match.view(mover), match)))
