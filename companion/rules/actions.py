"""Everything that can be recorded. Actions name things by id, so they can be stored as they are."""

from dataclasses import dataclass

from companion.rules.game import Color


@dataclass(frozen=True)
class AddPlayer:
    player: int
    color: Color
    name: str = ""


@dataclass(frozen=True)
class RemovePlayer:
    player: int


@dataclass(frozen=True)
class Rename:
    player: int
    name: str


@dataclass(frozen=True)
class Recolor:
    """Take a colour; whoever had it gets this player's old one."""

    player: int
    color: Color


@dataclass(frozen=True)
class Claim:
    player: int
    track: str


@dataclass(frozen=True)
class RemoveRoute:
    player: int
    track: str


@dataclass(frozen=True)
class GiveRoute:
    player: int
    track: str
    to: int


@dataclass(frozen=True)
class BuildStation:
    player: int
    city: str


@dataclass(frozen=True)
class RemoveStation:
    player: int
    city: str


@dataclass(frozen=True)
class GiveStation:
    player: int
    city: str
    to: int


@dataclass(frozen=True)
class HoldTicket:
    player: int
    ticket: str


@dataclass(frozen=True)
class DropTicket:
    player: int
    ticket: str


@dataclass(frozen=True)
class Reveal:
    """The results were opened. What has been seen cannot be unseen, so undo passes over it."""


@dataclass(frozen=True)
class Undo:
    entry: int


@dataclass(frozen=True)
class Redo:
    entry: int


Move = (
    AddPlayer
    | RemovePlayer
    | Rename
    | Recolor
    | Claim
    | RemoveRoute
    | GiveRoute
    | BuildStation
    | RemoveStation
    | GiveStation
    | HoldTicket
    | DropTicket
    | Reveal
)
"""An action on the position."""

Revision = Undo | Redo
"""An action on an earlier entry of the log."""

Action = Move | Revision
