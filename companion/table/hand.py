"""A photographed hand of tickets, while a player checks it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.board import Ticket, Variant
from companion.board.unlisted import id_for, ticket_of_any_variant
from companion.photo.tickets.seen import SeenCard
from companion.rules.actions import DropTicket, HoldTicket
from companion.rules.game import Game, Player


@dataclass(frozen=True)
class Hand:
    player: int | None = None  # None until it is known whose it is
    for_deal: bool = False
    cards: tuple[SeenCard | None, ...] = ()  # None for what a player has said is no ticket
    left_out: tuple[int, ...] = ()  # the places of the cards that were tapped away

    def question(self, game: Game) -> int | None:
        """Return the place of the first card that needs an answer."""
        asked = (n for n, card in enumerate(self.cards) if card and not ticket_on(game, card))
        return next(asked, None)

    def answered(self, place: int, ticket: str | None) -> "Hand":
        """Say which ticket a card is. One past the last place adds a card."""
        card = SeenCard((ticket,), sure=True) if ticket else None
        return replace(self, cards=(*self.cards[:place], card, *self.cards[place + 1 :]))

    def with_card(self, place: int, kept: bool) -> "Hand":
        others = tuple(other for other in self.left_out if other != place)
        return replace(self, left_out=others if kept else (*others, place))

    def tickets(self, game: Game) -> dict[int, Ticket]:
        """Return each settled card's ticket by its place, with a free copy of any that has two."""
        found: dict[int, Ticket] = {}
        for place, card in enumerate(self.cards):
            if ticket := card and ticket_on(game, card):
                copies = (t for t in game.variant.tickets.values() if t.name == ticket.name)
                free = [
                    t
                    for t in (copies if ticket.copies > 1 else [ticket])
                    if t not in found.values()
                ]
                if free:
                    found[place] = min(
                        free, key=lambda t: any(p.id != self.player for p in game.holders(t))
                    )
        return found

    def kept(self, game: Game) -> list[Ticket]:
        return [t for place, t in self.tickets(game).items() if place not in self.left_out]

    def moves(self, game: Game, player: Player) -> Iterator[HoldTicket | DropTicket]:
        """The card is on the table in this hand, so anyone else who was given it loses it."""
        for ticket in (ticket for ticket in self.kept(game) if ticket not in player.tickets):
            yield from (DropTicket(holder.id, ticket.id) for holder in game.holders(ticket))
            yield HoldTicket(player.id, ticket.id)

    def variants(self, game: Game) -> list[Variant]:
        """Return the variants that have all of these tickets and of those already entered."""
        read = (card.choices[0] for card in self.cards if card and card.sure)
        held = (ticket.id for player in game.players for ticket in player.tickets)
        needed = {each for each in (*read, *held) if printed(game, each).is_listed}
        return [v for v in game.board.variants.values() if needed <= v.tickets.keys()]


def printed(game: Game, ticket: str) -> Ticket:
    return game.variant.tickets.get(ticket) or ticket_of_any_variant(game.board, ticket)


def ticket_on(game: Game, card: SeenCard) -> Ticket | None:
    """Return the card's ticket, unless it is unsure, of another variant or of another value."""
    if not card.sure:
        return None
    ticket = printed(game, card.choices[0])
    if ticket.is_listed and ticket.id not in game.variant.tickets:
        return None
    ticket = game.ticket(ticket.id)
    return ticket if card.dial in (None, ticket.points) else None


def worth(game: Game, ticket: Ticket, points: int) -> str:
    """Return the id under which this game takes a ticket at that value."""
    return id_for(game.variant, ticket.a, ticket.b, points)


def choices(game: Game, card: SeenCard, taken: Sequence[Ticket]) -> list[Ticket]:
    """Return what an unsure card is likeliest to be. With no names, its dial is all there is."""
    if card.choices:
        likely = [printed(game, each) for each in card.choices]
    else:
        likely = [t for t in game.variant.tickets.values() if t.points == card.dial]
    return [ticket for ticket in likely if ticket not in taken or ticket.copies > 1]
