"""The train cards and tickets: drawing them, and turning cards for a tunnel."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.board import Board, Card, Variant
from companion.rules import refusals


def full_deck(board: Board) -> Counter[Card]:
    colored = board.card_colors * board.cards_per_color
    return Counter(colored + (Card.LOCOMOTIVE,) * board.locomotive_cards)


@dataclass(frozen=True)
class Pick:
    card: Card
    face_up: bool

    @property
    def is_face_up_locomotive(self) -> bool:
        return self.face_up and self.card is Card.LOCOMOTIVE


def check_pick(board: Board, earlier: Sequence[Pick], pick: Pick) -> None:
    """Raise a `Refusal` unless the pick may follow the earlier ones of the same turn."""
    whole_turn = board.face_up_locomotive_ends_turn
    if whole_turn and any(taken.is_face_up_locomotive for taken in earlier):
        raise refusals.LocomotiveEndedTurn
    if len(earlier) >= board.cards_per_draw:
        raise refusals.TooManyCardsDrawn(board.cards_per_draw)
    if whole_turn and earlier and pick.is_face_up_locomotive:
        raise refusals.LocomotiveNotFirst


def row_is_replaced(board: Board, row: Sequence[Card]) -> bool:
    return 0 < board.row_locomotives <= row.count(Card.LOCOMOTIVE)


def check_kept(variant: Variant, kept: int, opening: bool) -> None:
    """Raise a `Refusal` if too few tickets are kept from a deal or a draw."""
    least = variant.least_kept(opening)
    if kept < least:
        raise refusals.TooFewTicketsKept(least, opening)


def turn_for_tunnel(
    board: Board, pile: Sequence[Card], discards: Sequence[Card], rng: random.Random
) -> list[Card]:
    """Turn cards from the pile, going on into the shuffled discards if it runs out."""
    return [*pile, *rng.sample(list(discards), len(discards))][: board.tunnel_cards]
