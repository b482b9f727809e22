"""IndexedDB as the database's block store, through companion/browser/offline/page/blocks.js."""

from collections.abc import Callable, Mapping
from typing import Any

from companion.storage.mirrored import Copy
from companion.table.store import StoreError
from companion.wording.language import N_, translate

_FULL = N_(
    "This phone’s storage is full, so that was not saved. Everything shown before is safe. "
    "Free some space, then try again."
)
_UNAVAILABLE = N_(
    "This browser is not letting the app use its storage, so games cannot be opened or saved. "
    "Leave private browsing, or allow this site to store data, then open the app again."
)


class IndexedDb:
    def __init__(self, script: Any, report: Callable[[str], None]) -> None:
        """`report` is called with each failure's message, and an empty one once saving works."""
        self._script = script
        self._report = report

    async def is_empty(self) -> bool:
        return not self._checked(await self._script.probe()).revision

    async def read(self, unless: int | None) -> Copy | None:
        reply = self._checked(await self._script.read(unless))
        if reply.revision == unless:
            return None
        return Copy(reply.revision, b"".join(block.to_bytes() for block in reply.blocks))

    async def write(self, revision: int, blocks: Mapping[int, bytes], count: int) -> bool:
        reply = self._checked(await self._script.write(revision, dict(blocks), count))
        self._report("")
        return bool(reply.saved)

    async def keep(self, name: str, content: bytes) -> None:
        self._checked(await self._script.keep(name, content))

    async def kept(self) -> list[str]:
        return list(self._checked(await self._script.kept()).names)

    async def fetch(self, name: str) -> bytes:
        content = self._checked(await self._script.fetchKept(name)).content
        return bytes(content.to_bytes()) if content else b""

    async def drop(self, name: str) -> None:
        self._checked(await self._script.drop(name))

    def _checked(self, reply: Any) -> Any:
        if failure := getattr(reply, "failure", None):
            message = translate(_FULL if failure == "QuotaExceededError" else _UNAVAILABLE)
            self._report(message)
            raise StoreError(message)
        return reply
