"""What a screen is given of a game. All of it has passed through `SecretFilter`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from companion.rules import actions as act
from companion.rules.devices import HOST
from companion.rules.effects import apply
from companion.rules.events import EnteredBy, Event
from companion.rules.game import Game
from companion.rules.log import Entry, Log
from companion.rules.piles import Piles
from companion.scoring.boxes import box_matters
from companion.scoring.final import score
from companion.scoring.result import Result
from companion.table.finale import Beat, beats
from companion.table.secrets import SecretFilter


@dataclass(frozen=True)
class Viewer:
    author: str = HOST
    player: int | None = None  # who has asked to see their own tickets

    def filter(self, log: Log) -> SecretFilter:
        return SecretFilter(log, self.author, [self.player] if self.player else [])


_UNLISTED = (act.Finish, act.Amend, act.Withheld, act.Describe)

EVERYONE = Viewer()
"""The starting device with no tickets open: what it sees, anyone may."""


@dataclass(frozen=True)
class LogLine:
    number: int
    time: datetime
    move: act.Move
    event: Event
    by: EnteredBy | None  # None unless the game is shared
    corrected: bool
    waived: bool


@dataclass(frozen=True)
class View:
    game: Game
    length: int  # of the log
    next_player_id: int
    undo: act.Undo | None
    redo: act.Redo | None
    with_tickets: frozenset[int]  # who has entered any; at a real table that is plain to see
    turn_began: datetime | None  # None unless every turn is followed
    uncovered_before: tuple[datetime, EnteredBy | None] | None  # of tickets that are secret again
    rival_turn: act.RivalTurn | None  # the last turn, if the app took it; without its secrets

    @cached_property
    def result(self) -> Result:
        return score(self.game)

    @cached_property
    def box_matters(self) -> bool:
        return box_matters(self.game)

    @cached_property
    def finale(self) -> tuple[Beat, ...]:
        return beats(self.result)


def view_of(log: Log, viewer: Viewer) -> View:
    """Return the game as everyone may see it, with the viewer's own tickets if they asked."""
    game, secrets = log.game, viewer.filter(log)
    opened = (p.id for p in game.players if game.keeps_secrets and not secrets.hides_tickets_of(p))
    uncovered = next(opened, None)

    def is_mine(entry: Entry) -> bool:
        """With tickets uncovered, undo reaches only those; otherwise, only the other entries."""
        return (
            entry.author == viewer.author
            and (entry.author == HOST or not isinstance(entry.action, act.AddPlayer))
            and secrets.owner(entry.action) == uncovered
        )

    undos = (act.Undo(e.number) for e in reversed(log.in_effect) if is_mine(e))
    redos = (act.Redo(e.number) for e in reversed(log.undone) if is_mine(e))
    undo, redo = (
        next(filter(log.can_revise, undos), None),
        next(filter(log.can_revise, redos), None),
    )
    with_tickets = frozenset(player.id for player in game.players if player.tickets)
    began = (
        log.turn_entry.time if log.turn_entry and game.in_play and game.turns.following else None
    )
    return View(
        secrets.game(),
        len(log.entries),
        log.next_player_id,
        undo,
        redo,
        with_tickets,
        began,
        _uncovering(log),
        _rival_turn(log),
    )


def _rival_turn(log: Log) -> act.RivalTurn | None:
    game = log.game
    moves = reversed(log.moves.values()) if game.options.rivals and game.in_play else ()
    last = next(filter(act.is_turn, moves), None)
    if isinstance(last, act.RivalTurn) and any(p.id == last.player for p in game.players):
        return replace(last, kept=(), piles=Piles("", "", "", "", 0, ()))
    return None


def _uncovering(log: Log) -> tuple[datetime, EnteredBy | None] | None:
    """An entry that has been undone counts too, since nobody can unsee a ticket."""
    shared = log.game.devices.shared
    shows = act.Reveal | act.Finish if shared else act.EndGame
    entries = reversed(log.entries) if log.game.keeps_secrets else ()
    if last := next((entry for entry in entries if isinstance(entry.action, shows)), None):
        return last.time, log.entered_by(last.author) if shared else None
    return None


def log_lines(log: Log, before: int | None) -> Iterator[LogLine]:
    """Yield the moves in effect that everyone may know of, newest first."""
    secrets = EVERYONE.filter(log)
    for number, move in reversed(log.moves.items()):
        if (before and number >= before) or secrets.hides(move) or isinstance(move, _UNLISTED):
            continue
        last = log.corrections.get(number, log.entry(number))
        by = log.entered_by(last.author) if log.game.devices.shared else None
        time, event = log.entry(number).time, secrets.event(move)
        yield LogLine(number, time, move, event, by, number in log.corrections, bool(last.waived))


def replay(log: Log) -> list[tuple[Game, Event]]:
    """Return the position after each piece or turn, with that move. No position holds tickets."""
    game, frames = Game(log.options), []
    for move in log.moves.values():
        if not isinstance(move, act.TicketChange):
            game = apply(game, move.turn if isinstance(move, act.RivalTurn) else move)
        if isinstance(move, act.Turn | act.PieceEdit | act.SetPieces):
            frames.append((game, log.event(move)))
    return frames
