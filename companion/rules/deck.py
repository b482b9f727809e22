"""The train cards and tickets: drawing them, and turning cards for a tunnel."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.board import Board, Card, Variant
from companion.board.cards import COLORS
from companion.rules.rule import Refusal, Rule


def full_deck(board: Board) -> Counter[Card]:
    return Counter([*COLORS] * board.cards_per_color + [Card.LOCOMOTIVE] * board.locomotive_cards)


@dataclass(frozen=True)
class Pick:
    card: Card
    face_up: bool

    @property
    def is_open_locomotive(self) -> bool:
        return self.face_up and self.card is Card.LOCOMOTIVE


def check_pick(board: Board, earlier: Sequence[Pick], pick: Pick) -> None:
    """Raise a `Refusal` unless the pick may follow the earlier ones of the same turn."""
    if any(taken.is_open_locomotive for taken in earlier):
        raise Refusal(Rule.FACE_UP_LOCOMOTIVE, "A face-up locomotive ends the turn.")
    if len(earlier) >= board.cards_per_draw:
        raise Refusal(Rule.DRAW_CARDS, f"A turn draws {board.cards_per_draw} cards, no more.")
    if earlier and pick.is_open_locomotive:
        raise Refusal(Rule.FACE_UP_LOCOMOTIVE, "A face-up locomotive can only be the first pick.")


def row_is_replaced(board: Board, row: Sequence[Card]) -> bool:
    return row.count(Card.LOCOMOTIVE) >= board.row_locomotives


def check_kept(variant: Variant, kept: int, opening: bool) -> None:
    """Raise a `Refusal` if too few tickets are kept from a deal or a draw."""
    least = variant.min_tickets if opening else variant.drawn_tickets_kept
    if kept < least:
        rule = Rule.OPENING_TICKETS if opening else Rule.DRAW_TICKETS
        raise Refusal(rule, f"At least {least} must be kept.")


def turn_for_tunnel(
    board: Board, pile: Sequence[Card], discards: Sequence[Card], rng: random.Random
) -> list[Card]:
    """Turn cards from the pile, going on into the shuffled discards if it runs out."""
    return [*pile, *rng.sample(list(discards), len(discards))][: board.tunnel_cards]
