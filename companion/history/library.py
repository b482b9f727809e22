"""All the games in a store: starting, opening and deleting them."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from uuid import uuid4
from weakref import WeakValueDictionary

from companion.board import Board
from companion.files.export import Export, log_to, set_up_like
from companion.files.game_file import read_game
from companion.history.archive import Archive
from companion.history.games import History
from companion.history.store import Store
from companion.rules.actions import Describe, FollowTurns, RemovePlayer
from companion.rules.details import Details
from companion.rules.devices import HOST
from companion.rules.game import Game
from companion.rules.log import Log
from companion.rules.options import Options
from companion.table.store import GameKind, SavedGame
from companion.table.table import Table


class Library:
    def __init__(self, store: Store) -> None:
        self.history = History(store)
        self.archive = Archive(store, self._reload)
        self._store = store
        # A table stays in memory only while a page holds it.
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._opening = asyncio.Lock()

    async def start(self, kind: GameKind, board: Board) -> Table:
        """Start a game with no players, under the rules in the box."""
        return await self.start_like(kind, Game(Options(board.id)))

    async def rematch(self, game_id: str) -> Table | None:
        """Start another game of the same people, under their present names."""
        if not (saved := await self._store.load(game_id)):
            return None
        game, roster = saved.log.game, await self._store.roster()
        for player, person in zip(game.players, saved.people, strict=False):
            game = game.with_player(
                replace(player, given_name=roster.name(person, player.given_name))
            )
        kind = saved.kind if saved.kind.is_kept else GameKind.FINISHED
        return await self.start_like(kind, game, saved.people)

    async def start_like(
        self, kind: GameKind, game: Game, people: tuple[str | None, ...] = ()
    ) -> Table:
        """Start a game with the board, the options and the players of another."""
        log = Log(
            Options(game.options.board, play_along=kind in (GameKind.PLAY_ALONG, GameKind.ADVICE))
        )
        follow = [FollowTurns(True)] if log.options.play_along and game.turns.following else []
        for move in (*set_up_like(game), *follow):
            log = log.record(move, datetime.now(UTC), HOST)
        return await self._create(kind, log, people)

    async def start_instead(self, game_id: str, kind: GameKind, game: Game) -> Table:
        """Start again with the same players. The old game loses them, and so is never listed."""
        started = await self.start_like(kind, game)
        if old := await self.open(game_id):
            for player in old.view().game.players:
                await old.act(RemovePlayer(player.id))
        return started

    async def start_example(self, board: Board) -> Table:
        """Start a fresh copy of the board's example game, with everything already entered."""
        assert board.example, f"{board.id} has no example game"
        game = read_game(board.example.read_bytes())
        log = log_to(game, datetime.now(UTC))
        return await self._create(GameKind.EXAMPLE, log)

    async def receive(self, export: Export) -> Table:
        """Open a copy of someone else's game, which is not kept."""
        dated = Describe(Details(export.date))
        return await self._create(GameKind.RECEIVED, export.log.record(dated, export.date, HOST))

    async def _create(self, kind: GameKind, log: Log, people: tuple[str | None, ...] = ()) -> Table:
        saved = SavedGame(str(uuid4()), kind, datetime.now(UTC), log, people)
        await self._store.create(saved)
        table = self._open[saved.id] = Table(self._store, saved, {})
        return table

    async def open(self, game_id: str) -> Table | None:
        async with self._opening:
            table = self._open.get(game_id)
            if table and not table.listeners:
                await table.refresh()  # another tab may have played on since it was last shown
            if table is None and (saved := await self._store.load(game_id)):
                bookmarks = await self._store.bookmarks(game_id)
                table = self._open[game_id] = Table(self._store, saved, bookmarks)
            return None if table is None or table.deleted else table

    async def position(self, game_id: str) -> Game | None:
        """Return a game as anyone may see it."""
        return table.view().game if (table := await self.open(game_id)) else None

    async def set_deleted(self, game_id: str, deleted: bool) -> list[str]:
        """Return anyone who is split off again, as this game seats them twice."""
        await self._store.set_deleted(game_id, deleted)
        if table := self._open.get(game_id):
            table.deleted = deleted
        return [] if deleted else await self.archive.restorer.part_those_who_met()

    async def _reload(self, game_id: str) -> None:
        if table := self._open.get(game_id):
            await table.reload()
