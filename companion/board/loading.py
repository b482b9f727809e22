"""Loading a board from its folder under `data/boards`, and checking it."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from companion.board.cards import GRAY, Card
from companion.board.model import Board, City, Ticket, Track, Variant
from companion.board.names import fold
from companion.board.tables import BoardError, Row, read_flag, read_points, read_table, require
from companion.resources import DATA

__all__ = ["BOARDS", "BoardError", "board_ids", "load_board", "read_board"]

BOARDS = DATA / "boards"

Part = TypeVar("Part", City, Track, Ticket)


def board_ids() -> list[str]:
    return sorted(folder.name for folder in BOARDS.iterdir() if folder.is_dir())


def load_board(board_id: str = "europe") -> Board:
    """Return the one shared copy of a board."""
    return _load(board_id)


@cache
def _load(board_id: str) -> Board:
    return read_board(BOARDS / board_id)


def read_board(folder: Path) -> Board:
    """Read a board's folder, or raise `BoardError` with the first fault in it."""
    cities = _by_id(read_table(folder / "cities.csv", _city))
    tracks = _by_id(read_table(folder / "routes.csv", lambda row: _track(row, cities)))
    tickets = read_table(
        folder / "tickets.csv", lambda row: (_ticket(row, cities), row["sets"].split(";"))
    )
    try:
        facts = tomllib.loads((folder / "board.toml").read_text(encoding="utf-8"))
        board = Board(
            id=folder.name,
            cities=cities,
            tracks=tracks,
            variants=_variants(facts.pop("variants"), tickets),
            route_points={int(length): n for length, n in facts.pop("route_points").items()},
            **facts,
        )
    except (OSError, KeyError, TypeError, tomllib.TOMLDecodeError) as error:
        raise BoardError(f"board.toml: {error}") from error
    _check(board)
    return board


def _city(row: Row) -> City:
    (at,) = read_points(f"{row['x']} {row['y']}")
    return City(row["id"], row["name"], tuple(filter(None, row["aliases"].split(";"))), at)


def _ends(row: Row, cities: Mapping[str, City]) -> tuple[City, City]:
    ends = cities[row["a"]], cities[row["b"]]
    require(row["a"] < row["b"], "a must come before b in the alphabet")
    return ends


def _track(row: Row, cities: Mapping[str, City]) -> Track:
    track = Track(
        row["id"],
        *_ends(row, cities),
        length=int(row["length"]),
        color=None if row["color"] == GRAY else Card(row["color"]),
        tunnel=read_flag(row["tunnel"]),
        locomotives=int(row["locomotives"]),
        line=read_points(row["line"]),
    )
    require(track.color is not Card.LOCOMOTIVE, "locomotive is not a track's colour")
    require(0 <= track.locomotives <= track.length, "more locomotives than spaces")
    require(len(track.line) >= 2, "a line needs two points")
    return track


def _ticket(row: Row, cities: Mapping[str, City]) -> Ticket:
    a, b = _ends(row, cities)
    require(int(row["points"]) > 0, "a ticket must be worth points")
    return Ticket(f"{a.id}-{b.id}", a, b, int(row["points"]), read_flag(row["long"]))


def _variants(facts: dict[str, Any], tickets: list[tuple[Ticket, list[str]]]) -> dict[str, Variant]:
    for ticket, sets in tickets:
        require(set(sets) <= set(facts), f"ticket {ticket.id} names an unknown variant")
    return {
        name: Variant(name, tickets=_by_id(t for t, sets in tickets if name in sets), **numbers)
        for name, numbers in facts.items()
    }


def _by_id(parts: Iterable[Part]) -> dict[str, Part]:
    found: dict[str, Part] = {}
    for part in parts:
        require(part.id not in found, f"{part.id} is listed twice")
        found[part.id] = part
    return found


def _check(board: Board) -> None:
    for track in board.tracks.values():
        require(track.length in board.route_points, f"no points for the length of {track.id}")
        double = board.tracks_between(track.a, track.b)
        require(len(double) <= 2, f"{track.name} has more than two tracks")
        require(double[0].length == track.length, f"the tracks of {track.name} differ in length")
    names: Counter[str] = Counter()
    for city in board.cities.values():
        require(bool(board.tracks_at(city)), f"no track reaches {city.name}")
        names.update({fold(name) for name in (city.name, *city.aliases)})
    for name, uses in names.items():
        require(uses == 1, f"two cities answer to {name!r}")
