"""Loading a board from its folder under `data/boards`, and checking it."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from companion.board.colors import GRAY, Card, Color
from companion.board.model import (
    BASE_VARIANT,
    Board,
    Bonus,
    Box,
    City,
    CountryTicket,
    Goal,
    Measure,
    Ticket,
    TieBreak,
    Track,
    Variant,
)
from companion.board.names import fold
from companion.board.tables import BoardError, Row, read_flag, read_points, read_table, require
from companion.resources import DATA

__all__ = ["BOARDS", "BoardError", "board_ids", "featured_board", "load_board", "read_board"]

BOARDS = DATA / "boards"

Part = TypeVar("Part", City, Track, Ticket)
Size = tuple[float, float]

_KINDS_OF_TRACK = ("plain", "tunnel", "ferry")


def board_ids() -> list[str]:
    return sorted(folder.name for folder in BOARDS.iterdir() if folder.is_dir())


@cache
def load_board(board_id: str, /) -> Board:
    """Return the one shared copy of a board."""
    return read_board(BOARDS / board_id)


def featured_board() -> Board:
    """Return the board that the entry points offer for new games and lessons."""
    return load_board((BOARDS / "featured.txt").read_text(encoding="utf-8").strip())


def read_board(folder: Path) -> Board:
    """Read a board's folder, or raise `BoardError` with the first fault in it."""
    try:
        board = _board(folder, tomllib.loads((folder / "board.toml").read_text(encoding="utf-8")))
    except BoardError:
        raise
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise BoardError(f"board.toml: {error}") from error
    _check(board)
    return board


def _board(folder: Path, facts: dict[str, Any]) -> Board:
    size = tuple(facts.pop("size"))
    cities = _by_id(read_table(folder / "cities.csv", lambda row: _city(row, size)))
    printed = read_table(folder / "routes.csv", lambda row: _track(row, cities, size))
    paying = facts.pop("locomotives_pay_for", _KINDS_OF_TRACK), facts.pop("stand_ins", {})
    tracks = _by_id(_with_ways_to_pay(track, *paying) for track in printed)
    tickets = read_table(
        folder / "tickets.csv", lambda row: (_ticket(row, cities), row["sets"].split(";"))
    )
    if (abroad := folder / "country_tickets.csv").exists():
        tickets += ((t, list(facts["variants"])) for t in _country_tickets(abroad, cities))
    bonuses = {
        bonus_id: Bonus(bonus_id, **{**bonus, "won_by": Measure(bonus["won_by"])})
        for bonus_id, bonus in facts.pop("bonuses", {}).items()
    }
    defaults = facts.pop("variant_defaults")
    variants = {name: defaults | changes for name, changes in facts.pop("variants").items()}
    return Board(
        id=folder.name,
        folder=folder,
        size=size,
        focus=tuple(facts.pop("focus")),
        cities=cities,
        tracks=tracks,
        variants=_variants(variants, tickets, bonuses),
        bonuses=bonuses,
        boxes={name: Box(name, **box) for name, box in facts.pop("boxes", {}).items()},
        player_colors=tuple(map(Color, facts.pop("player_colors"))),
        card_colors=tuple(map(Card, facts.pop("card_colors"))),
        tie_breaks=tuple(map(TieBreak, facts.pop("tie_breaks"))),
        route_points={int(length): n for length, n in facts.pop("route_points").items()},
        **facts,
    )


def _city(row: Row, size: Size) -> City:
    (at,) = read_points(f"{row['x']} {row['y']}", size)
    aliases = tuple(filter(None, row["aliases"].split(";")))
    return City(row["id"], row["name"], aliases, at, row.get("country", ""))


def _ends(row: Row, cities: Mapping[str, City]) -> tuple[City, City]:
    ends = cities[row["a"]], cities[row["b"]]
    require(row["a"] < row["b"], "a must come before b in the alphabet")
    return ends


def _track(row: Row, cities: Mapping[str, City], size: Size) -> Track:
    track = Track(
        row["id"],
        *_ends(row, cities),
        length=int(row["length"]),
        color=None if row["color"] == GRAY else Card(row["color"]),
        tunnel=read_flag(row["tunnel"]),
        locomotives=int(row["locomotives"]),
        line=read_points(row["line"], size),
    )
    require(track.color is not Card.LOCOMOTIVE, "locomotive is not a track's colour")
    require(0 <= track.locomotives <= track.length, "more locomotives than spaces")
    require(len(track.line) >= 2, "a line needs two points")
    return track


def _with_ways_to_pay(track: Track, wild_on: Sequence[str], stand_ins: Mapping[str, int]) -> Track:
    kind = "tunnel" if track.tunnel else "ferry" if track.locomotives else "plain"
    stand_in = stand_ins.get(track.id) or stand_ins.get(kind, 0)
    return replace(track, wild=kind in wild_on, stand_in=stand_in)


def _country_tickets(path: Path, cities: Mapping[str, City]) -> Iterator[CountryTicket]:
    """The rows that share `a` make one card."""

    def places(name: str) -> tuple[City, ...]:
        return tuple(city for city in cities.values() if city.country == name) or (cities[name],)

    def read(row: Row) -> tuple[tuple[str, int], Goal]:
        return (row["a"], int(row["copies"])), Goal(places(row["b"]), int(row["points"]))

    for (start, copies), rows in groupby(read_table(path, read), lambda row: row[0]):
        goals = tuple(sorted((goal for _card, goal in rows), key=lambda goal: goal.points))
        ends, least = (places(start)[0], goals[0].cities[0]), goals[0].points
        for copy in range(1, copies + 1):
            ticket_id = f"{start}-country-{copy}"
            yield CountryTicket(ticket_id, *ends, least, False, copies, places(start), goals)


def _ticket(row: Row, cities: Mapping[str, City]) -> Ticket:
    a, b = _ends(row, cities)
    require(int(row["points"]) > 0, "a ticket must be worth points")
    return Ticket(f"{a.id}-{b.id}", a, b, int(row["points"]), read_flag(row["long"]))


def _variants(
    facts: dict[str, Any], tickets: list[tuple[Ticket, list[str]]], bonuses: Mapping[str, Bonus]
) -> dict[str, Variant]:
    for ticket, sets in tickets:
        require(set(sets) <= set(facts), f"ticket {ticket.id} names an unknown variant")
    return {
        name: Variant(
            name,
            tickets=_by_id(ticket for ticket, sets in tickets if name in sets),
            bonuses=tuple(bonuses[bonus] for bonus in variant.pop("bonuses", ())),
            **variant,
        )
        for name, variant in facts.items()
    }


def _by_id(parts: Iterable[Part]) -> dict[str, Part]:
    found: dict[str, Part] = {}
    for part in parts:
        require(part.id not in found, f"{part.id} is listed twice")
        found[part.id] = part
    return found


def _check(board: Board) -> None:
    require(BASE_VARIANT in board.variants, f"there is no variant {BASE_VARIANT!r}")
    require(len(board.player_colors) >= board.max_players, "there are too few player colours")
    require(bool(board.tunnel_cards) or not board.tunnels, "tunnels need tunnel_cards")
    for track in board.tracks.values():
        require(track.color in (None, *board.card_colors), f"no card can pay for {track.id}")
        require(track.length in board.route_points, f"no points for the length of {track.id}")
        double = board.tracks_between(track.a, track.b)
        require(len(double) <= 2, f"{track.name} has more than two tracks")
    names: Counter[str] = Counter()
    for city in board.cities.values():
        require(bool(board.tracks_at(city)), f"no track reaches {city.name}")
        if city.country:
            require(len(board.tracks_at(city)) == 1, f"{city.id} is no dead end")
        if board.namesakes(city)[0] is city:
            names.update({fold(name) for name in (city.name, *city.aliases)})
    for name, uses in names.items():
        require(uses == 1, f"two cities answer to {name!r}")
