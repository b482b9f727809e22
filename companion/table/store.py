"""What the app needs from the place where games are kept."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Protocol, TypeVar

from companion.rules.log import Entry, Log
from companion.table.bookmark import Bookmark
from companion.table.summary import Seat, Summary
from companion.table.tally import Key, Sum

T = TypeVar("T")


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


class Outcome(NamedTuple):
    """One player's result in a finished game."""

    game: str
    started: datetime
    seat: Seat


class Store(Protocol):
    """Every write returns once it is durable. Every method may raise `StoreError`.

    A method may be run again if another window got in first, so none takes a used-up iterator.
    """

    async def create(self, game: SavedGame, summary: Summary) -> None: ...

    async def append(self, game_id: str, entries: Sequence[Entry], summary: Summary) -> None: ...

    async def set_bookmark(self, game_id: str, bookmark: Bookmark) -> None: ...

    async def set_deleted(self, game_id: str, deleted: bool) -> None: ...

    async def load(self, game_id: str) -> SavedGame | None: ...

    async def latest(self) -> Listing | None:
        """Return the game with players that was touched last."""
        ...

    async def history(self, limit: int, names: Collection[str] | None) -> list[Listing]:
        """Return games with players, newest first; given `names`, only those people's."""
        ...

    async def outcomes(self) -> list[Outcome]:
        """Return every result, oldest first. Like the next three, it leaves out the examples."""
        ...

    async def sums(self, *kinds: Sum, of: Collection[str] | None = None) -> dict[Key, int]:
        """Return the running sums of these kinds; given `of`, only those with such a subject."""
        ...

    async def recent_totals(self, people: Sequence[Collection[str]], limit: int) -> list[list[int]]:
        """Return the last totals, oldest first, for each person's keys of names."""
        ...

    async def records(self, figures: Sequence[str]) -> list[Outcome]:
        """Return the result that first reached the highest value of each figure, if any."""
        ...

    async def names(self) -> dict[str, str]: ...

    async def set_names(self, names: Mapping[str, str]) -> None:
        """Set the name shown for each key; an empty one clears it."""
        ...

    async def scan(self, read: Callable[[Iterable[SavedGame]], T]) -> T:
        """Hand every game but the examples to `read`, one at a time."""
        ...

    async def merge(
        self, games: Callable[[], Iterable[SavedGame]], names: Mapping[str, str]
    ) -> tuple[list[str], int]:
        """Add games and names, all or none. Return the ids taken in, and how many were known."""
        ...
