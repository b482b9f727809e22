"""Picking one of the players."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.rules.game import Player
from companion.ui.shell.context import Context
from companion.ui.widgets.badges import badge
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import grid
from companion.wording.players import name_of


def player_choices(
    ui: Context,
    players: Sequence[Player],
    label: Callable[[str], str],
    pick: Callable[[int], object],
    detail: Callable[[Player], str] = lambda _player: "",
) -> list[ft.Control]:
    """A button for each player, with `label(name)` as its name for screen readers."""
    cells = [
        list_item(
            badge(p.color, 24),
            name_of(p),
            ui.on(pick, p.id),
            detail(p),
            spoken=label(name_of(p)),
            expand=True,
        )
        for p in players
    ]
    short = all(len(name_of(player)) * ui.viewport.text_scale <= 11 for player in players)
    return grid(cells, 2 if short or ui.viewport.is_low else 1, level=True)
