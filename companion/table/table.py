"""One open game, shared by every page that shows it."""

import asyncio
from collections.abc import Callable, Collection
from datetime import UTC, datetime

from companion.rules.actions import Action
from companion.rules.rule import Rule
from companion.table.bookmark import Bookmark
from companion.table.narration import narrate
from companion.table.store import Overtaken, SavedGame, Store
from companion.table.summary import Summary
from companion.table.view import View

HOST = "host"
"""The author of entries made on the device that started the game."""


class Table:
    def __init__(self, store: Store, saved: SavedGame) -> None:
        self.id = saved.id
        self.kind = saved.kind
        self.bookmark = saved.bookmark
        self.listeners: set[Callable[[], None]] = set()
        self._store = store
        self._log = saved.log
        self._view = View.of(saved.log)
        self._turn = asyncio.Lock()

    def view(self) -> View:
        return self._view

    async def act(self, action: Action, waived: Collection[Rule] = ()) -> str:
        """Judge an action, save it, tell the listeners, and return it in words.

        After a `Refusal` or a `StoreError` the action has had no effect.
        """
        async with self._turn:
            log = self._log.record(action, datetime.now(UTC), HOST, waived)
            try:
                await self._store.append(self.id, log.entries[-1:], Summary.of(log.game))
            except Overtaken:
                if saved := await self._store.load(self.id):
                    self._log = saved.log
                    self._publish()
                raise
            self._log = log
            self._publish()
            return narrate(log, action)

    async def set_bookmark(self, bookmark: Bookmark) -> None:
        await self._store.set_bookmark(self.id, bookmark)
        self.bookmark = bookmark

    def _publish(self) -> None:
        self._view = View.of(self._log)
        for listener in list(self.listeners):
            listener()
