"""Whose turn it is, and the last round.

Turns spent drawing cards often go unrecorded, so anyone may move at any time, and the turn goes to
the player after them. In the last round a turn uses up only that player's own, and the
game ends when the table says so, since that uncovers the tickets.
"""

from dataclasses import replace

from companion.rules import actions as act
from companion.rules.game import Game, Player, Turns


def to_play(game: Game) -> Player:
    """Return the player whose turn it is."""
    return next((p for p in game.players if p.id == game.turns.to_play), None) or first_player(game)


def first_player(game: Game) -> Player:
    return next((p for p in game.players if p.id == game.turns.first), game.players[0])


def out_of_trains(game: Game) -> list[int]:
    """Return the players with few enough trains to set off the last round."""
    return [p.id for p in game.players if game.trains_left(p) <= game.board.last_round_trains]


def is_last_round(game: Game) -> bool:
    """It is called off while a correction has given back the trains of whoever set it off."""
    return game.in_play and game.turns.trigger in out_of_trains(game)


def last_round_is_due(game: Game) -> bool:
    """Tell whether pieces entered out of turn have left it open who set off the last round."""
    return game.in_play and bool(out_of_trains(game)) and not is_last_round(game)


def still_to_play(game: Game) -> tuple[int, ...]:
    """Return who has a turn left in the last round, in order."""
    if not (game.turns.trigger and is_last_round(game)):
        return ()
    return tuple(p for p in round_after(game, game.turns.trigger) if p in game.turns.waiting)


def round_after(game: Game, player: int) -> tuple[int, ...]:
    """Return everyone once, clockwise, ending with this player."""
    seats = [other.id for other in game.players]
    after = seats.index(player) + 1
    return (*seats[after:], *seats[:after])


def rival_passed_over(game: Game, player: int) -> Player | None:
    """Return a colour that the app plays, if it would lose its turn to this player's."""
    order = round_after(game, player)[:-1]
    if not game.in_play or is_last_round(game) or (due := to_play(game).id) not in order:
        return None  # in the last round a turn uses up only that player's own
    return next(
        (p for p in map(game.player, order[order.index(due) :]) if game.strength_of(p)), None
    )


def turns_after(before: Game, move: act.Move, after: Game) -> Turns:
    """Return the turns once a move has been made. `after` has its pieces."""
    turns = before.turns
    match move:
        case act.StartWith(player):
            return replace(turns, first=player)
        case act.FollowTurns(on):
            return replace(turns, following=on)
        case act.EndGame():
            return replace(turns, over=True)
        case act.Reopen() if turns.trigger in out_of_trains(after) and not turns.waiting:
            return _start_last_round(after, turns.trigger or 0)  # it is played again
        case act.Reopen():
            return replace(turns, over=False)
        case _ if turns.over:
            return turns
        case act.TurnOf(player):
            return replace(turns, to_play=player)
        case act.StartLastRound(player):
            return _start_last_round(after, player)
        case act.FinalTurn(player, left):
            others = tuple(p for p in turns.waiting if p != player)
            waiting = replace(turns, waiting=(*others, player) if left else others)
            return _to_first_waiting(replace(after, turns=waiting))
        case act.RemovePlayer(player) if turns.to_play == player:
            return replace(turns, to_play=round_after(before, player)[0])
        case _ if isinstance(move, act.Turn) and act.is_turn(move):
            return _after_a_turn(before, move.player, after)
    return turns


def _start_last_round(game: Game, trigger: int) -> Turns:
    order = round_after(game, trigger)
    return replace(game.turns, to_play=order[0], trigger=trigger, waiting=order, over=False)


def _to_first_waiting(game: Game) -> Turns:
    return replace(game.turns, to_play=next(iter(still_to_play(game)), game.turns.to_play))


def _after_a_turn(before: Game, player: int, after: Game) -> Turns:
    order = round_after(after, player)
    if is_last_round(before):
        waiting = tuple(p for p in still_to_play(before) if p != player)
        onward = next((p for p in order if p in waiting), None)
        return replace(before.turns, to_play=onward, waiting=waiting)
    if out_of_trains(after) and not out_of_trains(before):
        return _start_last_round(after, player)
    return replace(before.turns, to_play=order[0], trigger=None, waiting=())
