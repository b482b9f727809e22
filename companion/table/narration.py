"""Entries of the log in words."""

from typing import assert_never

from companion.rules import actions as act
from companion.rules.devices import HOST
from companion.rules.log import Log
from companion.rules.options import departures


def narrate(log: Log, action: act.Action) -> str:
    game = log.game
    tracks, cities = game.board.tracks, game.board.cities

    def name(player_id: int) -> str:
        """A player's present name or, for one who has left, the name they joined with."""
        for player in game.players:
            if player.id == player_id:
                return player.name
        joins = (e.action for e in log.entries if isinstance(e.action, act.AddPlayer))
        return next(join.name or join.color.title() for join in joins if join.player == player_id)

    def ticket_name(ticket: str) -> str:
        """From any variant, since an old entry may be from before a change."""
        return next(
            v.tickets[ticket].name for v in game.board.variants.values() if ticket in v.tickets
        )

    match action:
        case act.AddPlayer(player):
            return f"{name(player)} joins"
        case act.RemovePlayer(player):
            return f"{name(player)} leaves"
        case act.Rename(_, new_name):
            return f"A player is named {new_name}" if new_name else "A name is cleared"
        case act.Recolor(_, color):
            return f"A player changes to {color}"
        case act.Claim(player, track):
            return f"{name(player)} claims {tracks[track].name}"
        case act.RemoveRoute(player, track):
            return f"{tracks[track].name} is removed from {name(player)}"
        case act.GiveRoute(_, track, to):
            return f"{tracks[track].name} goes to {name(to)}"
        case act.BuildStation(player, city):
            return f"{name(player)} builds a station in {cities[city].name}"
        case act.RemoveStation(player, city):
            return f"{name(player)}’s station in {cities[city].name} is removed"
        case act.GiveStation(_, city, to):
            return f"The station in {cities[city].name} goes to {name(to)}"
        case act.HoldTicket(player, ticket):
            return f"{name(player)} holds {ticket_name(ticket)}"
        case act.DropTicket(player, ticket):
            return f"{name(player)} no longer holds {ticket_name(ticket)}"
        case act.MoveSeat(player, seat):
            return f"{name(player)} moves to seat {seat + 1}"
        case act.StartWith(player):
            return f"{name(player)} starts"
        case act.DrawCards(player):
            return f"{name(player)} draws cards"
        case act.DeclineTunnel(player, track):
            return f"{name(player)} turns back at the {tracks[track].name} tunnel"
        case act.CatchUp(on):
            return "Catching up" if on else "Caught up"
        case act.EndGame():
            return "The game is ended"
        case act.Reopen():
            return "The game is reopened"
        case act.Correct(entry, move):
            if move:
                return f"Corrected: {narrate(log, move)}"
            return f"Removed: {narrate(log, _as_last_seen(log, entry))}"
        case act.Share(_, invitation):
            return "The game is shared" if invitation == 1 else "The game has a new link"
        case act.Sit(player, _):
            return f"{name(player)}’s seat moves to their phone"
        case act.Watch():
            return "A shared display joins"
        case act.SetOptions(options):
            return " ".join(departures(options)).removesuffix(".") or "The usual rules apply"
        case act.Withheld():
            return "An entry was left out"
        case act.Reveal():
            return "The results are opened"
        case act.Undo(entry):
            return f"Undone: {narrate(log, log.entry(entry).action)}"
        case act.Redo(entry):
            return f"Redone: {narrate(log, log.entry(entry).action)}"
        case _:
            assert_never(action)


def _as_last_seen(log: Log, number: int) -> act.Action:
    corrections = (e.action for e in reversed(log.standing) if isinstance(e.action, act.Correct))
    versions = (c.move for c in corrections if c.entry == number and c.move)
    return next(versions, log.entry(number).action)


def entered_by(log: Log, author: str) -> str:
    """Name a device by the player who sits, or last sat, at it."""
    sits = (e.action for e in reversed(log.entries) if isinstance(e.action, act.Sit))
    seat = next((sit.player for sit in sits if sit.device == author), None)
    player = next((player for player in log.game.players if player.id == seat), None)
    return f"by {player.name if player else 'the starting device' if author == HOST else 'a guest'}"
