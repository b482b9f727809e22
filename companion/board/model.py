"""The parts of a board. Each is loaded once, so they compare by identity."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from companion.board.colors import GRAY, Card, Color

Point = tuple[float, float]
"""A place on the board, in map units from its top left corner."""

BASE_VARIANT = "base"
"""The id of the variant that is in the box. Every board has one."""

UNLISTED = "+"
"""Joins the two cities and the value in the id of a ticket that no variant lists."""


class Measure(StrEnum):
    """What a player needs the most of to win a bonus."""

    LONGEST_PATH = "longest-path"
    COMPLETED_TICKETS = "completed-tickets"
    UNUSED_DEPOTS = "unused-depots"


class TieBreak(StrEnum):
    """The values are the words of the JSON result."""

    TICKETS = "tickets"  # the most completed
    STATIONS = "stations"  # the fewest built
    EXPRESS = "express"  # holding the bonus for the longest path
    LONGEST_PATH = "longest-path"  # the longer one, where it earns no bonus
    SHARED = "shared"  # nothing separates the players


class Category(Enum):
    """A source of points."""

    ROUTES = auto()
    TICKETS = auto()
    STATIONS = auto()
    BONUSES = auto()


@dataclass(frozen=True, eq=False)
class Bonus:
    id: str
    name: str
    short_name: str
    won_by: Measure
    points: int


@dataclass(frozen=True, eq=False)
class City:
    id: str
    name: str = field(repr=False)
    aliases: tuple[str, ...] = field(repr=False)
    at: Point = field(repr=False)
    country: str = field(default="", repr=False)  # only for a border point, which is a dead end


@dataclass(frozen=True, eq=False)
class Link:
    """Something printed between two cities."""

    id: str
    a: City = field(repr=False)
    b: City = field(repr=False)

    @property
    def name(self) -> str:
        return f"{self.a.name}–{self.b.name}"

    def other(self, end: City) -> City:
        return self.b if end is self.a else self.a


@dataclass(frozen=True, eq=False, repr=False)
class Track(Link):
    """One line of spaces. A double route is two tracks."""

    length: int
    color: Card | None  # None on a gray track, which takes any one colour
    tunnel: bool
    locomotives: int
    line: tuple[Point, ...]
    wild: bool = True  # locomotives can pay for it
    stand_in: int = 0  # this many cards of any kind can replace one; 0 if none can

    @property
    def color_id(self) -> str:
        """The colour as files spell it."""
        return self.color.value if self.color else GRAY


class Goal(NamedTuple):
    """Reaching any of these cities from a ticket's start is worth so much."""

    cities: tuple[City, ...]
    points: int


@dataclass(frozen=True, eq=False, repr=False)
class Ticket(Link):
    points: int
    long: bool
    copies: int = 1  # each is a ticket of its own, under the same name

    @property
    def starts(self) -> tuple[City, ...]:
        return (self.a,)

    @property
    def goals(self) -> tuple[Goal, ...]:
        """From the least valuable to the most."""
        return (Goal((self.b,), self.points),)

    @property
    def cities(self) -> tuple[City, ...]:
        return (*self.starts, *(city for goal in self.goals for city in goal.cities))

    @property
    def ends(self) -> tuple[str, str]:
        """The two lines of its name."""
        return self.a.name, self.b.name

    @property
    def name(self) -> str:
        return "–".join(self.ends)

    @property
    def is_listed(self) -> bool:
        return UNLISTED not in self.id


@dataclass(frozen=True, eq=False, repr=False)
class CountryTicket(Ticket):
    """It scores the best country reached. `b` and `points` are of the least, which it can lose."""

    origin: tuple[City, ...] = ()
    countries: tuple[Goal, ...] = ()

    @property
    def starts(self) -> tuple[City, ...]:
        return self.origin

    @property
    def goals(self) -> tuple[Goal, ...]:
        return self.countries

    @property
    def ends(self) -> tuple[str, str]:
        return self.a.name, "/".join(sorted(goal.cities[0].name[0] for goal in self.goals))


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    id: str
    name: str
    dealt_tickets: int
    min_tickets: int
    drawn_tickets: int
    drawn_tickets_kept: int
    tickets: Mapping[str, Ticket]
    bonuses: tuple[Bonus, ...]
    dealt_long_tickets: int = 0
    max_long_tickets: int = 0
    # Whether refused tickets go back in the box, and not under the pile.
    boxes_opening_tickets: bool = False
    boxes_drawn_tickets: bool = False

    def least_kept(self, opening: bool) -> int:
        """Return how many tickets must be kept of the opening deal, or of a later draw."""
        return self.min_tickets if opening else self.drawn_tickets_kept

    def bonus_for(self, measure: Measure) -> Bonus | None:
        return next((bonus for bonus in self.bonuses if bonus.won_by is measure), None)

    def ticket_between(self, a: City, b: City) -> Ticket | None:
        return self.tickets.get(f"{a.id}-{b.id}") or self.tickets.get(f"{b.id}-{a.id}")


@dataclass(frozen=True, eq=False)
class Box:
    """A printing of the game, where printings can give different results."""

    id: str
    name: str
    text: str  # how to tell it from the others
    stations_break_ties: bool = True
    ticket_points: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    id: str
    name: str
    folder: Path
    size: tuple[float, float]
    focus: Point  # where a map that cannot show the whole board opens
    cities: Mapping[str, City]
    tracks: Mapping[str, Track]
    variants: Mapping[str, Variant]
    player_colors: tuple[Color, ...]
    card_colors: tuple[Card, ...]
    tie_breaks: tuple[TieBreak, ...]  # in the order that they apply
    route_points: Mapping[int, int]
    min_players: int
    max_players: int
    trains: int
    players_for_doubles: int
    last_round_trains: int
    cards_per_color: int
    locomotive_cards: int
    starting_cards: int
    face_up_cards: int
    cards_per_draw: int
    bonuses: Mapping[str, Bonus]
    row_locomotives: int = 0  # this many replace the face-up row; 0 if none do
    face_up_locomotive_ends_turn: bool = True
    depots: int = 0
    photos_tested: bool = True  # the reader was measured on photos of the real board
    stations: int = 0
    unbuilt_station_points: int = 0
    tunnel_cards: int = 0
    boxes: Mapping[str, Box] = field(default_factory=dict)
    variants_hint: str = ""  # shown where the set-up guide offers the variants
    bgg_id: int | None = None  # the game's number at BoardGameGeek

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every kind of train card."""
        return (*self.card_colors, Card.LOCOMOTIVE)

    @cached_property
    def all_colors(self) -> tuple[Color, ...]:
        """Every colour that a player can have, those in the box first."""
        return tuple(dict.fromkeys((*self.player_colors, *Color)))

    @cached_property
    def tunnels(self) -> tuple[Track, ...]:
        return tuple(track for track in self.tracks.values() if track.tunnel)

    @cached_property
    def learn_folder(self) -> Path | None:
        """Where the board's lessons and rule cards are, if it has any."""
        return self.folder / "learn" if (self.folder / "learn").is_dir() else None

    @cached_property
    def example(self) -> Path | None:
        """The game file of the board's example game, if it has one."""
        path = self.folder / "example-game.json"
        return path if path.is_file() else None

    def categories(self, variant: Variant) -> tuple[Category, ...]:
        """Return the sources of points in a variant, in the order that they are counted."""
        absent = {Category.STATIONS: not self.stations, Category.BONUSES: not variant.bonuses}
        return tuple(category for category in Category if not absent.get(category))

    def points(self, track: Track) -> int:
        return self.route_points[track.length]

    def spot(self, spot_id: str) -> Track | City:
        """Return the track or the city with this id, or raise `KeyError`."""
        return self.tracks.get(spot_id) or self.cities[spot_id]

    def tracks_at(self, city: City) -> tuple[Track, ...]:
        return self._tracks_by_city[city]

    def tracks_between(self, a: City, b: City) -> tuple[Track, ...]:
        return tuple(track for track in self.tracks_at(a) if track.other(a) is b)

    def twin(self, track: Track) -> Track | None:
        """Return the other track of a double route."""
        return self._twins.get(track)

    def equal_twin(self, track: Track) -> Track | None:
        """Return the other track, if it makes no difference to the score which one is held."""
        twin = self.twin(track)
        return twin if twin and twin.length == track.length else None

    def namesakes(self, city: City) -> tuple[City, ...]:
        """Return all the border points of a country, or else just the city."""
        if not city.country:
            return (city,)
        return tuple(other for other in self.cities.values() if other.country == city.country)

    @cached_property
    def _tracks_by_city(self) -> dict[City, tuple[Track, ...]]:
        return {
            city: tuple(track for track in self.tracks.values() if city in (track.a, track.b))
            for city in self.cities.values()
        }

    @cached_property
    def _twins(self) -> dict[Track, Track]:
        return {
            track: twin
            for track in self.tracks.values()
            for twin in self.tracks_between(track.a, track.b)
            if twin is not track
        }
