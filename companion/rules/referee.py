"""The referee: allows a move, or refuses it with its rule and the way out."""

import unicodedata
from collections.abc import Collection
from dataclasses import asdict

from companion.rules import actions as act
from companion.rules.breaches import Breach, new_breaches
from companion.rules.effects import apply
from companion.rules.game import MAX_NAME, MAX_TICKET, MAX_TRAINS, Game
from companion.rules.options import Options
from companion.rules.rule import Refusal, Rule
from companion.words import count

# Control characters, and halves of a character, which no file or database can hold.
_UNPRINTABLE = ("Cc", "Cs")
_ANOTHER_WAY = "Take another way round, or borrow the route with a station."


def play(game: Game, move: act.Move, waived: Collection[Rule] = ()) -> Game:
    """Return the position after the move, or raise `Refusal`."""
    if isinstance(move, act.SetOptions) and (problem := options_problem(game, move.options)):
        raise Refusal(Rule.HOUSE_RULES, *problem)
    try:
        after = apply(game, move)
    except KeyError:
        reason = "That player or piece is no longer there."
        raise Refusal(Rule.RECORD, reason, "Look again at what is recorded.") from None
    if impossible := _impossible(game, move):
        rule, reason, way_out = impossible
        raise Refusal(rule, reason, way_out, asdict(move))
    found = new_breaches(game, after)
    if any(breach.rule not in waived for breach in found):
        reasons, ways_out = zip(*(_explain(game, move, breach) for breach in found), strict=True)
        rules = tuple(dict.fromkeys(breach.rule for breach in found))
        raise Refusal(rules[0], " ".join(reasons), ways_out[0], asdict(move), waives=rules)
    return after


def _impossible(game: Game, move: act.Move) -> tuple[Rule, str, str] | None:
    """Return the rule, reason and way out for a move that no real board could show."""
    match move:
        case act.AddPlayer(player_id, color, name):
            if other := game.player_in(color):
                return Rule.PLAYERS, f"{other.name} already plays {color}.", "Pick another colour."
            if any(player.id == player_id for player in game.players):
                return Rule.RECORD, "That seat has just been taken.", "Try again."
            return name_problem(name)
        case act.Rename(_, name):
            return name_problem(name)
        case act.GiveRoute(giver, track_id, to):
            return _impossible(
                apply(game, act.RemoveRoute(giver, track_id)), act.Claim(to, track_id)
            )
        case act.GiveStation(giver, city_id, to):
            lifted = apply(game, act.RemoveStation(giver, city_id))
            return _impossible(lifted, act.BuildStation(to, city_id))
        case act.Claim(player_id, track_id):
            player, track = game.player(player_id), game.board.tracks[track_id]
            if owner := game.owners.get(track):
                reason = f"{track.name} is taken: {owner.name} has that track."
                return Rule.ROUTE_TAKEN, reason, _ANOTHER_WAY
            if player.trains_used + track.length > MAX_TRAINS:
                reason = f"{track.name} would take {player.name} past {MAX_TRAINS} trains."
                return Rule.TRAINS, reason, "No game is counted beyond that. Remove a route first."
        case act.BuildStation(player_id, city_id):
            player, city = game.player(player_id), game.board.cities[city_id]
            if city in player.stations:
                reason = f"{player.name} already has a station in {city.name}."
                return Rule.STATION_CITY, reason, "Pick another city."
            if game.stations_left(player) <= 0:
                reason = (
                    f"{player.name} has no station left for {city.name}: "
                    f"each player has {game.board.stations}."
                )
                return (
                    Rule.STATION_LIMIT,
                    reason,
                    "Claim a route instead, or remove one marked by mistake.",
                )
        case act.HoldTicket(player_id, ticket_id):
            ticket = game.variant.tickets[ticket_id]
            # A refusal would give a secret away, so such a clash waits for the reveal.
            secret = game.options.play_along or game.devices.shared
            if holders := [p for p in game.holders(ticket) if p.id == player_id or not secret]:
                reason = f"There is one {ticket.name} ticket, and {holders[0].name} holds it."
                return Rule.TICKET_TAKEN, reason, "If that is wrong, unpick it there first."
    return None


def options_problem(game: Game, options: Options) -> tuple[str, str] | None:
    """Return the reason and the way out if the game cannot take these options."""
    board, trains = game.board, options.trains
    if options.variant not in board.variants:
        return "There is no such variant.", "Pick one from the list."
    if trains is not None and not (type(trains) is int and 1 <= trains <= MAX_TRAINS):
        return f"A player has from 1 to {MAX_TRAINS} trains.", "Pick a number between."
    for ticket, points in options.ticket_points:
        if ticket not in board.unconfirmed_tickets or not (
            type(points) is int and 0 < points <= MAX_TICKET
        ):
            return (
                "Only a ticket whose printed value is unconfirmed can be corrected.",
                f"It can be worth up to {MAX_TICKET}.",
            )
    if options.variant != game.options.variant:
        held = [ticket for player in game.players for ticket in player.tickets]
        # While tickets are secret, the answer must not depend on which they are.
        kept = board.variants[options.variant].tickets
        if any(game.keeps_secrets or ticket.id not in kept for ticket in held):
            return "Tickets of the present variant have been picked.", "Unpick them first."
    return None


def name_problem(name: str) -> tuple[Rule, str, str] | None:
    if len(name) > MAX_NAME:
        return Rule.PLAYERS, f"A name can have {MAX_NAME} characters at most.", "Shorten it."
    if has_unprintable(name):
        return Rule.PLAYERS, "That name has a character that cannot be shown.", "Type it again."
    return None


def has_unprintable(text: str) -> bool:
    return any(unicodedata.category(character) in _UNPRINTABLE for character in text)


def _explain(game: Game, move: act.Move, breach: Breach) -> tuple[str, str]:
    """Return the reason and the way out, from the mover's point of view."""
    match move:
        case act.Claim(player_id, track_id) | act.GiveRoute(_, track_id, player_id):
            player, track = game.player(player_id), game.board.tracks[track_id]
            other = game.twin_owner(track)
            if breach.rule is Rule.CLOSED_TWIN and other:
                return (
                    f"{track.name} is closed: with {len(game.players)} players only one of the "
                    f"two tracks is used, and {other.name} has the other.",
                    _ANOTHER_WAY,
                )
            if breach.rule is Rule.BOTH_TRACKS:
                return (
                    f"{player.name} already has the other track of {track.name}, "
                    "and one player never owns both.",
                    "Leave it empty, or mark it for the player who has it.",
                )
            left = max(game.trains_left(player), 0)
            return (
                f"{track.name} needs {count(track.length, 'train')}, "
                f"and {player.name} has {left} of {game.trains} left.",
                "Pick a shorter route, or look for one marked by mistake.",
            )
        case act.BuildStation(_, city_id) | act.GiveStation(_, city_id, _):
            city = game.board.cities[city_id]
            return (
                f"{game.builders(city)[0].name} has a station in {city.name}, "
                "and a city holds only one.",
                "Build at the other end of the route that you want to borrow.",
            )
        case act.HoldTicket():
            return f"{breach.summary} The deal allows only one.", "Unpick the other one first."
    return f"That would break a rule: {breach.summary}", "Remove a route first."
