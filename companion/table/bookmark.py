"""Where each device was in a game, so that the app can return there."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import TypedDict

from companion.rules.devices import HOST
from companion.table.attempt import TunnelAttempt
from companion.table.audit import Audit
from companion.table.draft import Draft
from companion.table.screen_id import ScreenId


class Stage(IntEnum):
    """How far the reveal has got. The numbers are stored."""

    ROUTES = 0
    TICKETS = 1
    STATIONS = 2
    BONUSES = 3
    WINNER = 4
    SCORE_SHEET = 5


class BookmarkChanges(TypedDict, total=False):
    """The fields of a bookmark that a device may set."""

    screen: ScreenId
    player: int | None
    stations: bool
    solo: bool
    by_list: bool
    map_turns: int
    line_city: str | None
    stage: Stage
    beat: int
    catching_up: bool
    scoreboard: bool
    hide_scores: bool
    coach: bool
    tips_given: str
    attempt: TunnelAttempt | None
    draft: Draft | None
    audit: Audit | None


@dataclass(frozen=True)
class Bookmark:
    """One device's place in a game. The starting device's bookmark also holds the guests'."""

    screen: ScreenId = ScreenId.PLAYERS
    player: int | None = None
    stations: bool = False  # taps on the map place stations
    solo: bool = False  # the map shows the chosen player alone
    by_list: bool = False
    map_turns: int = 0  # in quarters, clockwise
    line_city: str | None = None
    stage: Stage = Stage.ROUTES
    beat: int = 0  # within the stage, such as which ticket
    catching_up: bool = False  # pieces are entered as `late`
    scoreboard: bool = False
    hide_scores: bool = False
    coach: bool = False
    tips_given: str = ""  # ids of rules, with spaces between
    attempt: TunnelAttempt | None = None
    draft: Draft | None = None  # a photo that is being checked
    audit: Audit | None = None  # what an accepted photo left open
    guests: Mapping[str, "Bookmark"] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not (isinstance(self.screen, ScreenId) and isinstance(self.stage, Stage)):
            raise TypeError(f"{self.screen!r} and {self.stage!r} are not a ScreenId and a Stage")

    @property
    def common(self) -> BookmarkChanges:
        """The fields that are the same on every device."""
        return {
            "stage": self.stage,
            "beat": self.beat,
            "hide_scores": self.hide_scores,
            "audit": self.audit,
        }

    def of(self, author: str) -> "Bookmark":
        if author == HOST:
            return self
        return replace(self.guests.get(author, Bookmark(ScreenId.MAP)), **self.common)

    def changed(self, author: str, changes: BookmarkChanges) -> "Bookmark":
        mine = replace(self.of(author), **changes)
        if author == HOST:
            return mine
        guests = {**self.guests, author: replace(mine, audit=None)}
        return replace(replace(self, **mine.common), guests=guests)
