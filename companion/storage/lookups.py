"""What History and the statistics ask of the derived rows. Nothing here replays a log."""

import json
from collections.abc import Collection
from datetime import UTC, datetime
from functools import lru_cache
from itertools import groupby
from typing import Any

from sqlalchemy import Select
from sqlmodel import Session, col, exists, func, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from companion.files.action_json import decode_options
from companion.history.store import KEEP_DELETED, ListedGame, Outcome
from companion.history.summary import Figure, Summary
from companion.history.tally import Sum, SumKey
from companion.rules.options import Options
from companion.storage.schema import BackupRow, GameRow, SeatRow, SumRow, stamp
from companion.storage.summaries import (
    COUNTED,
    NO_EXAMPLE,
    SEAT_COLUMNS,
    read_seats,
    seat_from,
    summary_from,
)
from companion.table.store import GameKind

_SEATED = select(GameRow).where(GameRow.players > 0, GameRow.kind != GameKind.EXAMPLE)
_LISTED = _SEATED.where(col(GameRow.deleted).is_(None))
_RESULTS = (
    Select[*tuple[Any, ...]](
        col(GameRow.id), col(GameRow.started), col(GameRow.rules), *SEAT_COLUMNS
    )
    .join(SeatRow)
    .where(col(SeatRow.rank) > 0, col(GameRow.rules) != "", *COUNTED)
)
_OLDEST_FIRST = (col(GameRow.started), col(GameRow.id), col(SeatRow.seat))


def latest(session: Session) -> ListedGame | None:
    """A game whose photo is still being checked has no players yet, but can be continued."""
    begun = or_(GameRow.players > 0, func.json_extract(GameRow.bookmark, "$.draft").is_not(None))
    query = select(GameRow).where(begun, NO_EXAMPLE, col(GameRow.deleted).is_(None))
    found = _listed(session, query.order_by(col(GameRow.touched).desc()).limit(1))
    return found[0] if found else None


def history(session: Session, limit: int, names: Collection[str] | None) -> list[ListedGame]:
    query = _LISTED.order_by(col(GameRow.started).desc()).limit(limit)
    return _listed(session, query if names is None else query.where(_played_by(names)))


def deleted(session: Session, limit: int) -> list[ListedGame]:
    query = _SEATED.where(col(GameRow.deleted) >= stamp(datetime.now(UTC) - KEEP_DELETED))
    return _listed(session, query.order_by(col(GameRow.deleted).desc()).limit(limit))


def last_backup(session: Session) -> tuple[datetime | None, int]:
    time = session.exec(select(func.max(BackupRow.time))).one()
    finished = exists().where(col(SeatRow.game_id) == GameRow.id, col(SeatRow.rank) > 0)
    since = select(func.count()).where(col(GameRow.touched) > (time or ""), finished, *COUNTED)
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
        summary = Summary(_options(rules).board, seats, tuple(routes.split()), checked)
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
    games = select(GameRow.id).where(_played_by(names, col(SeatRow.rank) > 0), *COUNTED)
    last = games.order_by(col(GameRow.started).desc()).limit(limit).correlate(None)
    query = _RESULTS.where(col(GameRow.id).in_(last), col(SeatRow.person).in_(names))
    return [found.seat.total for found in _outcomes(session, query.order_by(*_OLDEST_FIRST))]


def record(session: Session, figure: Figure) -> list[Outcome]:
    """Return the result that first reached a figure's highest value, or nothing."""
    column = getattr(SeatRow, figure)
    highest = _RESULTS.with_only_columns(column).order_by(column.desc()).limit(1)
    query = _RESULTS.where(column == session.connection().scalar(highest))
    return _outcomes(session, query.order_by(*_OLDEST_FIRST).limit(1))


def _played_by(names: Collection[str], *conditions: Any) -> Any:
    theirs = col(SeatRow.game_id) == GameRow.id, col(SeatRow.person).in_(names)
    return exists().where(*theirs, *conditions).correlate(GameRow)


def _outcomes(session: Session, query: Select[*tuple[Any, ...]]) -> list[Outcome]:
    return [
        Outcome(game_id, datetime.fromisoformat(started), seat_from(seat), _options(rules))
        for game_id, started, rules, *seat in session.connection().execute(query)
    ]


@lru_cache
def _options(rules: str) -> Options:
    return decode_options(json.loads(rules))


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
