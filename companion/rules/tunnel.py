"""Tunnels: what the revealed cards add to the price."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from companion.board import Card, load_board
from companion.board.cards import COLORS, color_word
from companion.words import count, listing

_MOST_CARDS = 200  # more than the whole deck


@dataclass(frozen=True)
class Turned:
    card: Card
    matches: bool
    reason: str


@dataclass(frozen=True)
class Surcharge:
    pay_with: tuple[Card, ...]  # the colour paid, if any, then the locomotive
    turned: tuple[Turned, ...]

    @property
    def extra(self) -> int:
        return sum(turned.matches for turned in self.turned)

    @property
    def all_locomotives(self) -> bool:
        return self.pay_with == (Card.LOCOMOTIVE,)

    @property
    def ways(self) -> list[tuple[Card, ...]]:
        """Every way to pay the extra cards, from the fewest locomotives to the most."""
        wilds = [self.extra] if self.all_locomotives else range(self.extra + 1)
        return [(self.pay_with[0],) * (self.extra - n) + (Card.LOCOMOTIVE,) * n for n in wilds]


def tunnel_surcharge(offer: Iterable[str], revealed: Iterable[str]) -> Surcharge:
    """Return what a tunnel costs on top of the cards offered, given the cards turned over.

    Raises `ValueError` for an empty or mixed offer, too many revealed cards or an unknown colour.
    """
    pay_with = matching_cards(_cards(offer, "offer"))
    turned = _cards(revealed, "reveal")
    if len(turned) > (most := load_board().tunnel_cards):
        raise ValueError(f"at most {most} cards are revealed, not {len(turned)}")
    verdicts = (Turned(card, card in pay_with, _reason(card, pay_with)) for card in turned)
    return Surcharge(pay_with, tuple(verdicts))


def matching_cards(offer: Sequence[Card]) -> tuple[Card, ...]:
    """Return the cards that raise this offer's price, which are also those that can pay it."""
    if not offer:
        raise ValueError("the offer has no cards")
    colors = [card for card in dict.fromkeys(offer) if card is not Card.LOCOMOTIVE]
    if len(colors) > 1:
        raise ValueError(f"an offer has one colour besides locomotives, not {listing(colors)}")
    return (*colors, Card.LOCOMOTIVE)


def cards_spent(offer: Sequence[Card], due: Surcharge, paid: bool) -> int:
    """Return how many cards leave the hand for good."""
    return len(offer) + due.extra if paid else 0


def colors_for(tunnel_color: Card | None) -> tuple[Card, ...]:
    """Return the colours that a tunnel can be paid in."""
    return (tunnel_color,) if tunnel_color else COLORS


def in_words(cards: Sequence[Card]) -> str:
    """Return "2 blue and 1 locomotive"."""
    return listing(
        count(cards.count(card), card) if card is Card.LOCOMOTIVE else f"{cards.count(card)} {card}"
        for card in dict.fromkeys(cards)
    )


def _cards(words: Iterable[str], what: str) -> list[Card]:
    if isinstance(words, str):
        raise ValueError(f"the {what} is a list of cards, not one string")
    cards = []
    for word in islice(words, _MOST_CARDS + 1):
        try:
            cards.append(Card(color_word(word)))
        except (AttributeError, ValueError):
            known = listing(Card, "or")
            raise ValueError(f"unknown card {word!r:.40} in the {what}; use {known}") from None
    if len(cards) > _MOST_CARDS:
        raise ValueError(f"the {what} has more cards than the deck")
    return cards


def _reason(card: Card, pay_with: tuple[Card, ...]) -> str:
    if card is Card.LOCOMOTIVE:
        return "A locomotive always matches."
    if card in pay_with:
        return f"It is {card}, the colour paid."
    if len(pay_with) == 1:
        return "Only locomotives match an offer of all locomotives."
    return f"It is not {pay_with[0]}, the colour paid."
