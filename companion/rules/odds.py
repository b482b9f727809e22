"""The exact chances of a tunnel's reveal, from a full deck less the cards in sight."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from companion.board import Board, Card
from companion.rules.deck import full_deck
from companion.rules.tunnel import matching_cards


@dataclass(frozen=True)
class Odds:
    extra: tuple[Fraction, ...]  # the chance of 0, 1, 2 and 3 extra cards
    success: Fraction  # the chance that the spare cards cover it
    unseen: int
    matching: int


def tunnel_odds(
    board: Board, offer: Sequence[Card], spare: Sequence[Card] = (), seen: Sequence[Card] = ()
) -> Odds:
    """`spare` is the rest of the hand; `seen` is any other card known not to be in the pile."""
    pile = full_deck(board)
    pile.subtract([*offer, *spare, *seen])
    if short := [card for card, left in pile.items() if left < 0]:
        raise ValueError(f"the deck has only {full_deck(board)[short[0]]} {short[0]} cards")
    pay_with = matching_cards(offer)
    unseen, matching = pile.total(), sum(pile[card] for card in pay_with)
    turned = min(board.tunnel_cards, unseen)
    extra = tuple(
        Fraction(comb(matching, n) * comb(unseen - matching, turned - n), comb(unseen, turned))
        if n <= turned
        else Fraction(0)
        for n in range(board.tunnel_cards + 1)
    )
    affordable = sum(card in pay_with for card in spare)
    return Odds(extra, sum(extra[: affordable + 1], Fraction(0)), unseen, matching)
