"""What is printed: cities, tracks and where each car lies, tickets, cards and variants."""

from companion.board.colors import Card, Color
from companion.board.loading import BoardError, featured_board, load_board
from companion.board.model import (
    BASE_VARIANT,
    Board,
    Bonus,
    Box,
    Category,
    City,
    CountryTicket,
    Measure,
    Point,
    Ticket,
    TieBreak,
    Track,
    Variant,
)

__all__ = [
    "BASE_VARIANT",
    "Board",
    "BoardError",
    "Bonus",
    "Box",
    "Card",
    "Category",
    "City",
    "Color",
    "CountryTicket",
    "Measure",
    "Point",
    "Ticket",
    "TieBreak",
    "Track",
    "Variant",
    "featured_board",
    "load_board",
]
