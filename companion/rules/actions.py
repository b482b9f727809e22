"""Everything that can be recorded. Actions name things by id, so they can be stored as they are."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from companion.board import Color
from companion.rules.details import Details
from companion.rules.options import Options
from companion.rules.pad import Line
from companion.rules.piles import Piles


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
class SetOptions:
    """Change the variant or the house rules; the board and the kind of game stay."""

    options: Options


@dataclass(frozen=True)
class MoveSeat:
    player: int
    seat: int  # counted from 0


@dataclass(frozen=True)
class StartWith:
    player: int


@dataclass(frozen=True)
class Claim:
    player: int
    track: str
    out_of_turn: bool = False  # entered afterwards, so it does not move the turn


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
    out_of_turn: bool = False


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
class SetPieces:
    """Seat any newcomers, and make these the only routes and stations on the board."""

    newcomers: tuple[AddPlayer, ...]
    routes: tuple[Claim, ...]
    stations: tuple[BuildStation, ...]


@dataclass(frozen=True)
class HoldTicket:
    player: int
    ticket: str


@dataclass(frozen=True)
class DropTicket:
    player: int
    ticket: str


@dataclass(frozen=True)
class SetDepots:
    player: int
    unused: int


@dataclass(frozen=True)
class DrawCards:
    """A turn that puts nothing on the board."""

    player: int


@dataclass(frozen=True)
class DrawTickets:
    player: int


@dataclass(frozen=True)
class DeclineTunnel:
    player: int
    track: str


PlainTurn = Claim | BuildStation | DrawCards | DrawTickets | DeclineTunnel


@dataclass(frozen=True)
class RivalTurn:
    """A turn that the app took, with its cards afterwards, so that one undo takes both back."""

    class Did(StrEnum):
        CLAIM = "claim"
        BUILD = "build-station"
        DRAW_CARDS = "draw-cards"
        DRAW_TICKETS = "draw-tickets"
        TURN_BACK = "decline-tunnel"

    player: int
    did: Did
    spot: str  # the track or the city, if any
    kept: tuple[str, ...]  # tickets
    piles: Piles

    @classmethod
    def of(cls, turn: PlainTurn, kept: tuple[str, ...], piles: Piles) -> "RivalTurn":
        did = next(did for did, kind in _DONE.items() if isinstance(turn, kind))
        spot = getattr(turn, "track", "") or getattr(turn, "city", "")
        return cls(turn.player, did, spot, kept, piles)

    @property
    def turn(self) -> PlainTurn:
        kind = _DONE[self.did]
        spot = [] if kind in (DrawCards, DrawTickets) else [self.spot]
        turn: PlainTurn = kind(self.player, *spot)
        return turn


_DONE: dict[RivalTurn.Did, Any] = {
    RivalTurn.Did.CLAIM: Claim,
    RivalTurn.Did.BUILD: BuildStation,
    RivalTurn.Did.DRAW_CARDS: DrawCards,
    RivalTurn.Did.DRAW_TICKETS: DrawTickets,
    RivalTurn.Did.TURN_BACK: DeclineTunnel,
}


@dataclass(frozen=True)
class StartPad:
    """Keep this game on the score pad."""


@dataclass(frozen=True)
class TotalsOnly:
    on: bool


@dataclass(frozen=True)
class WriteFigure:
    player: int
    line: Line
    value: int | None  # None rubs it out


@dataclass(frozen=True)
class FollowTurns:
    """Record every turn, or only what lands on the board."""

    on: bool


@dataclass(frozen=True)
class TurnOf:
    """Say who is to play now."""

    player: int


@dataclass(frozen=True)
class StartLastRound:
    """Say who was first down to their last trains, where the log cannot tell."""

    player: int


@dataclass(frozen=True)
class FinalTurn:
    """Say whether a player still has their turn in the last round."""

    player: int
    left: bool


@dataclass(frozen=True)
class Describe:
    details: Details


@dataclass(frozen=True)
class EndGame:
    pass


@dataclass(frozen=True)
class Reopen:
    pass


@dataclass(frozen=True)
class Reveal:
    """Show everyone's tickets to everyone."""


@dataclass(frozen=True)
class Finish:
    """Make the result count. All tickets are shown."""


@dataclass(frozen=True)
class Amend:
    """Let a finished game be changed. It does not count until it is finished again."""


@dataclass(frozen=True)
class Share:
    """Open the game to other devices, or replace its invitation."""

    host: str
    invitation: int


@dataclass(frozen=True)
class TakeOver:
    """Make another device the starting device."""

    host: str


@dataclass(frozen=True)
class Sit:
    player: int
    device: str


@dataclass(frozen=True)
class LeaveSeat:
    """Give a seat back to the starting device."""

    player: int


@dataclass(frozen=True)
class Watch:
    device: str


@dataclass(frozen=True)
class Withheld:
    """In an export, the place of an entry that was left out."""


@dataclass(frozen=True)
class Undo:
    entry: int


@dataclass(frozen=True)
class Redo:
    entry: int


@dataclass(frozen=True)
class Correct:
    """Put another move in an entry's place, or none, and keep all that followed."""

    entry: int
    move: "Move | None"


Seating = AddPlayer | RemovePlayer | Rename | Recolor | MoveSeat | StartWith
SetUp = Seating | SetOptions
Turn = PlainTurn | RivalTurn
PieceEdit = RemoveRoute | GiveRoute | RemoveStation | GiveStation
TurnCall = TurnOf | StartLastRound | FinalTurn
"""A tap on a player, which says how the turns stand."""
TurnSetting = TurnCall | StartWith | FollowTurns | EndGame | Reopen
"""What changes the turns and puts nothing on the board."""
GameFlow = TurnSetting | Reveal | Finish | Amend | Describe
TicketChange = HoldTicket | DropTicket
Sharing = Share | TakeOver | Sit | LeaveSeat | Watch
PadMove = StartPad | TotalsOnly | WriteFigure

OfPlayer = (
    Seating | Turn | PieceEdit | TicketChange | Sit | LeaveSeat | WriteFigure | TurnCall | SetDepots
)
"""The moves that have a `player`."""

Permanent = Reveal | Finish | Amend | Withheld | Sharing | StartPad | Describe
"""What no undo or correction can take back."""

ForScoring = TicketChange | WriteFigure | Sharing | Describe
"""What a full log still takes, besides the end of the game."""
Holdings = Turn | PieceEdit | SetPieces | TicketChange | SetDepots

Move = Sharing | Withheld | SetUp | Holdings | GameFlow | PadMove
"""An action on the position."""

Revision = Undo | Redo | Correct
"""An action on an earlier entry of the log."""

Action = Move | Revision


def is_turn(action: Action | None) -> bool:
    """Tell whether the action is the turn that has just been taken."""
    if isinstance(action, Claim | BuildStation):
        return not action.out_of_turn
    return isinstance(action, Turn)
