"""A whole game with its cards: the hands, the row, the piles and the legal moves.

Depots are not played. Two rulings keep a match finite: a row of locomotives stays if too few other
cards are left to replace it, and the match ends once every player has had to pass.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import combinations
from typing import assert_never

from companion.board import Card, City, Ticket, Track
from companion.rules import actions as act
from companion.rules import moves, referee, refusals
from companion.rules.deck import Pick, check_kept, check_pick, full_deck, row_is_replaced
from companion.rules.game import Game, Player
from companion.rules.payment import check_extra, check_payment, payments
from companion.rules.prices import Price, route_price, station_price
from companion.rules.tunnel import OpenTunnel, surcharge
from companion.rules.turns import is_last_round, still_to_play, to_play

Cards = tuple[Card, ...]


@dataclass(frozen=True)
class PlayerView:
    """What one player may know of a match."""

    player: Player
    game: Game  # with nobody else's tickets
    to_play: int
    hand: Cards
    offered: tuple[Ticket, ...]
    row: Cards
    discards: Cards
    tunnel: OpenTunnel | None
    cards_drawn: int  # in this turn
    pile_size: int
    tickets_left: int
    hand_sizes: Mapping[int, int]
    ticket_counts: Mapping[int, int]


@dataclass(frozen=True)
class Match:
    """Immutable. Piles are listed from the top, and players go by their ids."""

    game: Game
    seed: int | str
    pile: Cards
    hands: Mapping[int, Cards]
    row: Cards = ()
    discards: Cards = ()
    ticket_pile: tuple[Ticket, ...] = ()
    offered: Mapping[int, tuple[Ticket, ...]] = field(default_factory=dict)  # to choose from
    picks: tuple[Pick, ...] = ()  # in this turn
    tunnel: OpenTunnel | None = None
    last_turn: act.PlainTurn | None = None  # None after a pass
    shuffles: int = 0
    passes: int = 0  # in a row

    @classmethod
    def deal(cls, game: Game, seed: int | str) -> "Match":
        """Shuffle and deal to a game's players. The same seed and moves give the same match."""
        board, variant, rng = game.board, game.variant, random.Random(seed)
        cards, tickets = list(full_deck(board).elements()), list(variant.tickets.values())
        rng.shuffle(cards)
        rng.shuffle(tickets)
        long, short = [t for t in tickets if t.long], [t for t in tickets if not t.long]
        hands, offered = {}, {}
        for player in game.players:
            hands[player.id] = tuple(cards.pop() for _ in range(board.starting_cards))
            offered[player.id] = (
                *(long.pop() for _ in range(variant.dealt_long_tickets)),
                *(short.pop() for _ in range(variant.dealt_tickets)),
            )
        game = replace(game, options=replace(game.options, play_along=True))
        dealt = cls(game, seed, tuple(cards), hands, ticket_pile=tuple(short), offered=offered)
        return dealt._with_full_row()

    @property
    def is_over(self) -> bool:
        return not self.game.in_play

    @property
    def player(self) -> Player:
        """Who must move. At the start, each in turn chooses tickets."""
        return self.game.player(next(iter(self.offered))) if self.offered else to_play(self.game)

    @property
    def hand(self) -> Cards:
        return self.hands[self.player.id]

    def view(self, player: int) -> PlayerView:
        everyone = self.game.players
        covered = (p if p.id == player else p.without_secrets() for p in everyone)
        return PlayerView(
            player=self.game.player(player),
            game=replace(self.game, players=tuple(covered)),
            to_play=self.player.id,
            hand=self.hands[player],
            offered=self.offered.get(player, ()),
            row=self.row,
            discards=self.discards,
            tunnel=self.tunnel,
            cards_drawn=len(self.picks),
            pile_size=len(self.pile),
            tickets_left=len(self.ticket_pile),
            hand_sizes={other: len(hand) for other, hand in self.hands.items()},
            ticket_counts={other.id: len(other.tickets) for other in everyone},
        )

    def price_of(self, spot: Track | City) -> Price:
        if isinstance(spot, Track):
            return route_price(spot)
        return station_price(len(self.player.stations))

    def legal_moves(self) -> list[moves.Move]:
        """Return every move that `play` takes, but only one choice of cards that stand in."""
        if self.is_over:
            return []
        if self.offered:
            return list(self._ways_to_keep())
        if self.tunnel:
            ways = (cards for cards in self.tunnel.due.ways if self._holds(cards))
            return [*map(moves.PayExtra, ways), moves.TurnBack()]
        if self.picks:
            return list(self._draws())
        tickets = [moves.DrawTickets()] if self.ticket_pile else []
        return [*self._draws(), *tickets, *self._purchases()] or [moves.Pass()]

    def play(self, move: moves.Move) -> "Match":
        """Return the match after the move, or raise a `Refusal`."""
        self.check_moment(type(move))
        match move:
            case moves.KeepTickets(tickets):
                return self._keep(tickets)
            case moves.DrawTickets():
                return self._draw_tickets()
            case moves.TakeCard() | moves.DrawBlind():
                return self._draw(move)
            case moves.Buy(spot, cards):
                return self._buy(spot, cards)
            case moves.PayExtra() | moves.TurnBack():
                return self._leave_tunnel(move)
            case moves.Pass():
                return self._pass()
        assert_never(move)

    def check_moment(self, kind: type[moves.Move]) -> None:
        """Raise a `Refusal` unless a move of this kind can come now."""
        if self.picks and kind not in (moves.TakeCard, moves.DrawBlind):
            raise refusals.StillDrawing
        keeps, leaves = kind is moves.KeepTickets, kind in (moves.PayExtra, moves.TurnBack)
        if self.is_over or keeps != bool(self.offered) or leaves != bool(self.tunnel):
            raise refusals.Stale

    def placing(self, spot: Track | City) -> act.PlainTurn:
        return (act.Claim if isinstance(spot, Track) else act.BuildStation)(self.player.id, spot.id)

    # Tickets

    def _ways_to_keep(self) -> Iterator[moves.KeepTickets]:
        variant, offered = self.game.variant, self.offered[self.player.id]
        least = variant.least_kept(opening=not self.player.tickets)
        for count in range(least, len(offered) + 1):
            for kept in combinations(offered, count):
                if sum(ticket.long for ticket in kept) <= variant.max_long_tickets:
                    yield moves.KeepTickets(kept)

    def _keep(self, tickets: Sequence[Ticket]) -> "Match":
        player, variant, offered = self.player, self.game.variant, dict(self.offered)
        opening, dealt = not player.tickets, offered.pop(player.id)
        if not set(tickets) <= set(dealt):
            raise refusals.Stale
        check_kept(variant, len(tickets), opening)
        game = reduce(referee.play, (act.HoldTicket(player.id, t.id) for t in tickets), self.game)
        boxed = variant.boxes_opening_tickets if opening else variant.boxes_drawn_tickets
        back = (t for t in dealt if not (t in tickets or t.long or boxed))
        match = replace(self, game=game, offered=offered, ticket_pile=(*self.ticket_pile, *back))
        return match if opening else match._end_turn(act.DrawTickets(player.id))

    def _draw_tickets(self) -> "Match":
        pile, count = self.ticket_pile, self.game.variant.drawn_tickets
        if not pile:
            raise refusals.NoTicketsLeft
        return replace(self, offered={self.player.id: pile[:count]}, ticket_pile=pile[count:])

    # Train cards

    def _draws(self) -> Iterator[moves.TakeCard | moves.DrawBlind]:
        if self.pile or self.discards:
            yield moves.DrawBlind()
        elif not self.picks:
            return
        no_locomotive = self.picks and self.game.board.face_up_locomotive_ends_turn
        for place, card in enumerate(self.row):
            if not (no_locomotive and card is Card.LOCOMOTIVE):
                yield moves.TakeCard(place)

    def _draw(self, move: moves.TakeCard | moves.DrawBlind) -> "Match":
        board, face_up = self.game.board, isinstance(move, moves.TakeCard)
        if not (self.pile or self.discards or (self.picks and face_up)):
            raise refusals.NoCardsLeft
        match, top = self._turn_over(1)
        if isinstance(move, moves.TakeCard):
            if move.place not in range(len(self.row)):
                raise refusals.Stale
            row = (*self.row[: move.place], *top, *self.row[move.place + 1 :])
            match, top = replace(match, row=row), (self.row[move.place],)
        check_pick(board, self.picks, pick := Pick(top[0], face_up))
        match = replace(match._with_hand((*self.hand, *top)), picks=(*self.picks, pick))
        match = match._with_full_row()
        whole_turn = pick.is_face_up_locomotive and board.face_up_locomotive_ends_turn
        if whole_turn or len(match.picks) == board.cards_per_draw or not any(match._draws()):
            return match._end_turn(act.DrawCards(self.player.id))
        return match

    def _turn_over(self, count: int) -> tuple["Match", Cards]:
        """Take cards off the pile, going on into the shuffled discards. There may be fewer."""
        match = self
        if len(self.pile) < count and self.discards:
            rng = random.Random(f"{self.seed} {self.shuffles}")
            pile = (*self.pile, *rng.sample(self.discards, len(self.discards)))
            match = replace(self, pile=pile, discards=(), shuffles=self.shuffles + 1)
        return replace(match, pile=match.pile[count:]), match.pile[:count]

    def _with_full_row(self) -> "Match":
        board, match = self.game.board, self
        colored = sum(c is not Card.LOCOMOTIVE for c in (*self.row, *self.pile, *self.discards))
        while True:
            match, cards = match._turn_over(board.face_up_cards - len(match.row))
            row = (*match.row, *cards)
            if not row_is_replaced(board, row) or colored <= len(row) - board.row_locomotives:
                return replace(match, row=row)
            match = replace(match, row=(), discards=(*match.discards, *row))

    # Routes and stations

    def _purchases(self) -> Iterator[moves.Buy]:
        game, player, hand = self.game, self.player, Counter(self.hand)
        trains, spots = game.trains_left(player), list[Track | City]()
        spots += (t for t in game.board.tracks.values() if t.length <= trains)
        spots += game.board.cities.values() if game.stations_left(player) else ()
        ways: dict[Price, list[Cards]] = {}
        for spot in spots:
            if (
                game.is_open_to(player, spot)
                if isinstance(spot, Track)
                else not game.builders(spot)
            ):
                if (price := self.price_of(spot)) not in ways:
                    ways[price] = payments(price, hand)
                yield from (moves.Buy(spot, cards) for cards in ways[price])

    def _buy(self, spot: Track | City, cards: Cards) -> "Match":
        referee.play(self.game, self.placing(spot))
        check_payment(self.price_of(spot), cards)
        match = self._without(cards)
        if not (isinstance(spot, Track) and spot.tunnel):
            return match._end_turn(self.placing(spot), cards)
        match, turned = match._turn_over(self.game.board.tunnel_cards)
        return replace(match, tunnel=OpenTunnel(spot, cards, surcharge(cards, turned)))

    def _leave_tunnel(self, move: moves.PayExtra | moves.TurnBack) -> "Match":
        assert self.tunnel
        track, offer, due = self.tunnel.track, self.tunnel.offer, self.tunnel.due
        if isinstance(move, moves.TurnBack):
            declined = act.DeclineTunnel(self.player.id, track.id)
            return self._with_hand((*self.hand, *offer))._end_turn(declined, due.turned)
        check_extra(due, move.cards)
        spent = (*offer, *move.cards, *due.turned)
        return self._without(move.cards)._end_turn(self.placing(track), spent)

    def _holds(self, cards: Cards) -> bool:
        return Counter(cards) <= Counter(self.hand)

    def _without(self, cards: Cards) -> "Match":
        if not self._holds(cards):
            raise refusals.CardsNotHeld
        return self._with_hand((Counter(self.hand) - Counter(cards)).elements())

    def _with_hand(self, cards: Iterable[Card]) -> "Match":
        return replace(self, hands={**self.hands, self.player.id: tuple(cards)})

    # The end of a turn

    def _pass(self) -> "Match":
        if self.legal_moves() != [moves.Pass()]:
            raise refusals.CannotPass
        game, passes = _after(self.game, act.DrawCards(self.player.id)), self.passes + 1
        if passes == len(game.players):
            game = referee.play(game, act.EndGame())
        return replace(self, game=game, last_turn=None, passes=passes)

    def _end_turn(self, turn: act.PlainTurn, spent: Cards = ()) -> "Match":
        game, discards = _after(self.game, turn), (*self.discards, *spent)
        match = replace(self, game=game, discards=discards, last_turn=turn)
        return replace(match, picks=(), tunnel=None, passes=0)._with_full_row()


def _after(game: Game, turn: act.Turn) -> Game:
    game = referee.play(game, turn)
    all_played = is_last_round(game) and not still_to_play(game)
    return referee.play(game, act.EndGame()) if all_played else game
