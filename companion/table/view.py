"""What a screen is given of a game. This is the one place where secrets are kept back."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from companion.rules import actions as act
from companion.rules.devices import HOST
from companion.rules.effects import apply
from companion.rules.game import Game
from companion.rules.log import Entry, Log
from companion.scoring.final import score
from companion.scoring.result import Result
from companion.table.narration import entered_by, narrate


@dataclass(frozen=True)
class Viewer:
    author: str = HOST
    player: int | None = None  # who has asked to see their own tickets


EVERYONE = Viewer()
"""The starting device with no tickets open: what it sees, anyone may."""


@dataclass(frozen=True)
class LogLine:
    number: int
    time: datetime
    move: act.Move
    text: str
    by: str  # empty unless the game is shared
    corrected: bool
    waived: bool


@dataclass(frozen=True)
class View:
    game: Game
    next_player_id: int
    undo: act.Undo | None
    redo: act.Redo | None
    with_tickets: frozenset[int]  # who has entered any; at a real table that is plain to see

    @cached_property
    def result(self) -> Result:
        return score(self.game)


def view_of(log: Log, viewer: Viewer) -> View:
    """Return the game as everyone may see it, with the viewer's own tickets if they asked."""
    game, own = log.game, _own(log, viewer)
    with_tickets = frozenset(player.id for player in game.players if player.tickets)
    if game.keeps_secrets:
        players = (p if p.id == own else replace(p, tickets=()) for p in game.players)
        game = replace(game, players=tuple(players))

    def is_mine(entry: Entry) -> bool:
        """With tickets open, undo reaches those; otherwise, the device's other entries."""
        return (
            entry.author == viewer.author
            and not isinstance(entry.action, act.Lasting)
            and (entry.author == HOST or not isinstance(entry.action, act.AddPlayer))
            and keeper(log, entry.action) == own
        )

    undo = next((act.Undo(e.number) for e in reversed(log.standing) if is_mine(e)), None)
    redo = next((act.Redo(e.number) for e in reversed(log.undone) if is_mine(e)), None)
    return View(game, log.next_player_id, undo, redo, with_tickets)


def _own(log: Log, viewer: Viewer) -> int | None:
    """Return the player whose secrets the viewer is shown."""
    entitled = viewer.player and log.game.devices.keeper(viewer.player) == viewer.author
    return viewer.player if entitled and log.game.keeps_secrets else None


def keeper(log: Log, action: act.Action) -> int | None:
    """Return the player whose secret the action is, or None if anyone may know of it."""
    if isinstance(action, act.Revision):
        return keeper(log, log.entry(action.entry).action)
    if log.game.keeps_secrets and isinstance(action, act.HoldTicket | act.DropTicket):
        return action.player
    return None


def tell(log: Log, action: act.Action, viewer: Viewer) -> str:
    """Return an action in words that give nothing away to this viewer."""
    hidden = keeper(log, action) not in (None, _own(log, viewer))
    return "A change to a player’s tickets" if hidden else narrate(log, action)


def log_lines(log: Log) -> list[LogLine]:
    """Return the moves that stand and that everyone may know of, oldest first."""
    corrections = {e.action.entry: e for e in log.standing if isinstance(e.action, act.Correct)}
    lines = []
    for number, move in log.moves.items():
        if keeper(log, move) is None and not isinstance(move, act.Reveal | act.Withheld):
            last = corrections.get(number, log.entry(number))
            by = entered_by(log, last.author) if log.game.devices.shared else ""
            time, text = log.entry(number).time, narrate(log, move)
            lines.append(
                LogLine(number, time, move, text, by, number in corrections, bool(last.waived))
            )
    return lines


def replay(log: Log) -> list[tuple[Game, str]]:
    """Return the board after each piece or turn, with the move in words. It holds no tickets."""
    game, frames = Game(log.options), []
    for move in log.moves.values():
        if not isinstance(move, act.HoldTicket | act.DropTicket):
            game = apply(game, move)
        if isinstance(move, act.Turn | act.Mend):
            frames.append((game, narrate(log, move)))
    return frames
