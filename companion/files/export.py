"""A whole game as a game file: its position, with its id, date and log."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from typing import Any
from uuid import NAMESPACE_OID, UUID, uuid5

from companion.board import Board, Color, CountryTicket, Ticket, Track
from companion.files.game_file import (
    ANY_COUNTRY,
    FORMAT,
    PAD_KEY,
    PEOPLE_KEY,
    SWITCHES,
    game_from,
    read_heading,
    tracks_named_alike,
)
from companion.files.json_text import GameFileError, as_list, as_text, quote
from companion.files.log_file import log_json, read_log, read_time
from companion.rules import actions as act
from companion.rules.breaches import breaches
from companion.rules.devices import HOST
from companion.rules.game import Game, Player
from companion.rules.log import Entry, Log
from companion.rules.options import Options
from companion.rules.pad import Pad
from companion.rules.referee import has_unprintable
from companion.wording.language import _


@dataclass(frozen=True)
class Export:
    id: str
    date: datetime
    log: Log
    withheld: tuple[Color, ...] = ()  # the colours whose tickets were left out
    people: tuple[str | None, ...] = ()  # in a backup, each seat's person
    dated: bool = True  # false if the file had no date


def export_json(export: Export) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "id": export.id,
        "date": export.date.isoformat(),
        **_position(export.log.game),
        **({"withheld": export.withheld} if export.withheld else {}),
        **({PEOPLE_KEY: export.people} if any(export.people) else {}),
        "log": log_json(export.log),
    }


def export_line(export: Export) -> str:
    return json.dumps(export_json(export), separators=(",", ":"), check_circular=False)


def _position(game: Game) -> dict[str, Any]:
    options, usual, tickets = game.options, Options(game.options.board), game.variant.tickets
    named = ("trains", *SWITCHES)
    extras = {
        name: getattr(options, name)
        for name in named
        if getattr(options, name) != getattr(usual, name)
    }
    lists = {
        "waivers": sorted({breach.rule for breach in breaches(game)}),
        "head_starts": dict(options.head_starts),
        "rivals": dict(options.rivals),
        "ticket_points": [
            [tickets[t].a.name, tickets[t].b.name, n]
            for t, n in options.ticket_points
            if t in tickets
        ],
    }
    return {
        "board": options.board,
        "variant": options.variant,
        "options": extras | {name: items for name, items in lists.items() if items},
        "players": [_player(game, player) for player in game.players],
        **({PAD_KEY: _pad(game, game.pad)} if game.pad else {}),
    }


def _pad(game: Game, pad: Pad) -> dict[str, Any]:
    figures = {
        player.color: {line: n for (owner, line), n in pad.figures.items() if owner == player.id}
        for player in game.players
    }
    return {"totals_only": pad.totals_only, "figures": figures}


@cache
def route_json(board: Board, track: Track) -> list[str]:
    alike = tracks_named_alike(board, track.a, track.b)
    return [track.a.name, track.b.name, *([track.color_id] if len(alike) > 1 else [])]


def ticket_json(ticket: Ticket) -> list[str | int]:
    if isinstance(ticket, CountryTicket):
        return [ticket.a.name, ANY_COUNTRY]
    return [ticket.a.name, ticket.b.name, *([] if ticket.is_listed else [ticket.points])]


def _player(game: Game, player: Player) -> dict[str, Any]:
    return {
        "name": player.who.stored_name,
        "color": player.color,
        "routes": [route_json(game.board, track) for track in player.routes],
        "stations": [city.name for city in player.stations],
        "tickets": list(map(ticket_json, player.tickets)),
        **({"depots": player.depots} if game.options.depots else {}),
    }


def read_export(data: Any) -> Export:
    """Read a parsed game file. One with no log gets a log that enters its position."""
    top, options = read_heading(data)
    date = read_time(top["date"], "date") if "date" in top else datetime.now(UTC)
    if "log" in top:
        log = read_log(top["log"], options)
        told = _position(log.game)
        as_written = all(top.get(key) == value for key, value in told.items())
        if not as_written and _comparable(game_from(data, True)) != _comparable(log.game):
            raise GameFileError(
                _(
                    '"players" and "log" tell different games; '
                    'if you edited the players, delete "log"'
                )
            )
        if "date" in top and (told_before := log.game.details) and told_before.date != date:
            log = log.record(
                act.Describe(replace(told_before, date=date)), log.entries[-1].time, HOST
            )
    else:
        game = game_from(data)
        log = log_to(game, date, act.Finish() if game.can_be_finished else act.Reveal())
    if "id" in top:
        game_id = _read_id(top["id"])
    else:  # the same position on the same date is the same game
        game_id = uuid5(NAMESPACE_OID, repr((top.get("date"), _comparable(log.game))))
    named = top["withheld"] if isinstance(top.get("withheld"), list) else ()
    withheld = tuple(player.color for player in log.game.players if player.color in named)
    people = as_list(top.get(PEOPLE_KEY, []), PEOPLE_KEY)[: len(log.game.players)]
    ids = tuple(None if person is None else read_person_id(person) for person in people)
    return Export(str(game_id), date, log, withheld, ids, "date" in top)


def read_person_id(value: Any) -> str:
    if not 0 < len(text := as_text(value, _("a person’s id"))) <= 1000 or has_unprintable(text):
        raise GameFileError(_("{value} is not a person’s id", value=quote(value)))
    return text


def _read_id(value: Any) -> UUID:
    try:
        return UUID(as_text(value, "id"))
    except ValueError:
        raise GameFileError(_("id must be a UUID, not {value}", value=quote(value))) from None


def _comparable(game: Game) -> list[object]:
    """Return a position in a form that does not depend on the order in which it was entered."""
    position = _position(game)
    position["options"].pop("play_along", None)
    players = position.pop("players")
    pieces = ("routes", "stations", "tickets")
    hands = [[p["name"], *(sorted(p[key]) for key in pieces)] for p in players]
    if game.options.depots:
        hands.append([player.depots for player in game.players])
    return [position, [str(player.color) for player in game.players], hands]


def log_to(game: Game, time: datetime, *afterwards: act.Move) -> Log:
    """Return a log that enters a position as a finished game."""
    waived = tuple({breach.rule for breach in breaches(game)})
    moves = enumerate((*moves_to(game), *afterwards), start=1)
    return Log(
        Options(game.options.board), tuple(Entry(n, time, HOST, move, waived) for n, move in moves)
    )


def moves_to(game: Game) -> Iterator[act.Move]:
    yield from set_up_like(game)
    for player in game.players:
        yield from (act.Claim(player.id, track.id) for track in player.routes)
        yield from (act.BuildStation(player.id, city.id) for city in player.stations)
        yield from (act.HoldTicket(player.id, ticket.id) for ticket in player.tickets)
        yield from [act.SetDepots(player.id, player.depots)] if player.depots else []


def pad_moves(game: Game) -> Iterator[act.WriteFigure]:
    """Yield the moves that write the figures of the players who are still seated."""
    figures = game.pad.figures.items() if game.pad else ()
    seated = {player.id for player in game.players}
    return (act.WriteFigure(*cell, value) for cell, value in figures if cell[0] in seated)


def set_up_like(game: Game) -> Iterator[act.Move]:
    """Yield the moves that seat the same players under the same options."""
    if game.pad:
        yield act.StartPad()
        yield from [act.TotalsOnly(True)] if game.pad.totals_only else []
    if game.options != Options(game.options.board, play_along=game.options.play_along):
        yield act.SetOptions(game.options)
    yield from (
        act.AddPlayer(player.id, player.color, player.given_name) for player in game.players
    )
