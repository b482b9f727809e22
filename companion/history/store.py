"""What History needs from the place where games are kept."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol

from companion.files.backup import Identity
from companion.history.people import Roster
from companion.history.summary import Figure, Seat, Summary
from companion.history.tally import Sum, SumKey
from companion.rules.options import Options
from companion.table.store import GameKind, GameStore, SavedGame

KEEP_DELETED = timedelta(days=30)


@dataclass(frozen=True)
class ListedGame:
    id: str
    kind: GameKind
    started: datetime
    summary: Summary
    deleted: datetime | None = None
    place: str = ""
    note: str = ""


class Outcome(NamedTuple):
    """One player's result in a finished game."""

    game: str
    started: datetime
    seat: Seat
    options: Options
    checked: bool = True  # false for the score pad


@dataclass(frozen=True)
class DamagedGame:
    """What can still be told of a game that cannot be read."""

    id: str
    started: datetime | None
    seats: tuple[Seat, ...]


class Totals(Protocol):
    """What statistics are made from: all finished games but the examples, or some of them."""

    async def sums(self, *kinds: Sum) -> dict[SumKey, int]:
        """Return the running sums of these kinds."""

    async def recent_totals(self, people: Sequence[Collection[str]], limit: int) -> list[list[int]]:
        """Return each person's last totals, oldest first. A person is their identities' ids."""

    async def records(self, figures: Sequence[Figure]) -> list[list[Outcome]]:
        """Return the results that have the highest value of each figure, oldest first."""


class Store(GameStore, Totals, Protocol):
    """A method may be run again if another window saved first, so none takes an iterator."""

    async def create(self, game: SavedGame) -> None:
        """Add a game, and erase old examples and whatever has been in the bin long enough."""

    async def set_deleted(self, game_id: str, deleted: bool) -> None: ...

    async def latest(self) -> ListedGame | None:
        """Return the game with players that was last added to. It is never an example."""

    async def history(self, limit: int, people: Collection[str] | None) -> list[ListedGame]:
        """Return games with players, newest first; given `people`, only those with such an id."""

    async def find(self, text: str, names: Mapping[str, str], limit: int) -> list[ListedGame]:
        """Like `history`, without games that were never begun. `names` has each identity's."""

    async def deleted(self, limit: int) -> list[ListedGame]:
        """Return the games in the bin, the last deleted first."""

    async def outcomes(self) -> list[Outcome]:
        """Return every result but the examples', oldest first."""

    async def finished(self, people: Collection[str] | None) -> list[ListedGame]:
        """Return the same as games, with no notes; given `people`, only those with such an id."""

    async def roster(self) -> Roster: ...

    async def save_people(self, identities: Sequence[Identity]) -> None:
        """Add them, or replace those of the same ids."""

    async def meetings(self, identities: Collection[str]) -> set[tuple[str, str]]:
        """Return each of these with each other identity that has sat in a game outside the bin."""

    async def game_ids(self, with_bin: bool = False) -> list[str]:
        """Return the games with players, oldest first. Damage hides as few as it can."""

    async def read_games(self, ids: Sequence[str]) -> list[SavedGame | DamagedGame]:
        """Return those that exist, even in the bin. Damage to one does not affect the others."""

    async def put_games(self, games: Sequence[SavedGame]) -> None:
        """Add games or replace those of the same ids."""

    async def erase(self, game_id: str) -> None: ...

    async def last_backup(self) -> tuple[datetime | None, int]:
        """Return when it was made, and how many games have been finished since."""

    async def note_backup(self, time: datetime) -> None: ...

    async def is_damaged(self) -> bool: ...

    async def copies(self) -> list[str]:
        """Return the names of the copies of the database."""

    async def keep_copy(self, name: str, instead_of: Collection[str]) -> None:
        """Copy a sound database, and then erase some other copies."""

    async def set_aside(self, name: str) -> None:
        """Make the database a copy of this name, as it is, and go on with an empty one."""

    def open_copy(self, name: str) -> AbstractAsyncContextManager["Store"]:
        """Give a copy's games. The copy itself is not changed."""
