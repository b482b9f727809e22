"""One page's place at a table."""

import time
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from companion.rules import actions
from companion.rules.devices import HOST
from companion.rules.game import Game, Player
from companion.rules.rule import Refusal, Rule
from companion.rules.turns import expected
from companion.table.bookmark import Bookmark
from companion.table.table import Table
from companion.table.view import View, Viewer

DOUBLE_TAP_SECONDS = 0.35


class Seat:
    def __init__(self, table: Table, device: str) -> None:
        self.table = table
        self.device = device
        self.uncovered: int | None = None  # whose secret tickets are open
        # A copy, so that two windows of one browser do not steer each other.
        self._bookmark = table.bookmark(self.author)
        self._last: tuple[actions.Action | None, float, str] = (None, 0, "")

    @property
    def author(self) -> str:
        return self.table.author(self.device)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.author, self.uncovered)

    @property
    def is_host(self) -> bool:
        return self.author == HOST

    @property
    def view(self) -> View:
        return self.table.view(self.viewer)

    @property
    def game(self) -> Game:
        return self.view.game

    @property
    def bookmark(self) -> Bookmark:
        common = self.table.bookmark().common
        if common != self._bookmark.common:
            self._bookmark = replace(self._bookmark, **common)
        return self._bookmark

    @property
    def own_players(self) -> list[Player]:
        """The players whose tickets this device keeps."""
        return [p for p in self.game.players if self.game.devices.keeper(p.id) == self.author]

    @property
    def player(self) -> Player:
        """The player whose pieces are being entered or shown."""
        game, chosen = self.game, self.uncovered or self.bookmark.player
        usual = expected(game) if game.in_play else (self.own_players or game.players)[0]
        return next((player for player in game.players if player.id == chosen), usual)

    def objection(self, action: actions.Action) -> Refusal | None:
        return self.table.objection(action, self.viewer)

    async def act(self, action: actions.Action, waived: Collection[Rule] = ()) -> str:
        last, when, told = self._last
        if time.monotonic() - when < DOUBLE_TAP_SECONDS and _is_second_tap(last, action):
            return told
        told = await self.table.act(action, waived, self.viewer)
        self._last = action, time.monotonic(), told
        following_turns = self.game.in_play and not self.game.turns.catching_up
        if following_turns and (self.bookmark.player or self.bookmark.stations):
            await self.mark(player=None, stations=False)
        return told

    async def mark(self, **changes: Any) -> None:
        """Change the bookmark; like an action, it is saved before it is shown."""
        await self.table.mark(self.author, **changes)
        self._bookmark = replace(self._bookmark, **changes)


def _is_second_tap(first: actions.Action | None, second: actions.Action) -> bool:
    """A double tap's second half finds a changed screen: it would unpick, or pass a turn."""
    picks = actions.HoldTicket | actions.DropTicket
    if isinstance(first, picks) and isinstance(second, picks):
        return first.ticket == second.ticket
    return isinstance(first, actions.Turn) and isinstance(second, actions.DrawCards)
