"""What a table needs from the place where games are kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from companion.rules.log import Entry, Log
from companion.table.bookmark import Bookmark
from companion.table.summary import Summary


class StoreError(Exception):
    """Games cannot be read or saved. The message is a sentence for the user."""


class Overtaken(StoreError):
    """Another copy of the app has added to this game since it was read."""


class Kind(StrEnum):
    FINISHED = "finished"
    PLAY_ALONG = "play-along"
    EXAMPLE = "example"


@dataclass(frozen=True)
class SavedGame:
    id: str
    kind: Kind
    started: datetime
    log: Log
    bookmark: Bookmark


@dataclass(frozen=True)
class Listing:
    id: str
    kind: Kind
    started: datetime
    summary: Summary


class Store(Protocol):
    """Every write returns once it is durable. Every method may raise `StoreError`."""

    async def create(self, game: SavedGame, summary: Summary) -> None: ...

    async def append(self, game_id: str, entries: Sequence[Entry], summary: Summary) -> None: ...

    async def set_bookmark(self, game_id: str, bookmark: Bookmark) -> None: ...

    async def load(self, game_id: str) -> SavedGame | None: ...

    async def recent(self, limit: int, offset: int = 0) -> list[Listing]:
        """Return games that have players, the last one touched first."""
        ...
