"""What History and the statistics ask of the derived rows. Nothing here replays a log."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from itertools import groupby, islice
from typing import Any

from sqlalchemy import Select
from sqlmodel import Session, col, exists, func, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from companion.board.names import fold
from companion.history.store import KEEP_DELETED, ListedGame, Outcome
from companion.history.summary import Figure, Summary
from companion.history.tally import Sum, SumKey
from companion.storage.rows import options_from
from companion.storage.schema import BackupRow, BookmarkRow, GameRow, SeatRow, SumRow, stamp
from companion.storage.summaries import (
    COUNTED,
    KEPT,
    SEAT_COLUMNS,
    read_seats,
    seat_from,
    summary_from,
)
from companion.table.store import DRAFT, GameKind

_SEATED = select(GameRow).where(GameRow.players > 0, ~col(GameRow.temporary))
_LISTED = _SEATED.where(col(GameRow.deleted).is_(None))
_RESULTS = (
    Select[*tuple[Any, ...]](
        col(GameRow.id), col(GameRow.started), col(GameRow.rules), col(GameRow.kind), *SEAT_COLUMNS
    )
    .join(SeatRow)
    .where(col(SeatRow.rank) > 0, col(GameRow.rules) != "", *COUNTED)
)
_AMONG_PEOPLE = ~col(GameRow.rules).contains('"rivals": [[')
_OLDEST_FIRST = (col(GameRow.started), col(GameRow.id), col(SeatRow.seat))


def latest(session: Session) -> ListedGame | None:
    """A game whose photo is still being checked has no players yet, but can be continued."""
    draft = exists().where(col(BookmarkRow.game_id) == GameRow.id, col(BookmarkRow.name) == DRAFT)
    begun = or_(GameRow.players > 0, draft)
    query = select(GameRow).where(begun, KEPT, col(GameRow.deleted).is_(None))
    found = _listed(session, query.order_by(col(GameRow.touched).desc()).limit(1))
    return found[0] if found else None


def history(session: Session, limit: int, names: Collection[str] | None) -> list[ListedGame]:
    query = _LISTED.order_by(col(GameRow.started).desc()).limit(limit)
    return _listed(session, query if names is None else query.where(_played_by(names)))


def find(session: Session, text: str, names: Mapping[str, str], limit: int) -> list[ListedGame]:
    """SQLite knows the case of ASCII alone, so the words are compared here."""
    begun = _LISTED.where(or_(GameRow.routes != "", GameRow.kind == GameKind.SCORE_PAD))
    query = begun.order_by(col(GameRow.started).desc())
    if words := list(map(_plain, text.split())):
        columns = GameRow.id, GameRow.place, GameRow.note, SeatRow.name, SeatRow.person
        seats = query.with_only_columns(*map(col, columns)).join(SeatRow)
        told = defaultdict[str, set[str]](set)
        for game_id, *texts, person in session.connection().execute(seats):
            told[game_id].update(texts, [names.get(person, "")])
        found = (g for g, ts in told.items() if all(any(w in _plain(t) for t in ts) for w in words))
        query = query.where(col(GameRow.id).in_(list(islice(found, limit))))
    return _listed(session, query.limit(limit))


@lru_cache(1024)
def _plain(text: str) -> str:
    return fold(text) or text.casefold()


def deleted(session: Session, limit: int) -> list[ListedGame]:
    query = _SEATED.where(col(GameRow.deleted) >= stamp(datetime.now(UTC) - KEEP_DELETED))
    return _listed(session, query.order_by(col(GameRow.deleted).desc()).limit(limit))


def last_backup(session: Session) -> tuple[datetime | None, int]:
    time = session.exec(select(func.max(BackupRow.time))).one()
    finished = exists().where(col(SeatRow.game_id) == GameRow.id, col(SeatRow.rank) > 0)
    since = select(func.count()).where(col(GameRow.touched) > (time or ""), finished, *COUNTED)
    since = since.where(~col(GameRow.in_backup))
    return datetime.fromisoformat(time) if time else None, session.exec(since).one()


def outcomes(session: Session) -> list[Outcome]:
    return _outcomes(session, _RESULTS.order_by(*_OLDEST_FIRST))


def finished(session: Session, people: Collection[str] | None) -> list[ListedGame]:
    own = GameRow.id, GameRow.kind, GameRow.started, GameRow.rules, GameRow.routes, GameRow.place
    query = _RESULTS.with_only_columns(*map(col, own), *SEAT_COLUMNS).order_by(*_OLDEST_FIRST)
    found = session.connection().execute(
        query if people is None else query.where(_played_by(people))
    )
    games = []
    for (game_id, kind, started, rules, routes, place), rows in groupby(
        found, lambda r: r[: len(own)]
    ):
        seats, checked = (
            tuple(seat_from(row[len(own) :]) for row in rows),
            kind != GameKind.SCORE_PAD,
        )
        options = options_from(rules)
        rivals = tuple(dict(options.rivals))
        summary = Summary(options.board, seats, tuple(routes.split()), checked, rivals)
        games.append(
            ListedGame(
                game_id, GameKind(kind), datetime.fromisoformat(started), summary, place=place
            )
        )
    return games


def sums(session: Session, kinds: Collection[Sum]) -> dict[SumKey, int]:
    columns = select(SumRow.kind, SumRow.subject, SumRow.detail, SumRow.amount)
    query = columns.where(col(SumRow.kind).in_(kinds), SumRow.amount != 0)
    found = session.connection().execute(query)
    return {SumKey(Sum(kind), subject, detail): amount for kind, subject, detail, amount in found}


def recent_totals(session: Session, names: Collection[str], limit: int) -> list[int]:
    # Naming the games first lets SQLite walk them by date and stop early.
    games = select(GameRow.id).where(
        _played_by(names, col(SeatRow.rank) > 0), *COUNTED, _AMONG_PEOPLE
    )
    last = games.order_by(col(GameRow.started).desc()).limit(limit).correlate(None)
    query = _RESULTS.where(col(GameRow.id).in_(last), col(SeatRow.person).in_(names))
    return [found.seat.total for found in _outcomes(session, query.order_by(*_OLDEST_FIRST))]


def record(session: Session, figure: Figure) -> list[Outcome]:
    """Return the results that have a figure's highest value. Only at 0 are there too many."""
    column = getattr(SeatRow, figure)
    results = _RESULTS.where(_AMONG_PEOPLE)
    highest = results.with_only_columns(column).order_by(column.desc()).limit(1)
    query = results.where(column == session.connection().scalar(highest))
    return _outcomes(session, query.order_by(*_OLDEST_FIRST).limit(500))


def _played_by(names: Collection[str], *conditions: Any) -> Any:
    theirs = col(SeatRow.game_id) == GameRow.id, col(SeatRow.person).in_(names)
    return exists().where(*theirs, *conditions).correlate(GameRow)


def _outcomes(session: Session, query: Select[*tuple[Any, ...]]) -> list[Outcome]:
    return [
        Outcome(
            game_id,
            datetime.fromisoformat(started),
            seat_from(seat),
            options_from(rules),
            kind != GameKind.SCORE_PAD,
        )
        for game_id, started, rules, kind, *seat in session.connection().execute(query)
    ]


def _listed(session: Session, query: SelectOfScalar[GameRow]) -> list[ListedGame]:
    return [
        ListedGame(
            row.id,
            GameKind(row.kind),
            datetime.fromisoformat(row.started),
            summary_from(row, read_seats(session, row.id)),
            datetime.fromisoformat(row.deleted) if row.deleted else None,
            row.place,
            row.note,
        )
        for row in session.exec(query).all()
    ]
