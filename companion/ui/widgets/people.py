"""Picking one of the players."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.rules.game import Player
from companion.ui.app import App
from companion.ui.widgets.badges import badge
from companion.ui.widgets.entries import entry
from companion.ui.widgets.layout import grid


def player_choices(
    app: App, players: Sequence[Player], verb: str, pick: Callable[[int], object]
) -> list[ft.Control]:
    """A button for each player, which screen readers call by `verb` and the name."""
    cells = [
        entry(
            badge(p.color, 24), p.name, app.on(pick, p.id), spoken=f"{verb} {p.name}", expand=True
        )
        for p in players
    ]
    short = all(len(player.name) * app.text_scale <= 11 for player in players)
    return grid(cells, 2 if short or app.is_low else 1, level=True)
