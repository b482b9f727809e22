"""The results: the reveal first, then the score sheet."""

import flet as ft

from companion.rules.actions import Reveal
from companion.ui.app import App
from companion.ui.screens import reveal, score_sheet


async def enter(app: App) -> None:
    game = app.seat.game
    if game.has_enough_players and not game.revealed:
        await app.seat.table.act(Reveal())


def build(app: App) -> ft.Control:
    if app.seat.bookmark.reveal_step < len(reveal.STAGES):
        return reveal.build(app)
    return score_sheet.build(app)
