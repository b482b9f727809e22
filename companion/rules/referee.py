"""The referee: allows a move, or raises the refusal that says why not."""

import unicodedata
from collections.abc import Collection
from dataclasses import replace
from typing import assert_never

from companion.board import Ticket
from companion.board.unlisted import MAX_TICKET
from companion.rules import actions as act
from companion.rules import refusals
from companion.rules.breaches import Breach, new_breaches
from companion.rules.details import MAX_NOTE, MAX_PLACE, YEARS, Details
from companion.rules.effects import apply, changes
from companion.rules.game import MAX_NAME, MAX_TRAINS, MAX_UNLISTED, Game
from companion.rules.options import MAX_HEAD_START, Options
from companion.rules.pad import allowed
from companion.rules.rule import Rule
from companion.rules.turns import is_last_round, out_of_trains, turns_after

# Control characters, and halves of a character, which no file or database can hold.
_UNPRINTABLE = ("Cc", "Cs")


def play(game: Game, move: act.Move, waived: Collection[Rule] = ()) -> Game:
    """Return the position after the move, or raise a `Refusal`."""
    if not isinstance(move, act.Move):
        raise refusals.UnknownMove
    if isinstance(move, act.SetOptions):
        check_options(game, move.options)
    try:
        after = apply(game, move)
        if isinstance(move, act.OfPlayer) and not isinstance(move, act.AddPlayer):
            game.player(move.player)
    except KeyError:
        raise refusals.PieceGone from None
    _check_possible(game, move)
    found = new_breaches(game, after)
    if any(breach.rule not in waived for breach in found):
        raise _would_breach(game, move, tuple(found))
    return (
        replace(after, turns=turns_after(game, move, after)) if game.options.play_along else after
    )


def _check_possible(game: Game, move: act.Move) -> None:
    """Refuse a move that no real board could show. Every kind of move has a case here."""
    match move:
        case act.AddPlayer():
            _check_newcomer(game, move)
        case act.Rename(_, name):
            check_name(name)
        case act.SetDepots(_, unused):
            if not 0 <= unused <= game.board.depots:
                raise refusals.FigureOutOfRange(range(game.board.depots + 1))
        case act.Claim():
            _check_claim(game, move)
        case act.GiveRoute(giver, track, to):
            _check_claim(apply(game, act.RemoveRoute(giver, track)), act.Claim(to, track))
        case act.BuildStation():
            _check_station(game, move)
        case act.GiveStation(giver, city, to):
            _check_station(apply(game, act.RemoveStation(giver, city)), act.BuildStation(to, city))
        case act.RivalTurn():
            if not (game.in_play and game.strength_of(game.player(move.player))):
                raise refusals.Stale
            _check_possible(game, move.turn)
        case act.SetPieces():
            for change in changes(game, move):
                _check_possible(game, change)
                game = apply(game, change)
        case act.HoldTicket():
            _check_ticket(game, move)
        case (
            act.RemovePlayer() | act.Recolor() | act.MoveSeat() | act.StartWith() | act.SetOptions()
        ):
            pass
        case act.WriteFigure(_, line, value):
            if value is not None and value not in allowed(game.board, line):
                raise refusals.FigureOutOfRange(allowed(game.board, line))
        case act.Describe(details):
            check_details(details)
        case act.StartLastRound(player):
            if not (game.in_play and player in out_of_trains(game)):
                raise refusals.Stale
        case act.FinalTurn():
            if not is_last_round(game):
                raise refusals.Stale
        case act.StartPad() | act.TotalsOnly() | act.FollowTurns() | act.TurnOf():
            pass
        case act.RemoveRoute() | act.RemoveStation() | act.DropTicket():
            pass
        case (
            act.DrawCards() | act.DeclineTunnel() | act.DrawTickets() | act.EndGame() | act.Reopen()
        ):
            pass
        case act.Reveal() | act.Finish() | act.Amend() | act.Withheld():
            pass
        case act.Share() | act.TakeOver() | act.Sit() | act.LeaveSeat() | act.Watch():
            pass
        case _:
            assert_never(move)


def _check_newcomer(game: Game, move: act.AddPlayer) -> None:
    if other := game.player_in(move.color):
        raise refusals.ColorTaken(other.who)
    if any(player.id == move.player for player in game.players):
        raise refusals.SeatJustTaken
    if len(game.players) >= game.board.max_players:
        raise refusals.TooManyPlayers(game.board.max_players)
    check_name(move.name)


def _check_claim(game: Game, move: act.Claim) -> None:
    player, track = game.player(move.player), game.board.tracks[move.track]
    if owner := game.owners.get(track):
        raise refusals.RouteTaken(track, owner.who)
    if player.trains_used + track.length > MAX_TRAINS:
        raise refusals.PastTrainLimit(track, player.who)


def _check_station(game: Game, move: act.BuildStation) -> None:
    player, city = game.player(move.player), game.board.cities[move.city]
    if city in player.stations:
        raise refusals.OwnStationThere(city, player.who)
    if game.stations_left(player) <= 0:
        raise refusals.NoStationLeft(city, player.who, game.board.stations)


def _check_ticket(game: Game, move: act.HoldTicket) -> None:
    ticket, held = game.ticket(move.ticket), game.player(move.player).tickets
    if not ticket.is_listed and sum(not other.is_listed for other in held) >= MAX_UNLISTED:
        raise refusals.TooManyUnlisted(MAX_UNLISTED)
    # A refusal would give a secret away, so such a clash waits for the reveal.
    secret = game.options.play_along or game.devices.shared
    owner = game.player(move.player)
    others = [] if secret or game.strength_of(owner) else game.holders(ticket)
    if holders := [owner] if ticket in held else others:
        raise refusals.TicketTaken(ticket, holders[0].who)


def check_options(game: Game, options: Options) -> None:
    """Raise a `Refusal` unless the game can take these options."""
    board = game.board
    if options.variant not in board.variants or options.box not in ("", *board.boxes):
        raise refusals.UnknownVariant
    if options.trains is not None and not 1 <= options.trains <= MAX_TRAINS:
        raise refusals.TrainsOutOfRange
    for ticket, points in options.ticket_points:
        listed = (v.tickets[ticket] for v in board.variants.values() if ticket in v.tickets)
        if type(next(listed, None)) is not Ticket or not 0 < points <= MAX_TICKET:
            raise refusals.BadTicketValue
    if not all(0 < points <= MAX_HEAD_START for _color, points in options.head_starts):
        raise refusals.HeadStartOutOfRange
    if options.depots and not board.depots:
        raise refusals.NoDepots
    swapped = dict(options.rivals).keys() ^ dict(game.options.rivals).keys()
    if any(player.color in swapped and player.tickets for player in game.players):
        raise refusals.TicketsAlreadyPicked
    if options.variant != game.options.variant:
        held = [ticket for player in game.players for ticket in player.tickets]
        # While tickets are secret, the answer must not depend on which they are.
        kept = board.variants[options.variant].tickets
        if any(game.keeps_secrets or (t.is_listed and t.id not in kept) for t in held):
            raise refusals.TicketsAlreadyPicked


def check_name(name: str) -> None:
    """Raise a `Refusal` unless the name can be stored. An empty one can."""
    if len(name) > MAX_NAME:
        raise refusals.NameTooLong
    if has_unprintable(name):
        raise refusals.NameUnprintable


def check_details(details: Details) -> None:
    """Raise a `Refusal` unless they can be stored."""
    date, place, note = details.date, details.place, details.note
    fits = len(place) <= MAX_PLACE and len(note) <= MAX_NOTE and not has_unprintable(place + note)
    if not (fits and date.tzinfo and date.year in YEARS):
        raise refusals.BadDetails


def has_unprintable(text: str) -> bool:
    return any(unicodedata.category(character) in _UNPRINTABLE for character in text)


def _would_breach(game: Game, move: act.Move, found: tuple[Breach, ...]) -> refusals.WouldBreach:
    match move:
        case act.Claim(player, track_id) | act.GiveRoute(_, track_id, player):
            track = game.board.tracks[track_id]
            other = game.twin_owner(track)
            who = game.player(player).who
            return refusals.WouldBreach(move, found, who, track, other.who if other else None)
        case act.BuildStation(_, city) | act.GiveStation(_, city, _):
            builder = game.builders(game.board.cities[city])[0]
            return refusals.WouldBreach(move, found, other=builder.who)
    return refusals.WouldBreach(move, found)
