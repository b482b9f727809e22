"""The result of any game, from the board or the pad: the podium, the table and what follows."""

from collections.abc import Sequence

import flet as ft

from companion.ui import theme
from companion.ui.screens.game_actions import GameActions
from companion.ui.screens.results import afterwards
from companion.ui.screens.results.podium import podium
from companion.ui.screens.results.table import OnCell, score_table
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.buttons import button, button_row, icon_button
from companion.ui.widgets.game_frame import status, steps
from companion.ui.widgets.layout import scrolling, stack
from companion.ui.widgets.pages import footer
from companion.ui.widgets.sheet import sheet
from companion.wording.language import _

_BARS = 150  # the height of the steps and the buttons
_STRETCH = ft.CrossAxisAlignment.STRETCH


def page(
    ui: GameContext,
    offers: GameActions,
    above: Sequence[ft.Control],
    below: Sequence[ft.Control],
    on_cell: OnCell | None = None,
    more: Sequence[ft.Control] = (),
    buttons: Sequence[ft.Control] = (),
) -> ft.Control:
    """`above` and `below` go around the table, and `more` into the menu."""
    (width, height), seats = ui.viewport.size, afterwards.summary(ui).seats
    itemised = not (ui.game.pad and ui.game.pad.totals_only)
    table = [score_table(ui.game, seats, on_cell)] if itemised else []
    content = [*above, *table, *below, *afterwards.notes(ui), *afterwards.season(ui)]
    hint = _hint(ui)
    told = [status(ui, hint)] if hint or ui.overlays.notice else []
    bottom = footer([*told, button_row(buttons or _buttons(ui, offers, more))])
    if ui.viewport.is_wide:
        side = min(max(width * 0.42, 380), width * 0.55)
        winner = ft.Container(podium(seats, width - side, height, height / 2), bottom=0)
        panel = ft.Column(
            [steps(ui), scrolling(content), bottom], spacing=0, horizontal_alignment=_STRETCH
        )
        left = ft.Stack([winner], expand=True)
        return ft.Row(
            [left, ft.Container(panel, width=side)], spacing=0, vertical_alignment=_STRETCH
        )
    winner_first = [
        podium(seats, width, (height - _BARS) * 0.6),
        ft.Container(stack(content), padding=theme.MARGIN),
    ]
    middle = ft.Column(
        winner_first, spacing=0, scroll=theme.SCROLL, expand=True, horizontal_alignment=_STRETCH
    )
    return ft.Column([steps(ui), middle, bottom], spacing=0, horizontal_alignment=_STRETCH)


def _hint(ui: GameContext) -> str:
    if not ui.game.is_final:
        return _("No route is marked yet, so this game does not count.")
    return _("This is an example, so it is not kept.") if ui.client.is_example else ""


def _buttons(ui: GameContext, offers: GameActions, more: Sequence[ft.Control]) -> list[ft.Control]:
    client = ui.client

    def menu() -> ft.Control:
        items = offers.menu(ui, client.game_id, client.kind, len(ui.game.owners))
        return sheet(ui, _("This game"), [*items, *more])

    if not ui.game.is_final:
        return [button(_("Back to the map"), ui.to(ScreenId.MAP))]
    again = button(
        _("Rematch"), ui.on(offers.rematch, ui, client.game_id), primary=False, narrow=True
    )
    return [
        icon_button(ft.Icons.MORE_HORIZ, _("More"), ui.opens(menu), framed=True),
        *([] if client.device.is_guest else [again]),
        button(_("Share"), ui.to(ScreenId.PICTURE), narrow=True),
    ]
