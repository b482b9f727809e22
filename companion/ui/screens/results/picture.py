"""Sharing a result: its picture first, and then the other ways."""

from uuid import uuid4

import flet as ft

from companion.files import result_link
from companion.files.json_text import GameFileError
from companion.ui import theme
from companion.ui.map.scene import scene_of
from companion.ui.map.still import still_map
from companion.ui.screens.game_actions import GameActions
from companion.ui.screens.results import afterwards
from companion.ui.screens.results.podium import podium
from companion.ui.screens.results.table import score_table
from companion.ui.shell.context import GameContext
from companion.ui.shell.overlays import Alert
from companion.ui.shell.places import Place
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import stack
from companion.ui.widgets.pages import empty_state, half_page, plain_page, side_by_side
from companion.ui.widgets.pictures import shareable
from companion.ui.widgets.qr_code import qr_code
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import APP_NAME, body, small, title
from companion.wording.language import _
from companion.wording.pad import not_checked
from companion.wording.results import remarks
from companion.wording.sharing import game_title


def build(ui: GameContext, offers: GameActions) -> ft.Control:
    if not ui.game.is_final:
        text = _("The picture is made once the game is finished.")
        waiting = empty_state(ui, ft.Icons.IMAGE_OUTLINED, _("No result yet"), text)
        return plain_page(ui, _("Share"), [waiting])
    width = half_page(ui) - 2 * theme.MARGIN
    name = f"ttr-result-{ui.client.started.astimezone():%Y-%m-%d}"
    poster, send = shareable(ui, offers.transfer, _poster(ui, width), width, name)
    buttons = [button(_("Share the picture"), send)]
    if ui.client.device.site:
        buttons.insert(0, button(_("Link and QR code"), ui.on(_show_link, ui), primary=False))
    content = side_by_side(ui, [poster], afterwards.passing_on(ui, offers.preferences))
    return plain_page(ui, _("Share"), content, buttons)


def _poster(ui: GameContext, width: float) -> ft.Control:
    game, seats = ui.game, afterwards.summary(ui).seats
    top = small(game_title(game, ui.client.started), theme.CREAM, text_align=ft.TextAlign.CENTER)
    lower = [
        *([] if game.pad and game.pad.totals_only else [score_table(game, seats)]),
        *map(small, [not_checked()] if game.pad else remarks(ui.client.view.result)),
        title(APP_NAME, theme.ACCENT, theme.SMALL, text_align=ft.TextAlign.RIGHT),
    ]
    parts = [
        ft.Container(top, bgcolor=theme.NAVY, padding=theme.GAP),
        podium(seats, width, width * 0.62),
        *([] if game.pad else [still_map(game.board, ui.viewport.palette, scene_of(game), width)]),
        ft.Container(stack(lower), padding=theme.MARGIN),
    ]
    return ft.Container(stack(parts, 0), bgcolor=theme.CARD)


def _show_link(ui: GameContext) -> None:
    # Under its own id an example would count as being here already, though it is not kept.
    game_id = str(uuid4()) if ui.client.is_example else ui.client.game_id
    try:
        packed = result_link.pack(game_id, ui.client.started, ui.game)
    except GameFileError as error:
        ui.overlays.alert = Alert(_("Link and QR code"), str(error))
    else:
        link = f"{ui.client.device.site}#{Place(ScreenId.LINK, topic=packed).address}"
        ui.overlays.show(lambda: _link(ui, link))


def _link(ui: GameContext, link: str) -> ft.Control:
    def copy(_key: str) -> ft.Control:
        return button(_("Copy the link"), ui.dismiss, action=ft.CopyToClipboard(link))

    size = min(ui.viewport.column_width, ui.viewport.size[1] * 0.6, 480) - 34
    told = _("A friend sees the whole result and their own review, and can keep the game.")
    content = [qr_code(link, _("QR code of the result"), size), body(told)]
    return sheet(ui, _("Link and QR code"), content, [ui.memo(link, copy)])
