"""What a live game needs from the place where it is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from companion.rules.game import Game
from companion.rules.log import Entry, Log

DRAFT = "draft"
"""The bookmark of a photo that is being checked, which makes a game worth continuing."""


class StoreError(Exception):
    """Games cannot be read or saved. The message is for the user, in their language."""


class Damaged(StoreError):
    """The database as a whole is broken, and is not written to."""


class Overtaken(StoreError):
    """Another copy of the app has added to this game since it was read."""


class GameKind(StrEnum):
    FINISHED = "finished"
    PLAY_ALONG = "play-along"
    SCORE_PAD = "score-pad"
    EXAMPLE = "example"  # it never counts
    ADVICE = "advice"  # one player's own copy of a game, for its plan; it never counts
    RECEIVED = "received"  # from a result link, to look at; it never counts

    @property
    def is_kept(self) -> bool:
        return self not in (GameKind.EXAMPLE, GameKind.ADVICE, GameKind.RECEIVED)


@dataclass(frozen=True)
class SavedGame:
    id: str
    kind: GameKind
    started: datetime
    log: Log
    people: tuple[str | None, ...] = ()  # each seat's person, where that is known
    deleted: datetime | None = None
    in_backup: bool = False  # set it to say that it has just come from one


class GameStore(Protocol):
    """Every write returns once it is durable. Every method may raise `StoreError`."""

    async def load(self, game_id: str) -> SavedGame | None: ...

    async def append(self, game_id: str, entries: Sequence[Entry], game: Game) -> None:
        """Add entries to a log. `game` is the position after them."""

    async def bookmarks(self, game_id: str) -> dict[str, dict[str, str | None]]:
        """Return what each author remembers of a game, by name. The texts are the screens' own."""

    async def set_bookmark(self, game_id: str, author: str, name: str, text: str | None) -> None:
        """With no text, forget it."""
