"""A finished game takes corrections directly, and counts again as soon as it has a result."""

from collections.abc import Collection
from datetime import datetime

from companion.rules import actions as act
from companion.rules.game import Game
from companion.rules.log import Log
from companion.rules.rule import Rule
from companion.scoring.boxes import box_matters
from companion.scoring.pad import add_up

_KEEPS_THE_RESULT = act.Finish | act.Amend | act.Reopen | act.Sharing | act.Describe | act.Rename


def has_result(game: Game) -> bool:
    return game.can_be_finished and (not game.pad or add_up(game).is_final)


def record(
    log: Log, action: act.Action, time: datetime, author: str, waived: Collection[Rule] = ()
) -> Log:
    """Like `Log.record`, with `Amend` before a correction and `Finish` after it."""
    if isinstance(action, _KEEPS_THE_RESULT):
        return log.record(action, time, author, waived)
    if log.game.is_final:
        log = log.record(act.Amend(), time, author)
    log = log.record(action, time, author, waived)
    if _is_amended(log) and has_result(log.game) and not box_matters(log.game):
        log = log.record(act.Finish(), time, author)
    return log


def _is_amended(log: Log) -> bool:
    moves = reversed(log.moves.values()) if log.game.revealed else ()
    return next((m for m in moves if isinstance(m, act.Amend | act.Reopen)), None) == act.Amend()
