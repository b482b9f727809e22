"""What a group's finished games add up to."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from companion.board import Board, Category, Color, Track, load_board
from companion.history.people import Person, Roster, people_in
from companion.history.store import Outcome, Totals
from companion.history.summary import POINTS, Figure
from companion.history.tally import Sum, SumKey
from companion.rules.game import Who

RECENT_GAMES = 20


@dataclass(frozen=True)
class Career:
    person: str
    name: str
    color: Color
    games: int
    wins: int
    recent_totals: tuple[int, ...]  # oldest first
    sources: Mapping[Category, float]  # the mean points from each; empty with totals only
    tickets: int
    tickets_completed: int

    @property
    def who(self) -> Who:
        return Who(self.color, self.name)


@dataclass(frozen=True)
class Rivalry:
    first: Career
    second: Career
    ahead: int  # the games in which the first finished ahead
    behind: int


@dataclass(frozen=True)
class Record:
    figure: Figure
    value: int
    holders: tuple[tuple[Who, datetime], ...]  # each with the day that they first reached it


@dataclass(frozen=True)
class Statistics:
    games: int
    careers: tuple[Career, ...]  # most wins first
    rivalries: tuple[Rivalry, ...]
    records: tuple[Record, ...]
    # For each board that was played: the most claimed first, with a double as one route.
    routes: Mapping[Board, tuple[tuple[Track, int], ...]]
    unchecked: int = 0  # how many of the games were kept on the score pad


_RECORDS = (Figure.TOTAL, Figure.LONGEST_PATH, Figure.TICKET_POINTS, Figure.TICKETS_COMPLETED)


async def statistics(store: Totals, roster: Roster, sums_only: bool = False) -> Statistics:
    """Sum up the finished games. The work grows with the people, not with the games.

    `sums_only` leaves out the records and the recent totals, which take most of the time.
    """
    regulars = {p.id: p for p in people_in(await store.sums(Sum.FINISHED), roster)}
    merged = defaultdict[str, set[str]](set)
    for identity in roster.identities:
        merged[roster.person(identity)].add(identity)
    ids = [merged[person] for person in regulars]
    theirs, kinds = Counter[SumKey](), (Sum.FIGURE, Sum.WINS, Sum.AHEAD, Sum.TOTAL_ONLY)
    for (kind, identity, detail), amount in (await store.sums(*kinds)).items():
        other = roster.person(detail) if kind is Sum.AHEAD else detail
        theirs[SumKey(kind, roster.person(identity), other)] += amount

    overall = await store.sums(Sum.GAMES, Sum.CLAIMS, Sum.UNCHECKED)
    games = Counter({key.subject: n for key, n in overall.items() if key.kind is Sum.GAMES})
    boards = [load_board(board_id) for board_id, _ in games.most_common()]
    scored = {c for board in boards for v in board.variants.values() for c in board.categories(v)}

    totals = [[] for _ in ids] if sums_only else await store.recent_totals(ids, RECENT_GAMES)
    best = [] if sums_only else await store.records(_RECORDS)
    careers = {
        key: _career(person, recent, theirs, scored)
        for (key, person), recent in zip(regulars.items(), totals, strict=True)
    }
    records = (_record(f, found, roster) for f, found in zip(_RECORDS, best, strict=False) if found)
    return Statistics(
        games.total(),
        tuple(sorted(careers.values(), key=lambda career: -career.wins)),
        _rivalries(careers, theirs),
        tuple(records),
        {board: _routes(board, overall) for board in boards},
        overall.get(SumKey(Sum.UNCHECKED), 0),
    )


def _record(figure: Figure, best: list[Outcome], roster: Roster) -> Record:
    holders: dict[str, tuple[Who, datetime]] = {}
    for _game, started, seat, *_rest in best:
        who = Who(seat.color, roster.name(seat.person, seat.name))
        holders.setdefault(roster.person(seat.person) or seat.color, (who, started))
    return Record(figure, best[0].seat.figure(figure), tuple(holders.values()))


def _career(
    person: Person, recent_totals: list[int], sums: Counter[SumKey], categories: set[Category]
) -> Career:
    def total(figure: Figure) -> int:
        return sums[SumKey(Sum.FIGURE, person.id, figure)]

    itemised = person.games - sums[SumKey(Sum.TOTAL_ONLY, person.id)]
    return Career(
        person.id,
        person.name,
        person.color,
        person.games,
        sums[SumKey(Sum.WINS, person.id)],
        tuple(recent_totals),
        {c: total(POINTS[c]) / max(itemised, 1) for c in Category if c in categories and itemised},
        total(Figure.TICKETS),
        total(Figure.TICKETS_COMPLETED),
    )


def _rivalries(careers: Mapping[str, Career], sums: Counter[SumKey]) -> tuple[Rivalry, ...]:
    places = {person: place for place, person in enumerate(careers)}
    met = {
        tuple(sorted((one, other), key=places.__getitem__)): None
        for kind, one, other in sorted(sums)
        if kind is Sum.AHEAD and one != other and one in places and other in places
    }
    pairs = (
        Rivalry(
            careers[a], careers[b], sums[SumKey(Sum.AHEAD, a, b)], sums[SumKey(Sum.AHEAD, b, a)]
        )
        for a, b in met
    )
    return tuple(
        sorted(
            pairs,
            key=lambda r: (-r.ahead - r.behind, places[r.first.person], places[r.second.person]),
        )
    )


def _routes(board: Board, sums: Mapping[SumKey, int]) -> tuple[tuple[Track, int], ...]:
    routes = Counter[Track]()
    for (kind, track_id, board_id), times in sorted(sums.items()):
        if kind is Sum.CLAIMS and board_id == board.id:
            track = board.tracks[track_id]
            routes[board.tracks_between(track.a, track.b)[0]] += times
    return tuple(routes.most_common())
