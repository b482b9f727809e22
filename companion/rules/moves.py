"""What a player can do in a `Match`. A turn is one or two of these."""

from dataclasses import dataclass

from companion.board import Card, City, Ticket, Track


@dataclass(frozen=True)
class KeepTickets:
    tickets: tuple[Ticket, ...]


@dataclass(frozen=True)
class DrawTickets:
    pass


@dataclass(frozen=True)
class TakeCard:
    place: int  # in the row, from 0


@dataclass(frozen=True)
class DrawBlind:
    pass


@dataclass(frozen=True)
class Buy:
    """Claim a route, make the offer for a tunnel, or build a station."""

    spot: Track | City
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class PayExtra:
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class TurnBack:
    pass


@dataclass(frozen=True)
class Pass:
    """Legal only when nothing else is."""


Move = KeepTickets | DrawTickets | TakeCard | DrawBlind | Buy | PayExtra | TurnBack | Pass
