"""On a tablet, the game beside History's list."""

from collections.abc import Sequence

import flet as ft

from companion.history.store import ListedGame
from companion.rules.game import Game
from companion.ui import theme
from companion.ui.map.scene import scene_of
from companion.ui.map.still import still_map
from companion.ui.screens.game_actions import game_date, game_state
from companion.ui.shell.context import Context
from companion.ui.widgets.buttons import button_row
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import footer, in_columns
from companion.ui.widgets.text import body, small, title


def build(
    ui: Context,
    listed: ListedGame,
    game: Game | None,
    width: float,
    menu: Sequence[ft.Control],
    buttons: Sequence[ft.Control],
) -> ft.Control:
    """`game` is None if it could not be read."""
    content: list[ft.Control] = [title(game_state(listed)), small(game_date(listed))]
    if listed.note:
        content.append(body(listed.note))
    if game and not game.pad:
        room = min(width - 2 * theme.MARGIN, ui.viewport.size[1] * 0.78)
        picture = ui.memo(
            (listed, room, ui.viewport.palette),
            lambda _key: still_map(game.board, ui.viewport.palette, scene_of(game), room),
        )
        content.append(ft.Row([picture], alignment=ft.MainAxisAlignment.CENTER))
    items = in_columns(ui, menu) if ui.viewport.is_wide else menu
    parts = [scrolling([*content, *items], listed.id), footer([button_row(buttons)])]
    return ft.Container(
        ft.Column(parts, spacing=0),
        width=width,
        border=ft.Border.only(left=ft.BorderSide(1, theme.LINE)),
    )
