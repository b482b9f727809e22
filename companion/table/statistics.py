"""What a group's finished games add up to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import attrgetter
from statistics import fmean

from companion.board import Track, load_board
from companion.rules.game import Color
from companion.table.people import Names, name_key
from companion.table.store import Outcome
from companion.table.summary import Seat

MOST_PEOPLE = 8
RECENT_GAMES = 20


@dataclass(frozen=True)
class Career:
    name: str
    color: Color
    games: int
    wins: int
    recent_totals: tuple[int, ...]  # oldest first
    sources: Mapping[str, float]  # the mean points from each
    tickets: int
    tickets_completed: int


@dataclass(frozen=True)
class Rivalry:
    first: Career
    second: Career
    ahead: int  # the games in which the first finished ahead
    behind: int


@dataclass(frozen=True)
class Best:
    title: str
    name: str
    value: int
    date: str


@dataclass(frozen=True)
class Statistics:
    games: int
    careers: tuple[Career, ...]  # of those who have played most
    rivalries: tuple[Rivalry, ...]
    records: tuple[Best, ...]
    routes: tuple[tuple[Track, int], ...]  # the most claimed first; a double counts as one route


_RECORDS = {
    "Highest score": "total",
    "Longest path": "longest_path",
    "Most ticket points": "ticket_points",
    "Most tickets completed": "tickets_completed",
}


def statistics(outcomes: Sequence[Outcome], names: Names) -> Statistics:
    """Sum up finished games, given oldest first."""
    shown = {seat.name: "" for outcome in outcomes for seat in outcome.seats}
    shown = {typed: names.of(typed) for typed in shown}
    person = {typed: name_key(name) for typed, name in shown.items()}
    played: dict[str, list[Seat]] = {}
    for outcome in outcomes:
        for seat in outcome.seats:
            played.setdefault(person[seat.name], []).append(seat)
    regulars = sorted(played, key=lambda key: -len(played[key]))[:MOST_PEOPLE]
    careers = {key: _career(shown[played[key][-1].name], played[key]) for key in regulars}

    places = ([(seat.rank, person[seat.name]) for seat in outcome.seats] for outcome in outcomes)
    ahead = Counter(
        (a, b)
        for game in places
        for (high, a), (low, b) in combinations(sorted(game), 2)
        if high < low
    )
    rivalries = [
        Rivalry(careers[a], careers[b], ahead[a, b], ahead[b, a])
        for a, b in combinations(careers, 2)
        if ahead[a, b] or ahead[b, a]
    ]
    rivalries.sort(key=lambda rivalry: -rivalry.ahead - rivalry.behind)
    return Statistics(
        len(outcomes),
        tuple(sorted(careers.values(), key=lambda career: -career.wins)),
        tuple(rivalries),
        _records(outcomes, shown) if outcomes else (),
        _routes(outcomes),
    )


def _career(name: str, seats: list[Seat]) -> Career:
    column = dict(zip(Seat._fields, zip(*seats, strict=True), strict=True))
    sources = {
        "Routes": "route_points",
        "Tickets": "ticket_points",
        "Stations": "station_points",
        "Express": "bonus_points",
    }
    return Career(
        name,
        Color(Counter(column["color"]).most_common(1)[0][0]),
        len(seats),
        column["rank"].count(1),
        column["total"][-RECENT_GAMES:],
        {source: fmean(column[field]) for source, field in sources.items()},
        sum(column["tickets"]),
        sum(column["tickets_completed"]),
    )


def _records(outcomes: Sequence[Outcome], shown: Mapping[str, str]) -> tuple[Best, ...]:
    seats = [seat for outcome in outcomes for seat in outcome.seats]
    dates = [outcome.started for outcome in outcomes for _ in outcome.seats]
    records = []
    for title, field in _RECORDS.items():
        values = list(map(attrgetter(field), seats))
        first = values.index(max(values))
        records.append(Best(title, shown[seats[first].name], values[first], dates[first]))
    return tuple(records)


def _routes(outcomes: Sequence[Outcome]) -> tuple[tuple[Track, int], ...]:
    board, claims = load_board(), Counter[Track]()
    for track_id, times in Counter(
        " ".join(outcome.routes for outcome in outcomes).split()
    ).items():
        track = board.tracks[track_id]
        claims[board.tracks_between(track.a, track.b)[0]] += times
    return tuple(claims.most_common())
