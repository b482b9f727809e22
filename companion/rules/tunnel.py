"""Tunnels: what the turned cards add to the price."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.board import Board, Card, Track
from companion.rules.prices import Price
from companion.rules.rule import Rule


@dataclass(frozen=True)
class Surcharge:
    pay_with: tuple[Card, ...]  # the colour paid, if any, then the locomotive
    turned: tuple[Card, ...]
    counted: int | None = None  # the matches, where players gave their number and not the cards

    def matches(self, card: Card) -> bool:
        """Tell whether turning this card raises the price."""
        return card in self.pay_with

    @property
    def extra(self) -> int:
        return self.counted or sum(map(self.matches, self.turned))

    @property
    def all_locomotives(self) -> bool:
        return self.pay_with == (Card.LOCOMOTIVE,)

    @property
    def ways(self) -> list[tuple[Card, ...]]:
        """Every way to pay the extra cards, from the fewest locomotives to the most."""
        wilds = [self.extra] if self.all_locomotives else range(self.extra + 1)
        return [(self.pay_with[0],) * (self.extra - n) + (Card.LOCOMOTIVE,) * n for n in wilds]


@dataclass(frozen=True)
class OpenTunnel:
    """The cards have been turned, and the player has yet to pay or to turn back."""

    track: Track
    offer: tuple[Card, ...]
    due: Surcharge

    @property
    def price(self) -> Price:
        """The price of the extra cards."""
        return Price(Rule.TUNNEL, self.due.extra, self.due.pay_with[0])


def surcharge(offer: Sequence[Card], turned: Sequence[Card]) -> Surcharge:
    """Return what the turned cards add to an offer, which must have one colour at most."""
    return Surcharge(matching_cards(offer), tuple(turned))


def matching_cards(offer: Sequence[Card]) -> tuple[Card, ...]:
    """Return the cards that raise this offer's price, which are also those that can pay it."""
    return (*(set(offer) - {Card.LOCOMOTIVE}), Card.LOCOMOTIVE)


def cards_spent(offer: Sequence[Card], due: Surcharge, paid: bool) -> int:
    """Return how many cards leave the hand for good."""
    return len(offer) + due.extra if paid else 0


def colors_for(board: Board, tunnel_color: Card | None) -> tuple[Card, ...]:
    """Return the colours that a tunnel can be paid in."""
    return (tunnel_color,) if tunnel_color else board.card_colors
