"""What to point at on the map to show that a verdict is right."""

from dataclasses import dataclass

from companion.board import City, Track
from companion.scoring.longest import Path


@dataclass(frozen=True)
class Evidence:
    tracks: tuple[Track, ...] = ()  # the whole way, with the two kinds below
    borrowed: tuple[Track, ...] = ()
    missing: tuple[Track, ...] = ()
    cities: tuple[City, ...] = ()
    stations: tuple[City, ...] = ()

    @classmethod
    def of(cls, path: Path) -> "Evidence":
        return cls(path.tracks, cities=path.cities[:1] + path.cities[-1:])
