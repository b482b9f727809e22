"""How far the finale has got. Every screen of a game shows the same moment."""

from dataclasses import dataclass

from companion.table.finale import Stage
from companion.ui.shell.bookmarks import Bookmark
from companion.ui.shell.context import GameContext


@dataclass(frozen=True)
class FinaleStep:
    stage: Stage = Stage.ROUTES
    beat: int = 0  # within the stage, such as which ticket
    began: float = 0  # by `time.time`
    running: bool = False  # it goes on by itself


STEP = Bookmark[FinaleStep | None]("finale", FinaleStep, None, shared=True)


def step_of(ui: GameContext) -> FinaleStep:
    """A finished game opens on its result, and no other shows one before it is saved."""
    game, step = ui.game, STEP.of(ui.client)
    if game.is_final:
        return step or FinaleStep(Stage.WINNER)
    unsaved = step and step.stage >= Stage.WINNER and game.can_be_finished
    return step if step and not unsaved else FinaleStep()
