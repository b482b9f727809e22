"""A database in a folder that does not last, mirrored to a block store that does.

This is how a browser keeps games: each tab has files in memory, and all tabs share IndexedDB.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from operator import methodcaller
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from companion.history.store import ListedGame, Store
from companion.storage import FILE_NAME
from companion.table.store import Damaged, StoreError
from companion.wording.language import _

if TYPE_CHECKING:
    from companion.storage.sql_store import SqlStore

T = TypeVar("T")

BLOCK = 16 * 1024
_HEADER = 100  # bytes
_ATTEMPTS = 5


@dataclass(frozen=True)
class Copy:
    revision: int  # 0 while nothing is stored
    content: bytes


class BlockStore(Protocol):
    """Holds one file as numbered blocks. Each method is atomic, and may raise `StoreError`."""

    async def is_empty(self) -> bool: ...

    async def read(self, unless: int | None) -> Copy | None:
        """Return the file, or None if it is still at the revision `unless`."""

    async def write(self, revision: int, blocks: Mapping[int, bytes], count: int) -> bool:
        """Durably step from `revision` to the next, or return False if it is not the latest."""

    async def keep(self, name: str, content: bytes) -> None:
        """Durably store another file, such as the copy made before a migration."""

    async def kept(self) -> list[str]:
        """Return the names of those files."""

    async def fetch(self, name: str) -> bytes: ...

    async def drop(self, name: str) -> None: ...


class MirroredStore:
    """Runs each method on an up-to-date local file, then saves the blocks that it changed."""

    def __init__(
        self,
        folder: Path,
        blocks: BlockStore,
        fetch_sql: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        """`fetch_sql` makes sqlmodel importable, or raises `StoreError`."""
        self._fetch_sql = fetch_sql
        self._file = folder / FILE_NAME
        self._blocks = blocks
        self._store: SqlStore | None = None
        self._copy: Copy | None = None  # None unless the file is known to match the block store
        self._one_at_a_time = asyncio.Lock()

    def __getattr__(self, name: str) -> Any:
        """Any method of `Store` that is not written out here."""
        if name not in dir(Store):
            raise AttributeError(name)
        return lambda *args, **named: self._run(methodcaller(name, *args, **named))

    async def latest(self) -> ListedGame | None:
        if not self._store and await self._blocks.is_empty():
            return None  # so a first visit's Home does not wait for sqlmodel to arrive
        return await self._run(lambda store: store.latest())

    async def is_damaged(self) -> bool:
        try:
            return await self._run(lambda store: store.is_damaged())
        except Damaged:  # it cannot even be opened
            return True

    async def copies(self) -> list[str]:
        return await self._blocks.kept()

    async def keep_copy(self, name: str, instead_of: Collection[str]) -> None:
        if not await self.is_damaged() and self._copy:
            await self._blocks.keep(name, self._copy.content)
            for old in instead_of:
                await self._blocks.drop(old)

    async def set_aside(self, name: str) -> None:
        async with self._one_at_a_time:
            self._copy = None
            if damaged := await self._blocks.read(None):
                await self._blocks.keep(name, damaged.content)
                await self._blocks.write(damaged.revision, {}, 0)

    @asynccontextmanager
    async def open_copy(self, name: str) -> AsyncIterator[Store]:
        from companion.storage.sql_store import SqlStore

        content = await self._blocks.fetch(name)
        with TemporaryDirectory() as folder:
            await asyncio.to_thread(Path(folder, FILE_NAME).write_bytes, content)
            with closing(SqlStore(Path(folder))) as copy:
                yield copy

    async def _run(self, work: Callable[[Store], Awaitable[T]]) -> T:
        async with self._one_at_a_time:
            for _attempt in range(_ATTEMPTS):
                store, copy = await self._refresh()
                self._copy = None
                result = await work(store)
                self._copy = await self._save_changes(copy)
                if self._copy:
                    return result
        raise StoreError(_("Another window of the app keeps saving at the same moment. Try again."))

    async def _refresh(self) -> tuple[Store, Copy]:
        """Return the local store and its content, after fetching whatever another tab saved."""
        copy = await self._blocks.read(self._copy.revision if self._copy else None)
        if copy is None:
            assert self._store
            assert self._copy
            return self._store, self._copy
        if self._fetch_sql and not self._store:
            await self._fetch_sql()
        # Imported late, and after a wait: sqlmodel takes a second or more, and Home need not wait.
        from companion.storage.copying import copies_beside
        from companion.storage.sql_store import SqlStore

        if self._store:
            self._store.close()
        else:
            # Taps queued behind that import must find their buttons before Home is redrawn.
            await asyncio.sleep(0.03)
        self._store = self._copy = None
        self._file.write_bytes(copy.content)
        self._store = SqlStore(self._file.parent)
        for spare in copies_beside(self._file):
            await self._blocks.keep(spare.name, spare.read_bytes())
            spare.unlink()
        return self._store, copy

    async def _save_changes(self, before: Copy) -> Copy | None:
        """Save the blocks that changed. Return None if another tab got there first."""
        with self._file.open("rb") as file:
            # SQLite counts every change in its header, so most calls need read no further.
            if file.read(_HEADER) == before.content[:_HEADER]:
                return before
        content = self._file.read_bytes()
        starts = range(0, len(content), BLOCK)
        changed = {
            start // BLOCK: block
            for start in starts
            if (block := content[start : start + BLOCK]) != before.content[start : start + BLOCK]
        }
        saved = await self._blocks.write(before.revision, changed, len(starts))
        return Copy(before.revision + 1, content) if saved else None
