"""One page's place at a table."""

from dataclasses import replace
from typing import Any

from companion.rules.game import Game, Player
from companion.table.table import Table
from companion.table.view import View


class Seat:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.bookmark = table.bookmark

    @property
    def view(self) -> View:
        return self.table.view()

    @property
    def game(self) -> Game:
        return self.view.game

    @property
    def player(self) -> Player:
        """The player whose pieces are being entered or shown."""
        players = self.game.players
        return next((p for p in players if p.id == self.bookmark.player), players[0])

    async def mark(self, **changes: Any) -> None:
        """Change the bookmark; like an action, it is saved before it is shown."""
        bookmark = replace(self.bookmark, **changes)
        await self.table.set_bookmark(bookmark)
        self.bookmark = bookmark
