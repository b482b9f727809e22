"""What each device may do at a shared table."""

from companion.rules import actions as act
from companion.rules.devices import HOST
from companion.rules.log import MAX_ENTRIES, Log
from companion.rules.rule import Refusal, Rule

MAX_DISPLAYS = 3


def permit(log: Log, action: act.Action, author: str) -> None:
    """Raise a `Refusal` unless the author may record the action."""
    if len(log.entries) >= MAX_ENTRIES:
        raise Refusal(
            Rule.RECORD, f"A game holds {MAX_ENTRIES} entries at most.", "Start a new one."
        )
    if problem := _problem(log, action, author):
        raise Refusal(Rule.RECORD, *problem)


def _problem(log: Log, action: act.Action, author: str) -> tuple[str, str] | None:
    game, devices = log.game, log.game.devices
    if not devices.plays(author):
        return "This device has no seat at the table.", "Record it on a player’s phone."
    match action:
        case act.Undo(number) | act.Redo(number) | act.Correct(number) if (
            not 0 < number <= len(log.entries)
        ):
            return "There is no such entry.", "Try again."
        case act.Undo(number) | act.Redo(number):
            if log.entry(number).author != author:
                return "That was entered on another device.", "Correct it in the log instead."
            return _problem(log, log.entry(number).action, author)
        case act.Correct(number, move):
            moves = (log.entry(number).action, *([move] if move else []))
            return next(filter(None, (_problem(log, move, author) for move in moves)), None)
        case act.HoldTicket(player) | act.DropTicket(player):
            if game.keeps_secrets and devices.keeper(player) != author:
                return "Those tickets belong to another device.", "Pick them on that one."
        case act.Rename(player) | act.Recolor(player) if devices.keeper(player) == author:
            pass
        case act.Sit(_, device) if devices.author(device) == HOST:
            return "The starting device cannot take over a seat.", "Move it to another phone."
        case _ if isinstance(action, act.SetUp | act.Sharing) and author != HOST:
            return "Only the device that started the game can change that.", "Ask whoever has it."
    return None
