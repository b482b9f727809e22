"""Games that strain a layout: five players, awkward names and a hand of sixteen tickets."""

import json
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from companion import read_game
from companion.files.export import log_to
from companion.rules import actions as act
from companion.rules.devices import HOST
from companion.rules.log import Log
from companion.rules.options import Options
from companion.storage.sql_store import SqlStore
from companion.table.store import GameKind, SavedGame
from companion.ui.shell.bookmarks import SCREEN
from companion.ui.shell.screen_id import ScreenId
from companion.wording.players import name_of
from tests.drivers.loops import run_in_thread
from tests.games.positions import BOARD, cases

NAMES = {
    "red": "The Red Transcontinental Railway Company",
    "blue": "Синие стрелы",
    "green": "绿色列车 초록 🚂",
    "yellow": "الفريق الأصفر",
    "black": "काली टीम",
}
STRANGER = {"red": "Owl"}  # has met none of them, and so can be merged with any


def named(case, names=NAMES):
    game = read_game(json.dumps(case["game"]))
    players = (replace(p, given_name=names.get(p.color, "")) for p in game.players)
    return replace(game, players=tuple(players))


def crowded_game():
    """The player with the longest name sits first, and holds the sixteen tickets."""
    game = next(named(case) for case in cases("games") if len(case["game"]["players"]) == 5)
    first, *others = sorted(game.players, key=lambda player: -len(name_of(player)))
    free = [t for t in game.variant.tickets.values() if not (t.long or game.holders(t))]
    hand = (*first.tickets, *free)[:16]
    hands = [replace(first, tickets=hand), *others]
    assert len(hand) == 16
    return replace(game, players=tuple(replace(p, id=n) for n, p in enumerate(hands, start=1)))


def half_played(game, when):
    """The same game in Play along, with the routes into Paris still free.

    The first player has five trains left, so one more route can start the last round.
    """
    log = Log(Options(BOARD.id, play_along=True, trains=43))
    moves = [act.AddPlayer(p.id, p.color, p.given_name) for p in game.players]
    for player in game.players:
        away = [track for track in player.routes if "paris" not in track.id]
        moves += (act.Claim(player.id, t.id) for t in (away if player.id == 1 else away[:6]))
        moves += (act.HoldTicket(player.id, ticket.id) for ticket in player.tickets)
    # One ticket is in two hands, for the dispute at the end.
    for move in (*moves, act.HoldTicket(2, game.players[0].tickets[-1].id)):
        log = log.record(move, when, HOST)
    return log


def fill(folder):
    """Store a few old games, then the crowded one: entered in full, and half played."""
    now, game = datetime.now(UTC), crowded_game()
    oldest, *later = cases("games")[:6]
    old = [
        (GameKind.FINISHED, log_to(played, now, act.Finish()), ScreenId.RESULTS)
        for played in (named(oldest, STRANGER), *map(named, later))
    ]
    games = [
        *old,
        (GameKind.FINISHED, log_to(game, now), ScreenId.PLAYERS),
        (GameKind.PLAY_ALONG, half_played(game, now), ScreenId.PLAYERS),
    ]

    async def store_all(store):
        for days, (kind, log, screen) in enumerate(games, start=1 - len(games)):
            saved = SavedGame(str(uuid4()), kind, now + timedelta(days), log)
            await store.create(saved)
            await store.set_bookmark(saved.id, HOST, SCREEN.name, json.dumps(screen))

    with closing(SqlStore(folder)) as store:
        run_in_thread(store_all(store))
