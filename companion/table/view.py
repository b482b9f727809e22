"""What a screen is given of a game."""

from dataclasses import dataclass
from functools import cached_property

from companion.rules import actions as act
from companion.rules.game import Game
from companion.rules.log import Log
from companion.scoring.final import score
from companion.scoring.result import Result


@dataclass(frozen=True)
class View:
    game: Game
    next_player_id: int
    undo: act.Undo | None
    redo: act.Redo | None

    @cached_property
    def result(self) -> Result:
        return score(self.game)

    @classmethod
    def of(cls, log: Log) -> "View":
        undoable, redoable = log.undoable, log.redoable
        return cls(
            log.game,
            log.next_player_id,
            act.Undo(undoable.number) if undoable else None,
            act.Redo(redoable.number) if redoable else None,
        )
