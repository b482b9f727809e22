"""What the reader reports. It needs no numpy, and names things by id, so it can be stored.

A spot is where a player's piece can be: a track or a city.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from companion.board import Board, City, Color, Point

MAX_BYTES = 50_000_000
MAX_PIXELS = 80_000_000
MAX_JPEG_PIXELS = 210_000_000  # it is decoded at a smaller size
MAX_WEBP_PIXELS = 25_000_000  # and for AVIF: their decoders hold several whole copies
SIDE = 1600
HAND_SIDE = 2400  # a ticket's names are smaller than a train
"""A photo is shrunk until its longer side has this many pixels. `picker.js` repeats all five."""

KNOWN_COLORS = (Color.RED, Color.BLUE, Color.GREEN, Color.YELLOW, Color.BLACK)
"""The reader has seen real trains of these. Any other colour that it reports is a guess."""

SPARE_TRAINS = 3  # of each colour, in the box
MANY_DOUBTS = 10  # past this, another photo is quicker than the questions


class Flaw(StrEnum):
    NOT_A_PICTURE = "not-a-picture"
    TOO_MANY_BYTES = "too-many-bytes"
    TOO_MANY_PIXELS = "too-many-pixels"
    SCRAMBLED = "scrambled"
    INTERRUPTED = "interrupted"
    NO_COLOR = "no-color"
    NO_BOARD = "no-board"
    NO_TICKETS = "no-tickets"
    SMALL_PRINT = "small-print"
    NOT_THAT_PART = "not-that-part"
    CUT_OFF = "cut-off"
    TOO_SMALL = "too-small"
    BLURRED = "blurred"
    GLARE = "glare"
    COVERED = "covered"
    SLANTED = "slanted"
    UNCLEAR = "unclear"


class Unreadable(ValueError):
    def __init__(self, flaw: Flaw) -> None:
        super().__init__(flaw)
        self.flaw = flaw


Choice = tuple[Color | None, ...]


@dataclass(frozen=True)
class Doubt:
    """A route's tracks, a city, or the two cities that a station stands between."""

    spots: tuple[str, ...]
    choices: tuple[Choice, ...]  # the spots' likely owners; the first is what was read
    lead: float = 0  # of the first choice over the second, as a log of odds
    unseen: bool = False

    @property
    def only_where(self) -> bool:
        """Whether every choice gives each player as many stations, and so the same points."""
        return not self.unseen and all(Counter(c) == Counter(self.choices[0]) for c in self.choices)

    def places(self, board: Board) -> list[tuple[City, ...]]:
        """Return the route's two cities, or else each city alone."""
        spots = map(board.spot, self.spots)
        return list(dict.fromkeys((s,) if isinstance(s, City) else (s.a, s.b) for s in spots))


@dataclass(frozen=True)
class Findings:
    board: str
    owners: Mapping[str, Color]  # by spot
    doubts: tuple[Doubt, ...] = ()  # the least certain first
    slight_doubts: tuple[Doubt, ...] = ()  # worth asking only if a ticket or a bonus turns on one
    likely_cities: Mapping[Color, tuple[str, ...]] = field(default_factory=dict)  # for a station
    stands: Mapping[str, Point] = field(default_factory=dict)  # where a city's station shows
    flaw: Flaw = Flaw.UNCLEAR  # what most of the doubts are owed to
