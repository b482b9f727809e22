"""Entries of the log in words."""

from datetime import datetime
from typing import assert_never

from companion.board import Board
from companion.board.unlisted import ticket_of_any_variant
from companion.rules import actions as act
from companion.rules.events import EnteredBy, Event, Unseated
from companion.wording.language import _, ngettext
from companion.wording.options import describe_options
from companion.wording.pad import describe_figure
from companion.wording.phrases import day, sentences
from companion.wording.pieces import color_name
from companion.wording.players import name_of


def narrate(event: Event) -> str:
    action, board = event.action, event.board
    tracks, cities = board.tracks, board.cities
    name = name_of(event.player) if event.player else _("A player")
    about = narrate(event.about) if event.about else ""
    match action:
        case None:
            return _("A change to a player’s tickets")
        case act.AddPlayer():
            return _("{name} joins", name=name)
        case act.RemovePlayer():
            return _("{name} leaves", name=name)
        case act.Rename(name=new):
            return _("A player is named {name}", name=new) if new else _("A name is cleared")
        case act.Recolor(color=color):
            return _("A player changes to {color}", color=color_name(color))
        case act.RivalTurn():
            return narrate_turn(board, action.turn, name)
        case (
            act.Claim()
            | act.BuildStation()
            | act.DrawCards()
            | act.DrawTickets()
            | act.DeclineTunnel()
        ):
            return narrate_turn(board, action, name)
        case act.RemoveRoute(track=track):
            return _("{route} is removed from {name}", name=name, route=tracks[track].name)
        case act.GiveRoute(track=track):
            return _("{route} goes to {name}", name=name, route=tracks[track].name)
        case act.RemoveStation(city=city):
            return _("{name}’s station in {city} is removed", name=name, city=cities[city].name)
        case act.GiveStation(city=city):
            return _("The station in {city} goes to {name}", name=name, city=cities[city].name)
        case act.SetPieces():
            return _("The board is copied from a photo")
        case act.HoldTicket(ticket=ticket):
            return _("{name} holds {ticket}", name=name, ticket=_ticket(board, ticket))
        case act.DropTicket(ticket=ticket):
            return _("{name} no longer holds {ticket}", name=name, ticket=_ticket(board, ticket))
        case act.SetDepots(unused=unused):
            return ngettext(
                "{name} has {n} unused depot", "{name} has {n} unused depots", unused, name=name
            )
        case act.MoveSeat(seat=seat):
            return _("{name} moves to seat {seat}", name=name, seat=seat + 1)
        case act.StartWith():
            return _("{name} starts", name=name)
        case act.StartPad():
            return _("The game is kept on the score pad")
        case act.TotalsOnly(on):
            return _("The pad takes totals only") if on else _("The pad takes every line")
        case act.WriteFigure(line=line, value=value):
            return describe_figure(name, line, value)
        case act.StartLastRound():
            return _("{name} set off the last round", name=name)
        case act.FinalTurn(left=True):
            return _("{name} still has a turn", name=name)
        case act.FinalTurn():
            return _("{name} has had their final turn", name=name)
        case act.FollowTurns(on):
            return _("Every turn is followed") if on else _("Only the board is recorded")
        case act.TurnOf():
            return _("{name} is to play", name=name)
        case act.Describe(details):
            told = ", ".join(filter(None, (day(details.date), details.place, details.note)))
            return _("Noted: {details}", details=told)
        case act.EndGame():
            return _("The game is ended")
        case act.Reopen():
            return _("The game is reopened")
        case act.Correct(move=None):
            return _("Removed: {entry}", entry=about)
        case act.Correct():
            return _("Corrected: {entry}", entry=about)
        case act.Share(invitation=invitation):
            return _("The game is shared") if invitation == 1 else _("The game has a new link")
        case act.Sit():
            return _("{name}’s seat moves to their phone", name=name)
        case act.LeaveSeat():
            return _("{name}’s seat goes back to the starting device", name=name)
        case act.Watch():
            return _("A shared display joins")
        case act.SetOptions(options):
            told = sentences(*describe_options(options)).removesuffix(".")
            return told or _("The usual rules apply")
        case act.Withheld():
            return _("An entry was left out")
        case act.Reveal():
            return _("All tickets are shown")
        case act.Finish():
            return _("The game is finished")
        case act.Amend():
            return _("The result is open to changes")
        case act.TakeOver():
            return _("Another device is now the starting device")
        case act.Undo():
            return _("Undone: {entry}", entry=about)
        case act.Redo():
            return _("Redone: {entry}", entry=about)
    assert_never(action)


def narrate_turn(board: Board, turn: act.PlainTurn, name: str) -> str:
    match turn:
        case act.Claim(track=track):
            return _("{name} claims {route}", name=name, route=board.tracks[track].name)
        case act.BuildStation(city=city):
            return _("{name} builds a station in {city}", name=name, city=board.cities[city].name)
        case act.DrawCards():
            return _("{name} draws cards", name=name)
        case act.DrawTickets():
            return _("{name} draws tickets", name=name)
        case act.DeclineTunnel(track=track):
            route = board.tracks[track].name
            return _("{name} turns back at the {route} tunnel", name=name, route=route)
    assert_never(turn)


def _ticket(board: Board, ticket: str) -> str:
    """Look in every variant, since an old entry may be from before a change of variant."""
    return ticket_of_any_variant(board, ticket).name


def byline(author: EnteredBy) -> str:
    """Return "by Blue"."""
    match author:
        case Unseated.STARTING_DEVICE:
            return _("by the starting device")
        case Unseated.GUEST:
            return _("by a guest")
    return _("by {name}", name=name_of(author))


def uncovered_before(time: datetime, author: EnteredBy | None) -> str:
    when = f"{time.astimezone():%H:%M}" + (f" ({byline(author)})" if author else "")
    return _("All tickets were uncovered at {when}, so they may have been seen.", when=when)
