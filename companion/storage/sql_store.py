"""The store itself. Each method is one transaction."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Select
from sqlmodel import Session, SQLModel, col, delete, func, select
from sqlmodel.sql.expression import SelectOfScalar

from companion.files.json_text import GameFileError
from companion.rules.game import Color
from companion.rules.log import Entry
from companion.storage import FILE_NAME, rows
from companion.storage.database import check_whole, open_database, plain_errors
from companion.storage.schema import GameRow, NameRow, SeatRow
from companion.table.bookmark import Bookmark
from companion.table.exports import fuller
from companion.table.store import Kind, Listing, Outcome, SavedGame, StoreError
from companion.table.summary import Seat, Summary

T = TypeVar("T")

KEEP_DELETED = timedelta(days=30)

_LISTED = (col(GameRow.players) > 0, col(GameRow.deleted).is_(None))
_COUNTED = (*_LISTED, col(GameRow.kind) != Kind.EXAMPLE)


class SqlStore:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._engine = open_database(self._path)
        self._checked = False
        self._one_at_a_time = asyncio.Lock()

    def close(self) -> None:
        self._engine.dispose()

    async def create(self, game: SavedGame, summary: Summary) -> None:
        await self._write(lambda session: rows.add_game(session, game, summary, rows.stamp()))

    async def append(self, game_id: str, entries: Sequence[Entry], summary: Summary) -> None:
        def work(session: Session) -> None:
            rows.add_entries(session, game_id, entries)
            rows.set_summary(session, game_id, summary, touched=rows.stamp())

        await self._write(work, brief=True)

    async def set_bookmark(self, game_id: str, bookmark: Bookmark) -> None:
        values = {"bookmark": asdict(bookmark), "touched": rows.stamp()}
        await self._write(lambda session: rows.change_game(session, game_id, **values), brief=True)

    async def set_deleted(self, game_id: str, deleted: bool) -> None:
        def work(session: Session) -> None:
            rows.change_game(session, game_id, deleted=rows.stamp() if deleted else None)
            long_ago = col(GameRow.deleted) < rows.stamp(datetime.now(UTC) - KEEP_DELETED)
            for old in session.exec(select(GameRow.id).where(long_ago)).all():
                rows.remove_game(session, old)

        await self._write(work)

    async def load(self, game_id: str) -> SavedGame | None:
        def work(session: Session) -> SavedGame | None:
            row = session.get(GameRow, game_id)
            return rows.read_game(session, row) if row and not row.deleted else None

        return await self._run(work)

    async def latest(self) -> Listing | None:
        query = select(GameRow).where(*_LISTED).order_by(col(GameRow.touched).desc()).limit(1)
        return next(iter(await self._run(lambda session: _listings(session, query))), None)

    async def history(self, limit: int, names: Collection[str] | None) -> list[Listing]:
        query = select(GameRow).where(*_LISTED).order_by(col(GameRow.started).desc())
        if names is not None:
            theirs = select(SeatRow.game_id).where(col(SeatRow.person).in_(names))
            query = query.where(col(GameRow.id).in_(theirs))
        return await self._run(lambda session: _listings(session, query.limit(limit)))

    async def outcomes(self) -> list[Outcome]:
        def work(session: Session) -> list[Outcome]:
            seats = _seats(session, col(SeatRow.rank) > 0)
            games = select(GameRow.id, GameRow.started, GameRow.routes).where(*_COUNTED)
            found = session.connection().execute(games.order_by(col(GameRow.started)))
            return [
                Outcome(id, started, seats[id], routes)
                for id, started, routes in found
                if id in seats
            ]

        return await self._run(work)

    async def appearances(self) -> list[tuple[str, str, int]]:
        query = select(SeatRow.name, SeatRow.color, func.count()).join(GameRow).where(*_COUNTED)
        query = query.group_by(col(SeatRow.name), col(SeatRow.color))
        return await self._run(lambda session: list(session.exec(query)))

    async def names(self) -> dict[str, str]:
        return await self._run(
            lambda session: dict(list(session.exec(select(NameRow.person, NameRow.shown))))
        )

    async def set_names(self, names: Mapping[str, str]) -> None:
        def work(session: Session) -> None:
            session.exec(delete(NameRow).where(col(NameRow.person).in_(names)))
            session.add_all(NameRow(person=key, shown=name) for key, name in names.items() if name)

        await self._write(work)

    async def scan(self, read: Callable[[Iterable[SavedGame]], T]) -> T:
        def work(session: Session) -> T:
            games = session.exec(select(GameRow).where(*_COUNTED).order_by(col(GameRow.started)))
            return read(rows.read_game(session, row) for row in games.all())

        return await self._run(work)

    async def merge(
        self, games: Callable[[], Iterable[SavedGame]], names: Mapping[str, str]
    ) -> tuple[list[str], int]:
        def work(session: Session) -> tuple[list[str], int]:
            outcomes = [(game.id, _take_in(session, game)) for game in games()]
            for key, name in names.items():
                if not session.get(NameRow, key):
                    session.add(NameRow(person=key, shown=name))
            changed = [game_id for game_id, taken in outcomes if taken]
            return changed, len(outcomes) - len(changed)

        return await self._write(work)

    async def _write(self, work: Callable[[Session], T], brief: bool = False) -> T:
        def checked(session: Session) -> T:
            if not self._checked:
                check_whole(session.connection(), self._path)
                self._checked = True
            return work(session)

        return await self._run(checked, brief and self._checked)

    async def _run(self, work: Callable[[Session], T], brief: bool = False) -> T:
        """Do the work in a thread, so that other pages go on, unless it is brief.

        A thread waits for the interpreter after every statement, which on a busy server takes
        ten times as long as a tap's own write.
        """
        async with self._one_at_a_time:
            return self._transact(work) if brief else await asyncio.to_thread(self._transact, work)

    def _transact(self, work: Callable[[Session], T]) -> T:
        try:
            with plain_errors(self._path), Session(self._engine) as session, session.begin():
                return work(session)
        except GameFileError:
            raise
        except rows.DAMAGE as error:
            raise StoreError(
                f"A game in the database {self._path} is damaged. It was left as it is."
            ) from error


def _take_in(session: Session, game: SavedGame) -> bool:
    """Add a game from a file, or let it complete the copy here. Tell whether anything changed."""
    if row := session.get(GameRow, game.id, populate_existing=True):
        stored = rows.read_game(session, row)
        log = fuller(stored.log, game.log)
        if log is None and not row.deleted:
            return False
        game = replace(stored, log=log or stored.log)
        rows.remove_game(session, game.id)
    rows.add_game(session, game, Summary.of(game.log.game), touched=rows.stamp(game.started))
    return True


def _seats(session: Session, *conditions: Any) -> dict[str, list[Seat]]:
    table = SQLModel.metadata.tables["seats"].c
    query: Select[Any] = Select(table.game_id, *(table[name] for name in Seat._fields))
    ordered = query.where(*conditions).order_by(table.game_id, table.seat)
    found = groupby(session.connection().execute(ordered).all(), itemgetter(0))
    return {game: [Seat._make(row[1:]) for row in seats] for game, seats in found}


def _listings(session: Session, query: SelectOfScalar[GameRow]) -> list[Listing]:
    games = session.exec(query).all()
    seats = _seats(session, col(SeatRow.game_id).in_([row.id for row in games]))
    return [
        Listing(
            row.id,
            Kind(row.kind),
            datetime.fromisoformat(row.started),
            Summary(
                tuple(s._replace(color=Color(s.color)) for s in seats[row.id]),
                tuple(row.routes.split()),
            ),
        )
        for row in games
    ]
