"""One open game, shared by every page that shows it."""

import asyncio
from collections.abc import Callable, Collection
from datetime import UTC, datetime

from companion.rules.actions import Action, Revision
from companion.rules.log import BreaksEntry, Log
from companion.rules.rule import Refusal, Rule
from companion.table.bookmark import Bookmark
from companion.table.store import Overtaken, SavedGame, Store
from companion.table.summary import Summary
from companion.table.view import View, keeper, tell, view_of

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
        self._views: dict[int | None, View] = {}
        self._turn = asyncio.Lock()

    def view(self, viewer: int | None = None) -> View:
        """Return what everyone may see or, for a player's id, what that player may."""
        if viewer not in self._views:
            self._views[viewer] = view_of(self._log, viewer)
        return self._views[viewer]

    def objection(self, action: Action) -> Refusal | None:
        """Return the refusal that the action would meet, without recording anything."""
        try:
            self._judge(action, (), None)
        except Refusal as refusal:
            return refusal
        return None

    async def act(
        self, action: Action, waived: Collection[Rule] = (), viewer: int | None = None
    ) -> str:
        """Judge an action, save it, tell the listeners, and return it in words.

        After a `Refusal` or a `StoreError` the action has had no effect.
        """
        async with self._turn:
            log = self._judge(action, waived, viewer)
            try:
                await self._store.append(self.id, log.entries[-1:], Summary.of(log.game))
            except Overtaken:
                if saved := await self._store.load(self.id):
                    self._log = saved.log
                    self._publish()
                raise
            self._log = log
            self._publish()
            return tell(log, action, viewer)

    async def set_bookmark(self, bookmark: Bookmark) -> None:
        await self._store.set_bookmark(self.id, bookmark)
        self.bookmark = bookmark

    def _judge(self, action: Action, waived: Collection[Rule], viewer: int | None) -> Log:
        try:
            return self._log.record(action, datetime.now(UTC), HOST, waived)
        except BreaksEntry as broken:
            if isinstance(action, Revision) and action.entry == broken.number:
                raise
            raise self._naming(broken, viewer) from None

    def _naming(self, broken: BreaksEntry, viewer: int | None) -> Refusal:
        """Say which later entry stands in the way."""
        if keeper(self._log, broken.move) not in (None, viewer):
            reason = "That player has picked tickets since."
            return Refusal(Rule.RECORD, reason, "They can unpick them first.")
        later = tell(self._log, broken.move, viewer)
        reason = (
            f"That would break a later entry, number {broken.number}: “{later}”. {broken.reason}"
        )
        way_out = "Correct or remove that entry first."
        return Refusal(broken.rule, reason, way_out, broken.about, broken.waives)

    def _publish(self) -> None:
        self._views.clear()
        for listener in list(self.listeners):
            listener()
