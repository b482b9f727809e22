"""The app as a player. Each move follows from one `PlayerView`, so it knows no one's secrets."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from companion.board import Card, City, Ticket, Track
from companion.rules import moves
from companion.rules.game import Game, Player, Turns
from companion.rules.match import Cards, Match, PlayerView
from companion.rules.options import Options, Strength
from companion.rules.payment import payments
from companion.rules.prices import route_price, station_price
from companion.rules.turns import is_last_round
from companion.strategy import outlook
from companion.strategy.cards import Purse, Share
from companion.strategy.gains import route_gains
from companion.strategy.network import open_tracks
from companion.strategy.plan import Limits, Plan, plan_for

_AT_ONCE = 3  # tickets that are planned together
_LONG_ROUTE = 6
_GENTLE_ROUTE = 3
_GENTLE_HAND = 14  # it dawdles until it holds this many cards
_HURRY = 3  # turns to spare, under which it spends any cards on its tickets
_RESERVE = 3  # trains that it keeps for its tickets when it takes a long route early
_SPARE_WILDS = 3  # locomotives, from which it spends them freely
_TURNS_A_LACKING_CARD, _TURNS_A_HELD_CARD = 0.7, 0.3


def take_turn(match: Match, strength: Strength) -> Match:
    """Make the moves of whoever must move, until another player must."""
    player = match.player.id
    while not match.is_over and match.player.id == player:
        match = match.play(choose(match.view(player), strength))
    return match


def choose(view: PlayerView, strength: Strength) -> moves.Move:
    game, player, gentle = view.game, view.player, strength is Strength.GENTLE
    if view.offered:
        return moves.KeepTickets(_kept(view, gentle))
    if view.tunnel:
        ways = (cards for cards in view.tunnel.due.ways if Counter(cards) <= Counter(view.hand))
        return next(map(moves.PayExtra, ways), moves.TurnBack())
    plan, purse = _plan(game.options, game.players, player.id), Purse(game.board, view.hand)
    needed = [purse.set_aside(share) for share in _shares(game, purse, plan)]
    spare = list(_spare_shares(game, purse, plan, gentle))
    move = (
        None
        if view.cards_drawn
        else _action(view, replace(plan, game=game), purse, needed, spare, gentle)
    )
    return move or _card(view, purse, needed, spare, gentle) or _anything(view)


def _kept(view: PlayerView, gentle: bool) -> tuple[Ticket, ...]:
    variant, offered = view.game.variant, view.offered
    least = min(variant.least_kept(opening=not view.player.tickets), len(offered))
    if gentle:
        return tuple(sorted(offered, key=lambda ticket: (ticket.long, ticket.points))[:least])
    return outlook.tickets_to_keep(view.game, view.player, offered, least, len(view.hand))


@lru_cache(8)
def _plan(options: Options, players: tuple[Player, ...], own: int) -> Plan:
    """Long routes score more, so it goes by points unless that takes too many trains."""
    game = Game(options, players, Turns())
    player = game.player(own)
    costs = outlook.by_points(game.board, open_tracks(game, player))
    trains = outlook.trains_to_count_on(game, player)
    plan = plan_for(game, player, limits=Limits(costs, trains, 0, _AT_ONCE))
    return plan_for(game, player, limits=Limits(at_once=_AT_ONCE + 1)) if plan.given_up else plan


def _shares(game: Game, purse: Purse, plan: Plan) -> Iterator[Share]:
    """Coloured routes come first, since gray ones can use whatever is left."""
    for track in sorted(plan.missing, key=lambda track: (not track.color, -track.length)):
        twins = (track, game.board.equal_twin(track))
        either = (purse.share_for(t) for t in twins if t and game.is_open_to(plan.player, t))
        yield min(either, key=lambda share: (share.lacks, purse.wanted[share.color]))


def _spare_shares(game: Game, purse: Purse, plan: Plan, gentle: bool) -> Iterator[Share]:
    """Choose routes for the trains that no ticket needs, by their points for the turns."""
    routes = [*plan.player.routes, *plan.missing]
    trains, free = game.trains_left(plan.player) - plan.trains, open_tracks(game, plan.player)
    wild = purse.left[Card.LOCOMOTIVE] - purse.wanted.total() // 2

    def rate(share: Share) -> float:
        lacks = max(share.lacks - max(wild, 0) * share.track.wild, 0) + share.track.tunnel
        turns = (
            1 + _TURNS_A_LACKING_CARD * lacks + _TURNS_A_HELD_CARD * (share.track.length - lacks)
        )
        return outlook.worth_of(game.board, share.track, ends) / turns

    for _ in range(3):
        longest = min(trains, _GENTLE_ROUTE) if gentle else trains
        taken = {*routes, *map(game.board.twin, routes)}
        if not (free := [t for t in free if t.length <= longest and t not in taken]):
            return
        ends = () if gentle else outlook.line_ends(game, routes)
        yield (share := purse.set_aside(max(map(purse.share_for, free), key=rate)))
        routes.append(share.track)
        trains, wild = trains - share.track.length, wild - share.lacks


def _action(
    view: PlayerView,
    plan: Plan,
    purse: Purse,
    needed: list[Share],
    spare: list[Share],
    gentle: bool,
) -> moves.Move | None:
    """Return None to draw cards."""
    game, player = view.game, view.player
    if is_last_round(game):
        return _last_turn(view, plan)
    lacking = sum(share.lacks for share in needed)
    turns = (
        outlook.turns_left(game, player)
        - len(needed)
        - len(plan.stations)
        - lacking * _TURNS_A_LACKING_CARD
    )
    wild, hurry = purse.left[Card.LOCOMOTIVE], turns < _HURRY
    freely = hurry or wild >= min(lacking, _SPARE_WILDS)
    for share in sorted(
        needed, key=lambda share: (share.short, _is_quiet(game, player, share.track))
    ):
        if move := _claim(view, share, wild if freely or share.track.length >= _LONG_ROUTE else 0):
            return move
    if hurry and (move := next(filter(None, (_any_way(view, s.track) for s in needed)), None)):
        return move
    if plan.stations and (hurry or not needed):
        return _station(view, plan.stations[0])
    if gentle and len(view.hand) < _GENTLE_HAND:
        return None
    may_draw = view.tickets_left and not needed and not gentle
    if may_draw and outlook.are_tickets_worth_drawing(plan, len(view.hand)):
        return moves.DrawTickets()
    room = game.trains_left(player) - plan.trains - _RESERVE
    for share in spare:
        early = _LONG_ROUTE <= share.track.length <= room and not hurry
        if (early or not needed) and (move := _claim(view, share, wild - lacking // 2)):
            return move
    if not needed and outlook.turns_left(game, player) <= _HURRY:
        return _last_turn(view, plan) if len(view.hand) > 8 else None
    return None


def _is_quiet(game: Game, player: Player, track: Track) -> bool:
    """Tell whether no other player has reached either end."""
    near = (*game.board.tracks_at(track.a), *game.board.tracks_at(track.b))
    return all(game.owners.get(other, player).id == player.id for other in near)


def _claim(view: PlayerView, share: Share, wild: int) -> moves.Buy | None:
    """Pay a route from its share and this many spare locomotives. A tunnel needs a card more."""
    track = share.track
    if share.locomotives < track.locomotives or share.short > max(wild, 0) * track.wild:
        return None
    cards = (share.color,) * share.held + (Card.LOCOMOTIVE,) * (track.length - share.held)
    usable = sum(card in (cards[0], Card.LOCOMOTIVE) for card in view.hand)
    return None if track.tunnel and usable == len(cards) else moves.Buy(track, cards)


def _cheapest(ways: list[Cards]) -> Cards | None:
    return min(ways, key=lambda cards: (len(cards), cards.count(Card.LOCOMOTIVE)), default=None)


def _any_way(view: PlayerView, track: Track) -> moves.Buy | None:
    cards = _cheapest(payments(route_price(track), Counter(view.hand)))
    return moves.Buy(track, cards) if cards else None


def _station(view: PlayerView, city: City) -> moves.Buy | None:
    cards = _cheapest(payments(station_price(len(view.player.stations)), Counter(view.hand)))
    return moves.Buy(city, cards) if cards else None


def _affordable(view: PlayerView) -> dict[Track, moves.Buy]:
    game, player = view.game, view.player
    fitting = (t for t in open_tracks(game, player) if t.length <= game.trains_left(player))
    return {track: move for track in fitting if (move := _any_way(view, track))}


def _last_turn(view: PlayerView, plan: Plan) -> moves.Move | None:
    affordable = _affordable(view)
    gains = route_gains(view.game, view.player, affordable)
    best = max(gains, key=lambda track: gains[track] * (0.7 if track.tunnel else 1), default=None)
    if plan.stations and not plan.missing and len(plan.stations) == 1:
        return _station(view, plan.stations[0]) or (affordable[best] if best else None)
    return affordable[best] if best else None


def _card(
    view: PlayerView, purse: Purse, needed: list[Share], spare: list[Share], gentle: bool
) -> moves.Move | None:
    board, can_draw = view.game.board, view.pile_size or view.discards
    if not (can_draw or view.cards_drawn):
        return None
    wanted = Counter[Card]()
    for shares, weight in ((needed, 3), (spare, 1)):
        for share in shares:
            wanted[share.color] += weight * (
                share.short > 0 or (share.track.tunnel and share is shares[0])
            )
    slow = board.face_up_locomotive_ends_turn
    ferry = any(share.locomotives < share.track.locomotives for share in needed or spare[:1])
    ready = not any(share.short for share in needed)
    wanted[Card.LOCOMOTIVE] = 4 * (ferry and ready) if slow else 2 + 4 * ferry
    row = [
        n
        for n, card in enumerate(view.row)
        if not (slow and view.cards_drawn and card is Card.LOCOMOTIVE)
    ]
    place = max(row, key=lambda place: wanted[view.row[place]], default=None)
    helps = place is not None and wanted[view.row[place]] and not (gentle and view.cards_drawn)
    return (
        moves.TakeCard(place)
        if place is not None and (helps or not can_draw)
        else moves.DrawBlind()
    )


def _anything(view: PlayerView) -> moves.Move:
    """No card is left to draw."""
    game, player, affordable = view.game, view.player, _affordable(view)
    if affordable:
        return affordable[max(affordable, key=lambda track: track.length)]
    if view.tickets_left:
        return moves.DrawTickets()
    vacant = (
        c for c in game.board.cities.values() if game.stations_left(player) and not game.builders(c)
    )
    return next(filter(None, (_station(view, city) for city in vacant)), moves.Pass())
