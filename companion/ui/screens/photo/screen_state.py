"""What the photo screen holds while it is open, and what the device remembers of a photo."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.board import Color, Point
from companion.table import store
from companion.table.audit import Audit
from companion.table.draft import Draft
from companion.ui.screens.game_actions import GameActions
from companion.ui.screens.photo.held import Photo
from companion.ui.shell.bookmarks import Bookmark
from companion.wording.refusals import Explanation

if TYPE_CHECKING:
    from companion.photo.pixels import Array


DRAFT = Bookmark[Draft | None](store.DRAFT, Draft, None)
AUDIT = Bookmark[Audit | None]("audit", Audit, None, shared=True)  # what a photo left open


@dataclass
class Working:
    done: float = 0  # from 0 to 1
    photo: bytes = b""


@dataclass
class Failed:
    why: Explanation
    picture: "Array | None" = None  # kept if placing the corners by hand could help
    photo: bytes = b""  # the same, as a file
    corners: tuple[Point, ...] | None = None  # in pixels, while they are being placed


@dataclass(frozen=True)
class Correcting:
    spots: tuple[str, ...]  # one, or the two tracks of a double
    unanswered: tuple[str, ...]
    then: "WholePhoto | None" = None


@dataclass(frozen=True)
class AddingStation:
    color: Color


@dataclass(frozen=True)
class WholePhoto:
    """The photo with its tags, to tap what is wrong."""


@dataclass(frozen=True)
class AnotherPhoto:
    """The ways to enter a board again. The draft stays until another replaces it."""


Detour = Correcting | AddingStation | WholePhoto | AnotherPhoto
"""A step aside from the draft's next question."""


@dataclass
class PhotoScreen:
    stage: Working | Failed | None = None  # it hides the draft
    detour: Detour | None = None
    offers: GameActions | None = None


@dataclass
class Carried:
    """A reading of another board, on its way to the game that is started for it."""

    reading: tuple[Draft, Photo] | None = None
