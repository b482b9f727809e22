"""All the games in a store: starting, opening and deleting them."""

import asyncio
from datetime import UTC, datetime
from uuid import uuid4
from weakref import WeakValueDictionary

from companion.files.game_file import read_game
from companion.files.record import log_to, set_up_like
from companion.resources import DATA
from companion.rules.devices import HOST
from companion.rules.game import Game
from companion.rules.log import Log
from companion.rules.options import Options
from companion.table.archive import Archive
from companion.table.bookmark import Bookmark
from companion.table.history import History
from companion.table.store import Kind, SavedGame, Store
from companion.table.summary import Summary
from companion.table.table import Table


class Library:
    def __init__(self, store: Store) -> None:
        self.history = History(store)
        self.archive = Archive(store, self._reload)
        self._store = store
        # A table stays in memory only while a page holds it.
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._opening = asyncio.Lock()

    async def start(self, kind: Kind, like: Game | None = None) -> Table:
        """Start a game, empty or with the players and options of another."""
        log = Log(Options(play_along=kind is Kind.PLAY_ALONG))
        for move in set_up_like(like or Game()):
            log = log.record(move, datetime.now(UTC), HOST)
        return await self._create(kind, log, Bookmark("map" if log.game.players else "players"))

    async def start_example(self) -> Table:
        """Start a fresh copy of the example game, with everything already entered."""
        game = read_game((DATA / "example-game.json").read_bytes())
        return await self._create(Kind.EXAMPLE, log_to(game, datetime.now(UTC)), Bookmark("map"))

    async def _create(self, kind: Kind, log: Log, bookmark: Bookmark) -> Table:
        saved = SavedGame(str(uuid4()), kind, datetime.now(UTC), log, bookmark)
        await self._store.create(saved, Summary.of(log.game))
        table = self._open[saved.id] = Table(self._store, saved)
        return table

    async def open(self, game_id: str) -> Table | None:
        async with self._opening:
            table = self._open.get(game_id)
            if table is None and (saved := await self._store.load(game_id)):
                table = self._open[game_id] = Table(self._store, saved)
            return None if table is None or table.deleted else table

    async def set_deleted(self, game_id: str, deleted: bool) -> None:
        await self._store.set_deleted(game_id, deleted)
        if table := self._open.get(game_id):
            table.deleted = deleted

    async def _reload(self, game_id: str) -> None:
        if table := self._open.get(game_id):
            await table.reload()
