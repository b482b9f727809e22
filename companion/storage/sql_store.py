"""The store itself: games to rows and back."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from sqlmodel import Session, col, select, update

from companion.rules.codec import decode, encode
from companion.rules.game import Options
from companion.rules.log import Entry, Log
from companion.rules.rule import Rule
from companion.storage import FILE_NAME
from companion.storage.database import open_database, plain_errors
from companion.storage.schema import EntryRow, GameRow
from companion.table.bookmark import Bookmark
from companion.table.store import Kind, Listing, SavedGame, StoreError
from companion.table.summary import Summary

T = TypeVar("T")


class SqlStore:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._engine = open_database(self._path)
        self._one_at_a_time = asyncio.Lock()

    def close(self) -> None:
        self._engine.dispose()

    async def create(self, game: SavedGame, summary: Summary) -> None:
        row = GameRow(
            id=game.id,
            kind=game.kind,
            started=_stamp(game.started),
            touched=_stamp(datetime.now(UTC)),
            options=asdict(game.log.options),
            bookmark=asdict(game.bookmark),
            **_derived(summary),
        )
        entries = [_entry_row(game.id, entry) for entry in game.log.entries]
        await self._run(lambda session: session.add_all([row, *entries]))

    async def append(self, game_id: str, entries: Sequence[Entry], summary: Summary) -> None:
        def work(session: Session) -> None:
            session.add_all(_entry_row(game_id, entry) for entry in entries)
            _touch(session, game_id, **_derived(summary))

        await self._run(work)

    async def set_bookmark(self, game_id: str, bookmark: Bookmark) -> None:
        await self._run(lambda session: _touch(session, game_id, bookmark=asdict(bookmark)))

    async def load(self, game_id: str) -> SavedGame | None:
        def work(session: Session) -> SavedGame | None:
            row = session.get(GameRow, game_id)
            if row is None:
                return None
            rows = select(EntryRow).where(EntryRow.game_id == game_id)
            entries = tuple(map(_entry, session.exec(rows.order_by(col(EntryRow.number)))))
            log = Log(Options(**row.options), entries)
            log.verify()
            started = datetime.fromisoformat(row.started)
            return SavedGame(row.id, Kind(row.kind), started, log, Bookmark.from_json(row.bookmark))

        return await self._run(work)

    async def recent(self, limit: int, offset: int = 0) -> list[Listing]:
        query = select(GameRow).where(GameRow.players > 0).order_by(col(GameRow.touched).desc())
        page = query.limit(limit).offset(offset)
        return await self._run(lambda session: [_listing(row) for row in session.exec(page)])

    async def _run(self, work: Callable[[Session], T]) -> T:
        """Do the work in one transaction, off the event loop, which a disk could hold up."""
        async with self._one_at_a_time:
            return await asyncio.to_thread(self._transact, work)

    def _transact(self, work: Callable[[Session], T]) -> T:
        try:
            with plain_errors(self._path), Session(self._engine) as session, session.begin():
                return work(session)
        except (KeyError, TypeError, ValueError) as error:
            raise StoreError(
                f"A game in the database {self._path} is damaged. It was left as it is."
            ) from error


def _stamp(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def _derived(summary: Summary) -> dict[str, Any]:
    return {"players": len(summary.seats), "summary": asdict(summary)}


def _touch(session: Session, game_id: str, **values: Any) -> None:
    change = update(GameRow).where(col(GameRow.id) == game_id)
    session.exec(change.values(touched=_stamp(datetime.now(UTC)), **values))


def _entry_row(game_id: str, entry: Entry) -> EntryRow:
    return EntryRow(
        game_id=game_id,
        number=entry.number,
        time=_stamp(entry.time),
        author=entry.author,
        action=encode(entry.action),
        waived=list(entry.waived),
    )


def _entry(row: EntryRow) -> Entry:
    time = datetime.fromisoformat(row.time)
    return Entry(row.number, time, row.author, decode(row.action), tuple(map(Rule, row.waived)))


def _listing(row: GameRow) -> Listing:
    started = datetime.fromisoformat(row.started)
    return Listing(row.id, Kind(row.kind), started, Summary.from_json(row.summary))
