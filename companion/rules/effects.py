"""What each move does to the position. Nothing here judges, so an old log always replays."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import groupby
from typing import TypeVar, assert_never

from companion.board import Ticket, Track
from companion.rules import actions as act
from companion.rules.game import Game, Player
from companion.rules.pad import Pad

T = TypeVar("T")


def apply_all(game: Game, moves: Iterable[act.Move]) -> Game:
    """Like `apply` for each move, but a run of claims or of tickets is placed in one go."""
    for kind, run in groupby(moves, type):
        if kind not in (act.Claim, act.HoldTicket):
            game = reduce(apply, run, game)
            continue
        tracks = game.board.tracks
        gains: dict[int, tuple[list[Track], list[Ticket]]] = defaultdict(lambda: ([], []))
        for move in run:
            if isinstance(move, act.Claim):
                gains[move.player][0].append(tracks[move.track])
            elif isinstance(move, act.HoldTicket):
                gains[move.player][1].append(game.ticket(move.ticket))
        for player, gained in gains.items():
            game = game.with_player(game.player(player).gaining(*gained))
    return game


def changes(game: Game, move: act.SetPieces) -> list[act.AddPlayer | act.PieceEdit | act.Turn]:
    """Return the single moves that the one amounts to in this game."""
    held: list[act.Claim | act.BuildStation] = []
    for player in game.players:
        held += (act.Claim(player.id, track.id) for track in player.routes)
        held += (act.BuildStation(player.id, city.id) for city in player.stations)
    wanted: list[act.Claim | act.BuildStation] = [*move.routes, *move.stations]
    removals = (
        act.RemoveRoute(piece.player, piece.track)
        if isinstance(piece, act.Claim)
        else act.RemoveStation(piece.player, piece.city)
        for piece in held
        if piece not in wanted
    )
    return [*move.newcomers, *removals, *(piece for piece in wanted if piece not in held)]


def apply(game: Game, move: act.Move) -> Game:
    """Return the game with the move's pieces, and its turns as they were.

    Raises `KeyError` if the move names something unknown.
    """
    match move:
        case act.Claim(player_id, track):  # the commonest moves come first
            return game.with_player(game.player(player_id).gaining([game.board.tracks[track]], []))
        case act.HoldTicket(player_id, ticket):
            return game.with_player(game.player(player_id).gaining([], [game.ticket(ticket)]))
        case act.RivalTurn(player_id, kept=kept, piles=piles):
            player = game.player(player_id).gaining([], map(game.ticket, kept))
            return apply(game.with_player(replace(player, piles=piles)), move.turn)
        case act.SetPieces():
            return reduce(apply, changes(game, move), game)
        case act.AddPlayer(player_id, color, name):
            return replace(game, players=(*game.players, Player(player_id, color, name)))
        case act.RemovePlayer(player_id):
            seats = tuple(seat for seat in game.devices.seats if seat[0] != player_id)
            players = _without(game.players, leaver := game.player(player_id))
            options = game.options.with_head_starts({leaver.color: 0})
            game = replace(game, options=options.with_rivals({leaver.color: None}))
            return replace(game, players=players, devices=replace(game.devices, seats=seats))
        case act.Share(host, invitation):
            return replace(game, devices=replace(game.devices, host=host, invitation=invitation))
        case act.TakeOver(host):
            return replace(game, devices=game.devices.hosted_by(host))
        case act.Sit(player_id, device):
            seats = tuple({**dict(game.devices.seats), game.player(player_id).id: device}.items())
            displays = tuple(display for display in game.devices.displays if display != device)
            return replace(game, devices=replace(game.devices, seats=seats, displays=displays))
        case act.LeaveSeat(player_id):
            seats = tuple(seat for seat in game.devices.seats if seat[0] != player_id)
            return replace(game, devices=replace(game.devices, seats=seats))
        case act.Watch(device):
            displays = (*game.devices.displays, device)
            return replace(game, devices=replace(game.devices, displays=displays))
        case act.Recolor(player_id, color):
            player, start = game.player(player_id), game.options.head_start
            swapped = {player.color: start(color), color: start(player.color)}
            rival = dict(game.options.rivals).get
            options = game.options.with_rivals(
                {player.color: rival(color), color: rival(player.color)}
            )
            game = replace(game, options=options.with_head_starts(swapped))
            if other := game.player_in(color):
                game = game.with_player(replace(other, color=player.color))
            return game.with_player(replace(player, color=color))
        case act.MoveSeat(player_id, seat):
            others = _without(game.players, mover := game.player(player_id))
            return replace(game, players=(*others[:seat], mover, *others[seat:]))
        case act.SetOptions(options):
            options = replace(options, board=game.options.board, play_along=game.options.play_along)
            game = replace(game, options=options)
            holders = (
                replace(p, tickets=tuple(game.ticket(t.id) for t in p.tickets))
                for p in game.players
            )
            return replace(game, players=tuple(holders))
        case act.FollowTurns() | act.EndGame() | act.Withheld():
            return game
        case act.StartWith() | act.TurnOf() | act.StartLastRound() | act.FinalTurn():
            return game
        case act.Describe(details):
            return replace(game, details=details)
        case act.StartPad():
            return replace(game, pad=game.pad or Pad())
        case act.TotalsOnly(on):
            return replace(game, pad=replace(_pad(game), totals_only=on))
        case act.WriteFigure(player_id, line, value):
            pad, cell = _pad(game), (game.player(player_id).id, line)
            figures = {key: n for key, n in {**pad.figures, cell: value}.items() if n is not None}
            return replace(game, pad=replace(pad, figures=figures))
        case act.Reopen():
            return replace(game, revealed=False, is_final=False)
        case act.Finish():
            return replace(game, revealed=True, is_final=True)
        case act.Amend():
            return replace(game, is_final=False)
        case act.Reveal():
            return replace(game, revealed=True)
        case act.GiveRoute(giver, track, to):
            return apply(apply(game, act.RemoveRoute(giver, track)), act.Claim(to, track))
        case act.GiveStation(giver, city, to):
            return apply(apply(game, act.RemoveStation(giver, city)), act.BuildStation(to, city))

    player, board = game.player(move.player), game.board
    match move:
        case act.DrawCards() | act.DrawTickets():
            pass
        case act.DeclineTunnel(_, track):
            if not board.tracks[track].tunnel:
                raise KeyError(track)
        case act.Rename(_, name):
            player = replace(player, given_name=name)
        case act.RemoveRoute(_, track):
            player = replace(player, routes=_without(player.routes, board.tracks[track]))
        case act.BuildStation(_, city):
            player = replace(player, stations=(*player.stations, board.cities[city]))
        case act.RemoveStation(_, city):
            player = replace(player, stations=_without(player.stations, board.cities[city]))
        case act.DropTicket(_, ticket):
            player = replace(player, tickets=_without(player.tickets, game.ticket(ticket)))
        case act.SetDepots(_, unused):
            player = replace(player, depots=unused)
        case _:
            assert_never(move)
    return game.with_player(player)


def _pad(game: Game) -> Pad:
    if game.pad is None:
        raise KeyError("pad")
    return game.pad


def _without(items: tuple[T, ...], unwanted: T) -> tuple[T, ...]:
    if unwanted not in items:
        raise KeyError(unwanted)
    return tuple(item for item in items if item is not unwanted)
