"""The parts of a board. Each is loaded once, so they compare by identity."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from companion.board.cards import GRAY, Card

Point = tuple[float, float]
"""A place on the board, as fractions of its width and height from the top left."""


@dataclass(frozen=True, eq=False)
class City:
    id: str
    name: str = field(repr=False)
    aliases: tuple[str, ...] = field(repr=False)
    at: Point = field(repr=False)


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

    @property
    def color_name(self) -> str:
        return self.color.value if self.color else GRAY


@dataclass(frozen=True, eq=False, repr=False)
class Ticket(Link):
    points: int
    long: bool


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    id: str
    name: str
    dealt_long_tickets: int
    dealt_tickets: int
    min_tickets: int
    max_long_tickets: int
    drawn_tickets: int
    drawn_tickets_kept: int
    tickets: Mapping[str, Ticket]

    def ticket_between(self, a: City, b: City) -> Ticket | None:
        return self.tickets.get(f"{a.id}-{b.id}") or self.tickets.get(f"{b.id}-{a.id}")


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    id: str
    name: str
    cities: Mapping[str, City]
    tracks: Mapping[str, Track]
    variants: Mapping[str, Variant]
    unconfirmed_tickets: Sequence[str]
    route_points: Mapping[int, int]
    min_players: int
    max_players: int
    trains: int
    stations: int
    unbuilt_station_points: int
    longest_path_points: int
    players_for_doubles: int
    last_round_trains: int
    tunnel_cards: int
    cards_per_color: int
    locomotive_cards: int
    starting_cards: int
    face_up_cards: int
    cards_per_draw: int
    row_locomotives: int

    def points(self, track: Track) -> int:
        return self.route_points[track.length]

    def tracks_at(self, city: City) -> tuple[Track, ...]:
        return self._tracks_by_city[city]

    def tracks_between(self, a: City, b: City) -> tuple[Track, ...]:
        return tuple(track for track in self.tracks_at(a) if track.other(a) is b)

    def twin(self, track: Track) -> Track | None:
        """Return the other track of a double route."""
        return self._twins.get(track)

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
