"""What is printed: cities, tracks, tickets, cards and variants."""

from companion.board.cards import Card
from companion.board.loading import BoardError, load_board
from companion.board.model import Board, City, Point, Ticket, Track, Variant

__all__ = [
    "Board",
    "BoardError",
    "Card",
    "City",
    "Point",
    "Ticket",
    "Track",
    "Variant",
    "load_board",
]
