"""All the games in a store: starting one, opening one, listing them."""

import asyncio
from collections.abc import Iterator
from datetime import UTC, datetime
from uuid import uuid4
from weakref import WeakValueDictionary

from companion.files.game_file import read_game
from companion.resources import DATA
from companion.rules import actions as act
from companion.rules.devices import HOST
from companion.rules.game import Game, Options
from companion.rules.log import Log
from companion.table.bookmark import Bookmark
from companion.table.store import Kind, Listing, SavedGame, Store
from companion.table.summary import Summary
from companion.table.table import Table


class Library:
    def __init__(self, store: Store) -> None:
        self._store = store
        # A table stays in memory only while a page holds it.
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._opening = asyncio.Lock()

    async def start(self, kind: Kind) -> Table:
        return await self._create(
            kind, Log(Options(play_along=kind is Kind.PLAY_ALONG)), Bookmark()
        )

    async def start_example(self) -> Table:
        """Start a fresh copy of the example game, with everything already entered."""
        game = read_game((DATA / "example-game.json").read_bytes())
        log = Log(game.options)
        for move in _moves_to(game):
            log = log.record(move, datetime.now(UTC), HOST)
        return await self._create(Kind.EXAMPLE, log, Bookmark(screen="map"))

    async def open(self, game_id: str) -> Table | None:
        async with self._opening:
            table = self._open.get(game_id)
            if table is None and (saved := await self._store.load(game_id)):
                table = self._open[game_id] = Table(self._store, saved)
            return table

    async def recent(self, limit: int, offset: int = 0) -> list[Listing]:
        return await self._store.recent(limit, offset)

    async def _create(self, kind: Kind, log: Log, bookmark: Bookmark) -> Table:
        saved = SavedGame(str(uuid4()), kind, datetime.now(UTC), log, bookmark)
        await self._store.create(saved, Summary.of(log.game))
        table = self._open[saved.id] = Table(self._store, saved)
        return table


def _moves_to(game: Game) -> Iterator[act.Move]:
    for player in game.players:
        yield act.AddPlayer(player.id, player.color, player.given_name)
    for player in game.players:
        yield from (act.Claim(player.id, track.id) for track in player.routes)
        yield from (act.BuildStation(player.id, city.id) for city in player.stations)
        yield from (act.HoldTicket(player.id, ticket.id) for ticket in player.tickets)
