"""What a screen is given of a game. This is the one place where secrets are kept back."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from companion.rules import actions as act
from companion.rules.game import Game
from companion.rules.log import Entry, Log
from companion.scoring.final import score
from companion.scoring.result import Result
from companion.table.narration import narrate


@dataclass(frozen=True)
class LogLine:
    number: int
    time: datetime
    move: act.Move
    text: str
    corrected: bool
    waived: bool


@dataclass(frozen=True)
class View:
    game: Game
    next_player_id: int
    undo: act.Undo | None
    redo: act.Redo | None
    lines: tuple[LogLine, ...]

    @cached_property
    def result(self) -> Result:
        return score(self.game)


def view_of(log: Log, viewer: int | None) -> View:
    """Return the game as everyone may see it or, for a viewer, with that player's own tickets."""
    game = log.game
    if game.in_play:
        players = (p if p.id == viewer else replace(p, tickets=()) for p in game.players)
        game = replace(game, players=tuple(players))

    def is_mine(entry: Entry) -> bool:
        """Behind the cover, undo reaches one's own tickets; in the open, everything else."""
        return not isinstance(entry.action, act.Reveal) and keeper(log, entry.action) == (
            viewer if game.in_play else None
        )

    undo = next((act.Undo(e.number) for e in reversed(log.standing) if is_mine(e)), None)
    redo = next((act.Redo(e.number) for e in reversed(log.undone) if is_mine(e)), None)
    return View(game, log.next_player_id, undo, redo, _lines(log))


def keeper(log: Log, action: act.Action) -> int | None:
    """Return the player whose secret the action is, or None if anyone may know of it."""
    if isinstance(action, act.Revision):
        return keeper(log, log.entry(action.entry).action)
    if log.game.in_play and isinstance(action, act.HoldTicket | act.DropTicket):
        return action.player
    return None


def tell(log: Log, action: act.Action, viewer: int | None) -> str:
    """Return an action in words that give nothing away to this viewer."""
    hidden = keeper(log, action) not in (None, viewer)
    return "A change to a player’s tickets" if hidden else narrate(log, action)


def _lines(log: Log) -> tuple[LogLine, ...]:
    corrections = {e.action.entry: e for e in log.standing if isinstance(e.action, act.Correct)}
    return tuple(
        LogLine(
            number,
            log.entry(number).time,
            move,
            narrate(log, move),
            corrected=number in corrections,
            waived=bool(corrections.get(number, log.entry(number)).waived),
        )
        for number, move in log.moves.items()
        if keeper(log, move) is None and not isinstance(move, act.Reveal)
    )
