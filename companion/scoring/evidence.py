"""What to point at on the map to show that a verdict is right."""

from dataclasses import dataclass

from companion.board import City, Track


@dataclass(frozen=True)
class Evidence:
    tracks: tuple[Track, ...] = ()  # the whole way, with the two kinds below
    borrowed: tuple[Track, ...] = ()
    missing: tuple[Track, ...] = ()
    cities: tuple[City, ...] = ()
    stations: tuple[City, ...] = ()
