"""One page's place at a table."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from companion.rules.actions import Action
from companion.rules.game import Game, Player
from companion.rules.rule import Rule
from companion.rules.turns import expected
from companion.table.table import Table
from companion.table.view import View


class Seat:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.bookmark = table.bookmark
        self.viewer: int | None = None  # who has lifted the cover on their tickets

    @property
    def view(self) -> View:
        return self.table.view(self.viewer)

    @property
    def game(self) -> Game:
        return self.view.game

    @property
    def player(self) -> Player:
        """The player whose pieces are being entered or shown."""
        game, chosen = self.game, self.viewer or self.bookmark.player
        usual = expected(game) if game.in_play else game.players[0]
        return next((player for player in game.players if player.id == chosen), usual)

    async def act(self, action: Action, waived: Collection[Rule] = ()) -> str:
        told = await self.table.act(action, waived, self.viewer)
        following_turns = self.game.in_play and not self.game.turns.catching_up
        if following_turns and (self.bookmark.player or self.bookmark.stations):
            await self.mark(player=None, stations=False)
        return told

    async def mark(self, **changes: Any) -> None:
        """Change the bookmark; like an action, it is saved before it is shown."""
        bookmark = replace(self.bookmark, **changes)
        await self.table.set_bookmark(bookmark)
        self.bookmark = bookmark
