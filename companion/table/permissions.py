"""What each device may do at a shared table."""

from companion.rules import actions as act
from companion.rules import refusals
from companion.rules.devices import HOST
from companion.rules.game import Game
from companion.rules.log import MAX_ENTRIES, MAX_TO_SCORE, Log
from companion.rules.turns import still_to_play
from companion.table.finishing import has_result

MAX_DISPLAYS = 3
_FOR_DISPLAYS = act.Turn | act.PieceEdit | act.TurnCall | act.EndGame | act.Revision


def permit(log: Log, action: act.Action, author: str) -> None:
    """Raise a `Refusal` unless the log has room, and the author may record the action."""
    check_open(log, action)
    game = log.game
    on_board = isinstance(action, _FOR_DISPLAYS) and game.in_play
    on_board |= isinstance(action, act.Finish) and game.revealed  # a display can run the finale
    if not (game.devices.plays(author) or (on_board and author in game.devices.displays)):
        raise refusals.NoSeat
    if _uses_up_anothers_turn(game, action, author):
        raise refusals.OthersFinalTurn
    _permit(log, action, author)


def _uses_up_anothers_turn(game: Game, action: act.Action, author: str) -> bool:
    """The starting device and a display speak for the whole table; a guest's phone does not."""
    seat = game.devices.seat_of(author)
    if seat is None or not isinstance(action, act.Turn | act.FinalTurn) or action.player == seat:
        return False
    if isinstance(action, act.RivalTurn):
        return False
    uses_it = not action.left if isinstance(action, act.FinalTurn) else act.is_turn(action)
    return uses_it and action.player in still_to_play(game)


def check_open(log: Log, action: act.Action) -> None:
    """Raise a `Refusal` if the log is too full for this action, or there is nothing to finish."""
    game, length = log.game, len(log.entries)
    if isinstance(action, act.Finish) and not has_result(game):
        raise refusals.NothingToFinish
    to_score = isinstance(action, act.ForScoring)
    if length >= (MAX_TO_SCORE if to_score else MAX_ENTRIES) and not _is_ending(game, action):
        raise refusals.LogFull(MAX_ENTRIES)


def _is_ending(game: Game, action: act.Action) -> bool:
    """Tell whether the action is a step towards the result that cannot be taken twice."""
    match action:
        case act.EndGame():
            return game.in_play
        case act.Reveal():
            return not game.revealed
        case act.DropTicket(ticket=ticket) if not game.keeps_secrets:
            return any(disputed.id == ticket for disputed in game.disputed_tickets)
    return isinstance(action, act.Finish)


def _permit(log: Log, action: act.Action, author: str) -> None:
    game, devices = log.game, log.game.devices
    if isinstance(action, act.Revision) and not 0 < action.entry <= len(log.entries):
        raise refusals.NoSuchEntry
    match action:
        case act.Undo(number) | act.Redo(number):
            if log.entry(number).author != author:
                raise refusals.OthersEntry
            _permit(log, log.entry(number).action, author)
        case act.Correct(number, move):
            _permit(log, log.entry(number).action, author)
            if move:
                _permit(log, move, author)
        case _ if not (devices.plays(author) or isinstance(action, _FOR_DISPLAYS | act.Finish)):
            raise refusals.NoSeat
        case act.SetPieces(newcomers) if newcomers and author != HOST:
            raise refusals.HostOnly
        case act.HoldTicket(player) | act.DropTicket(player):
            is_own = devices.seat_holder(player) == author and any(
                p.id == player for p in game.people
            )
            if game.keeps_secrets and not is_own:
                raise refusals.OthersTickets
        case act.Rename(player) | act.Recolor(player) if devices.seat_holder(player) == author:
            pass
        case act.Reveal() if game.in_play:
            raise refusals.NothingToFinish
        case act.LeaveSeat(player) if devices.seat_holder(player) != author:
            raise refusals.OthersTickets
        case act.Sit(_, device) if devices.author(device) == HOST:
            raise refusals.HostCannotSit
        case _ if isinstance(action, act.SetUp | act.Sharing) and author != HOST:
            raise refusals.HostOnly
