"""The question about the printing, asked only where it changes the result."""

import flet as ft

from companion.ui.screens.game_actions import GameActions
from companion.ui.shell.context import GameContext
from companion.ui.widgets.pages import empty_state
from companion.ui.widgets.text import note
from companion.ui.widgets.variants import box_choices
from companion.wording.language import _


def content(ui: GameContext, offers: GameActions) -> list[ft.Control]:
    why = _("The boxes differ, and here it changes the result. This device remembers your answer.")
    top = empty_state(ui, ft.Icons.INVENTORY_2_OUTLINED, _("Which box is on the table?"), why)
    if not ui.client.is_host:
        return [top, note(_("Answer on the starting device."))]
    return [top, *box_choices(ui.game.board, "", lambda box: ui.on(offers.choose_box, ui, box))]
