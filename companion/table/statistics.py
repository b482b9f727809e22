"""What a group's finished games add up to."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations

from companion.board import Track, load_board
from companion.rules.game import Color
from companion.table.people import Names, Person, name_key, people_in
from companion.table.store import Store
from companion.table.tally import Key, Sum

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
    date: datetime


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
_SOURCES = {
    "Routes": "route_points",
    "Tickets": "ticket_points",
    "Stations": "station_points",
    "Express": "bonus_points",
}


async def statistics(store: Store) -> Statistics:
    """Sum up the finished games. The work grows with the people, not with the games."""
    names = Names(await store.names())
    seats = await store.sums(Sum.FINISHED)
    regulars = {name_key(p.name): p for p in people_in(seats, names)[:MOST_PEOPLE]}
    typed = {key.subject for key in seats if names.person(key.subject) in regulars}
    theirs = Counter[Key]()
    for (kind, name, detail), amount in (await store.sums(Sum.FIGURE, Sum.AHEAD, of=typed)).items():
        other = names.person(detail) if kind is Sum.AHEAD else detail
        theirs[Key(kind, names.person(name), other)] += amount

    totals = await store.recent_totals([names.keys_of(key) for key in regulars], RECENT_GAMES)
    careers = {
        key: _career(person, recent, theirs)
        for (key, person), recent in zip(regulars.items(), totals, strict=True)
    }
    holders = zip(_RECORDS.items(), await store.records(list(_RECORDS.values())), strict=False)
    overall = await store.sums(Sum.GAMES, Sum.CLAIMS)
    return Statistics(
        overall.pop(Key(Sum.GAMES), 0),
        tuple(sorted(careers.values(), key=lambda career: -career.wins)),
        _rivalries(careers, theirs),
        tuple(
            Best(title, names.of(best.seat.name), getattr(best.seat, figure), best.started)
            for (title, figure), best in holders
        ),
        _routes(overall),
    )


def _career(person: Person, recent_totals: list[int], sums: Counter[Key]) -> Career:
    def total(figure: str) -> int:
        return sums[Key(Sum.FIGURE, name_key(person.name), figure)]

    return Career(
        person.name,
        person.color,
        person.games,
        total("wins"),
        tuple(recent_totals),
        {source: total(figure) / person.games for source, figure in _SOURCES.items()},
        total("tickets"),
        total("tickets_completed"),
    )


def _rivalries(careers: Mapping[str, Career], sums: Counter[Key]) -> tuple[Rivalry, ...]:
    pairs = (
        Rivalry(careers[a], careers[b], sums[Key(Sum.AHEAD, a, b)], sums[Key(Sum.AHEAD, b, a)])
        for a, b in combinations(careers, 2)
    )
    met = [rivalry for rivalry in pairs if rivalry.ahead or rivalry.behind]
    return tuple(sorted(met, key=lambda rivalry: -rivalry.ahead - rivalry.behind))


def _routes(claims: Mapping[Key, int]) -> tuple[tuple[Track, int], ...]:
    board, routes = load_board(), Counter[Track]()
    for key, times in sorted(claims.items()):
        track = board.tracks[key.subject]
        routes[board.tracks_between(track.a, track.b)[0]] += times
    return tuple(routes.most_common())
