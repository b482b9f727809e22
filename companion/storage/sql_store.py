"""The store itself. Each method is one transaction."""

import asyncio
import shutil
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from sqlmodel import Session, col, delete, insert, select

from companion.files.backup import Identity
from companion.history.people import Roster
from companion.history.store import DamagedGame, ListedGame, Outcome, Store
from companion.history.summary import Figure
from companion.history.tally import Sum, SumKey
from companion.rules.actions import Describe
from companion.rules.game import Game
from companion.rules.log import Entry
from companion.storage import FILE_NAME, lookups, people, rows, salvage, summaries
from companion.storage.copying import copies_beside, copy_database
from companion.storage.database import check_whole, open_database, plain_errors
from companion.storage.schema import BackupRow, BookmarkRow, GameRow, stamp
from companion.table.store import Damaged, SavedGame, StoreError
from companion.wording.language import _

T = TypeVar("T")


class SqlStore(Store):
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._engine = open_database(self._path)
        self._checked = False
        self._one_at_a_time = asyncio.Lock()

    def close(self) -> None:
        self._engine.dispose()

    async def create(self, game: SavedGame) -> None:
        def work(session: Session) -> None:
            rows.remove_expired(session)
            rows.add_games(session, [game])
            rows.change_game(session, game.id, touched=stamp())

        await self._write(work)

    async def append(self, game_id: str, entries: Sequence[Entry], game: Game) -> None:
        def work(session: Session) -> None:
            rows.add_entries(session, game_id, entries)
            # A note on an old game does not make it the one to continue.
            touched = (
                {}
                if isinstance(entries[-1].action, Describe)
                else {"touched": stamp(), "in_backup": False}
            )
            summaries.write(session, game_id, game, **touched)

        await self._write(work, brief=True)

    async def bookmarks(self, game_id: str) -> dict[str, dict[str, str | None]]:
        def work(session: Session) -> dict[str, dict[str, str | None]]:
            found: dict[str, dict[str, str | None]] = {}
            for row in session.exec(select(BookmarkRow).where(BookmarkRow.game_id == game_id)):
                found.setdefault(row.author, {})[row.name] = row.value
            return found

        with suppress(Damaged):  # the game itself may still be readable
            return await self._read(work, brief=True)
        return {}

    async def set_bookmark(self, game_id: str, author: str, name: str, text: str | None) -> None:
        def work(session: Session) -> None:
            key = {"game_id": game_id, "author": author, "name": name}
            session.exec(delete(BookmarkRow).filter_by(**key))
            if text:
                session.exec(insert(BookmarkRow).values(**key, value=text))

        await self._write(work, brief=True)

    async def set_deleted(self, game_id: str, deleted: bool) -> None:
        await self._write(lambda session: rows.set_deleted(session, game_id, deleted))

    async def load(self, game_id: str) -> SavedGame | None:
        def work(session: Session) -> SavedGame | None:
            if not (row := rows.find_game(session, game_id)) or row.deleted:
                return None
            return rows.read_games(session, [game_id])[0]

        return await self._read(work)

    async def latest(self) -> ListedGame | None:
        return await self._read(lookups.latest)

    async def history(self, limit: int, people: Collection[str] | None) -> list[ListedGame]:
        return await self._read(lambda session: lookups.history(session, limit, people))

    async def find(self, text: str, names: Mapping[str, str], limit: int) -> list[ListedGame]:
        return await self._read(lambda session: lookups.find(session, text, names, limit))

    async def deleted(self, limit: int) -> list[ListedGame]:
        return await self._read(lambda session: lookups.deleted(session, limit))

    async def outcomes(self) -> list[Outcome]:
        return await self._read(lookups.outcomes)

    async def finished(self, people: Collection[str] | None) -> list[ListedGame]:
        return await self._read(lambda session: lookups.finished(session, people))

    async def sums(self, *kinds: Sum) -> dict[SumKey, int]:
        return await self._read(lambda session: lookups.sums(session, kinds))

    async def recent_totals(self, people: Sequence[Collection[str]], limit: int) -> list[list[int]]:
        return await self._read(
            lambda session: [lookups.recent_totals(session, ids, limit) for ids in people]
        )

    async def records(self, figures: Sequence[Figure]) -> list[list[Outcome]]:
        return await self._read(lambda session: [lookups.record(session, name) for name in figures])

    async def roster(self) -> Roster:
        return await self._read(people.roster)

    async def save_people(self, identities: Sequence[Identity]) -> None:
        await self._write(lambda session: people.save(session, identities))

    async def meetings(self, identities: Collection[str]) -> set[tuple[str, str]]:
        return await self._read(lambda session: people.meetings(session, identities))

    async def game_ids(self, with_bin: bool = False) -> list[str]:
        return await self._read(lambda session: salvage.game_ids(session, with_bin))

    async def read_games(self, ids: Sequence[str]) -> list[SavedGame | DamagedGame]:
        def work(session: Session) -> list[SavedGame | DamagedGame]:
            return salvage.read_games(session, ids)

        return await self._read(work, brief=True)

    async def put_games(self, games: Sequence[SavedGame]) -> None:
        def work(session: Session) -> None:
            here = select(GameRow.id).where(col(GameRow.id).in_([game.id for game in games]))
            for game_id in session.exec(here).all():
                rows.remove_game(session, game_id)
            rows.add_games(session, games)

        await self._write(work, brief=True)

    async def erase(self, game_id: str) -> None:
        await self._write(lambda session: rows.erase_game(session, game_id))

    async def last_backup(self) -> tuple[datetime | None, int]:
        return await self._read(lookups.last_backup)

    async def note_backup(self, time: datetime) -> None:
        await self._write(lambda session: session.merge(BackupRow(time=stamp(time))))

    async def is_damaged(self) -> bool:
        try:
            await self._read(lambda session: check_whole(session.connection(), self._path))
        except Damaged:
            self._checked = False
            return True
        return False

    async def copies(self) -> list[str]:
        return [path.name for path in copies_beside(self._path)]

    async def keep_copy(self, name: str, instead_of: Collection[str]) -> None:
        def work(session: Session) -> None:
            check_whole(session.connection(), self._path)
            copy_database(self._path, self._path.with_name(name))
            for old in instead_of:
                self._path.with_name(old).unlink(missing_ok=True)

        await self._read(work)

    async def set_aside(self, name: str) -> None:
        async with self._one_at_a_time:
            self.close()
            with _file_errors():
                self._path.rename(self._path.with_name(name))
            self._engine, self._checked = open_database(self._path), False

    @asynccontextmanager
    async def open_copy(self, name: str) -> AsyncIterator[Store]:
        with TemporaryDirectory() as folder:
            with _file_errors():
                shutil.copyfile(self._path.with_name(name), Path(folder, FILE_NAME))
            with closing(await asyncio.to_thread(SqlStore, Path(folder))) as copy:
                yield copy

    async def _write(self, work: Callable[[Session], object], brief: bool = False) -> None:
        def checked(session: Session) -> None:
            if not self._checked:
                check_whole(session.connection(), self._path)
                self._checked = True
            work(session)
            session.commit()

        await self._read(checked, brief and self._checked)

    async def _read(self, work: Callable[[Session], T], brief: bool = False) -> T:
        """Do the work in a thread, so that other pages go on, unless it is brief.

        A thread waits for the interpreter after every statement, which on a busy server takes
        ten times as long as a tap's own write.
        """
        async with self._one_at_a_time:
            return self._transact(work) if brief else await asyncio.to_thread(self._transact, work)

    def _transact(self, work: Callable[[Session], T]) -> T:
        try:
            with _file_errors(), plain_errors(self._path), Session(self._engine) as session:
                return work(session)
        except rows.DAMAGE as error:
            raise StoreError(
                _(
                    "A game in the database {path} is damaged. It was left as it is.",
                    path=self._path,
                )
            ) from error


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StoreError(_("The database could not be copied: {error}.", error=error)) from error
