"""A rival's own cards, as the log keeps them after each of its turns."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.board import Board, Card


@dataclass(frozen=True)
class Piles:
    """The fields are a stored format. A card is one digit: its place among the board's kinds."""

    hand: str
    row: str
    pile: str
    discards: str
    shuffles: int
    tickets: tuple[int, ...]  # its pile, as places in the variant's list

    @classmethod
    def of(
        cls, board: Board, cards: Iterable[Iterable[Card]], shuffles: int, tickets: tuple[int, ...]
    ) -> "Piles":
        hand, row, pile, discards = ("".join(str(board.cards.index(c)) for c in cs) for cs in cards)
        return cls(hand, row, pile, discards, shuffles, tickets)

    def cards(self, board: Board) -> list[tuple[Card, ...]]:
        parts = self.hand, self.row, self.pile, self.discards
        return [tuple(board.cards[int(digit)] for digit in part) for part in parts]

    def are_whole(self, board: Board) -> bool:
        """Tell whether these are exactly the cards in the box, and no ticket comes twice."""
        *colors, locomotive = map(str, range(len(board.cards)))
        deck = "".join(colors) * board.cards_per_color + locomotive * board.locomotive_cards
        most = max(len(variant.tickets) for variant in board.variants.values())
        tickets = sorted(self.tickets) == sorted({*self.tickets} & {*range(most)})
        return tickets and sorted(self.hand + self.row + self.pile + self.discards) == sorted(deck)
