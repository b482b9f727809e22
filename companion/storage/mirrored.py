"""A database in a folder that does not last, with its true copy on a shelf that does.

This is how a browser keeps games: each tab has files in memory, and all tabs share IndexedDB.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, cast

from companion.storage import FILE_NAME
from companion.table.store import Store, StoreError

if TYPE_CHECKING:
    from companion.storage.sql_store import SqlStore

BLOCK = 16 * 1024
_ATTEMPTS = 5


@dataclass(frozen=True)
class Copy:
    revision: int  # 0 while nothing is stored
    content: bytes


class Shelf(Protocol):
    """Holds one file as numbered blocks. Each method is atomic, and may raise `StoreError`."""

    async def read(self, unless: int | None) -> Copy | None:
        """Return the file, or None if it is still at the revision `unless`."""
        ...

    async def write(self, revision: int, blocks: Mapping[int, bytes], count: int) -> bool:
        """Durably step from `revision` to the next, or return False if it is not the latest."""
        ...

    async def keep(self, name: str, content: bytes) -> None:
        """Durably put another file aside, such as the copy made before a migration."""
        ...


def mirrored_store(folder: Path, shelf: Shelf) -> Store:
    return cast(Store, _Mirror(folder, shelf))


class _Mirror:
    def __init__(self, folder: Path, shelf: Shelf) -> None:
        self._file = folder / FILE_NAME
        self._shelf = shelf
        self._store: SqlStore | None = None
        self._copy: Copy | None = None  # None unless the file is known to match the shelf
        self._one_at_a_time = asyncio.Lock()

    def __getattr__(self, name: str) -> Callable[..., Awaitable[Any]]:
        if name.startswith("_") or not hasattr(Store, name):
            raise AttributeError(name)
        return partial(self._call, name)

    async def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        async with self._one_at_a_time:
            for _ in range(_ATTEMPTS):
                copy = await self._catch_up()
                self._copy = None
                result = await getattr(self._store, method)(*args, **kwargs)
                self._copy = await self._shelve(copy)
                if self._copy:
                    return result
        raise StoreError("Another window of the app keeps saving at the same moment. Try again.")

    async def _catch_up(self) -> Copy:
        copy = await self._shelf.read(self._copy.revision if self._copy else None)
        if copy is None:
            assert self._copy
            return self._copy
        # Imported late, and after a wait: sqlmodel takes a second or more, and Home need not wait.
        from companion.storage.sql_store import SqlStore

        if self._store:
            self._store.close()
        else:
            # Taps queued behind that import must find their buttons before Home is redrawn.
            await asyncio.sleep(0.03)
        self._store = self._copy = None
        self._file.write_bytes(copy.content)
        self._store = SqlStore(self._file.parent)
        for spare in set(self._file.parent.glob(f"*{self._file.suffix}")) - {self._file}:
            await self._shelf.keep(spare.name, spare.read_bytes())
            spare.unlink()
        return copy

    async def _shelve(self, before: Copy) -> Copy | None:
        """Save the blocks that changed. Return None if another tab got there first."""
        content = self._file.read_bytes()
        if content == before.content:
            return before
        starts = range(0, len(content), BLOCK)
        changed = {
            start // BLOCK: block
            for start in starts
            if (block := content[start : start + BLOCK]) != before.content[start : start + BLOCK]
        }
        saved = await self._shelf.write(before.revision, changed, len(starts))
        return Copy(before.revision + 1, content) if saved else None
