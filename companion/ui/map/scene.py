"""What is on the map at one moment."""

from dataclasses import dataclass, field

from companion.board import City, Color, Track
from companion.rules.game import Game, Player
from companion.scoring.evidence import Evidence


@dataclass(frozen=True)
class Trains:
    track: Track
    color: Color
    dimmed: bool = False


@dataclass(frozen=True)
class Station:
    city: City
    color: Color
    place: int = 0  # above 0 only where a shared city was counted anyway
    dimmed: bool = False


@dataclass(frozen=True)
class Closed:
    track: Track


@dataclass(frozen=True)
class Glow:
    track: Track
    borrowed: bool = False


@dataclass(frozen=True)
class Traced:
    """Some cars of a track, lit as a line is traced along it."""

    track: Track
    color: Color
    cars: range


@dataclass(frozen=True)
class Printed:
    """An empty track at full strength, while the rest are faded."""

    track: Track


@dataclass(frozen=True)
class Gap:
    """A route that a ticket lacks, in its own colour."""

    track: Track
    for_good: bool = True  # it can no longer be claimed


@dataclass(frozen=True)
class Heat:
    track: Track
    share: float  # of the claims on the most claimed route


@dataclass(frozen=True)
class Ring:
    city: City


@dataclass(frozen=True)
class Asked:
    """An outline that leaves what is inside it to be seen."""

    spot: Track | City
    bold: bool = False  # for a map that is zoomed out


@dataclass(frozen=True)
class Tag:
    """Whose a piece in a photo was read to be. It is small, so that the piece can be seen."""

    spot: Track | City
    color: Color


Piece = Trains | Station | Closed | Glow | Traced | Printed | Gap | Heat | Ring | Asked | Tag


@dataclass(frozen=True)
class Scene:
    below_cities: tuple[Piece, ...]
    above_cities: tuple[Piece, ...]
    photo: bytes = field(default=b"", repr=False)  # a picture file, in place of the drawn board


def scene_of(
    game: Game,
    only: Player | None = None,
    evidence: Evidence | None = None,
    rings: tuple[City, ...] = (),
    spotlight: tuple[Track, ...] = (),
    circled: City | None = None,
) -> Scene:
    """Lay out a game's pieces, in drawing order: all of them, or one player's alone."""
    players = [only] if only else game.players
    lit = evidence or Evidence()
    bright = {*lit.tracks, *lit.borrowed}
    trains = [
        Trains(track, player.color, dimmed=bool(evidence) and track not in bright)
        for player in players
        for track in player.routes
    ]
    in_gaps = [piece for piece in trains if piece.track in lit.missing]
    trains = [piece for piece in trains if piece not in in_gaps]
    closed = [] if only else [Closed(t) for t in game.board.tracks.values() if game.is_closed(t)]
    below: list[Piece] = [*closed, *(piece for piece in trains if piece.dimmed)]
    below += (Glow(track, borrowed=True) for track in lit.borrowed)
    below += (Glow(track) for track in lit.tracks if track not in (*lit.borrowed, *lit.missing))
    below += map(Glow, spotlight)
    below += (Printed(track) for track in spotlight if track not in game.owners)
    below += (piece for piece in trains if not piece.dimmed)
    below += (Gap(track, for_good=not game.in_play) for track in lit.missing)
    below += in_gaps  # a gap must not hide whose trains took it

    above: list[Piece] = [Ring(city) for city in dict.fromkeys((*lit.cities, *rings))]
    above += [Asked(circled)] if circled else []
    above += (
        Station(
            city,
            player.color,
            game.builders(city).index(player),
            bool(evidence) and city not in lit.stations,
        )
        for player in players
        for city in player.stations
    )
    return Scene(tuple(dict.fromkeys(below)), tuple(above))
