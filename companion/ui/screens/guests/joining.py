"""What a device sees of a shared game before it has a seat."""

import flet as ft

from companion.board import Color
from companion.rules.devices import HOST
from companion.rules.refusals import Refusal
from companion.ui import theme
from companion.ui.screens.guests.sharing import take_over_item
from companion.ui.shell.context import Context, GameContext
from companion.ui.shell.device import InvitationId
from companion.ui.shell.overlays import Alert
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import centred, empty_state, footer, in_columns
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import banner, heading, title
from companion.wording.language import _
from companion.wording.phrases import sentences
from companion.wording.pieces import color_label
from companion.wording.players import name_of
from companion.wording.refusals import explain


def build(ui: GameContext) -> ft.Control:
    client, device, game = ui.client, ui.client.device, ui.game
    if device.is_guest and device.invited != InvitationId(client.game_id, game.devices.invitation):
        return old_link(ui)

    content = [
        title(_("Pick your colour"), margin=ft.Margin.only(top=theme.MARGIN)),
        *_answer(ui),
        *take_over_item(ui),
        *(_option(ui, color) for color in game.colors_at_hand),
        heading(_("Or")),
        list_item(
            ft.Icons.TABLET,
            _("Be the table’s display"),
            ui.on(_join, ui, None),
            _("It shows no secrets"),
        ),
    ]
    home = footer([ft.Row([button(_("Home"), ui.to(ScreenId.HOME), primary=False)])])
    return centred(ui, [scrolling(in_columns(ui, content)), *([] if device.is_guest else [home])])


def seat_button(ui: GameContext) -> ft.Control:
    """For a display that would rather play."""
    return button(_("Take a seat"), ui.opens(_seats, ui), primary=False)


def _seats(ui: GameContext) -> ft.Control:
    options = [_option(ui, color) for color in ui.game.colors_at_hand]
    return sheet(ui, _("Pick your colour"), [*_answer(ui), *take_over_item(ui), *options])


def _answer(ui: GameContext) -> list[ft.Control]:
    presence, device = ui.client.presence, ui.client.device.id
    if device in presence.requests.values():
        return [banner(_("Waiting for the starting device to agree."), ft.Icons.HOURGLASS_TOP)]
    refused = banner(_("Your request for that seat was refused."), ft.Icons.BLOCK)
    return [refused] if device in presence.refused else []


def _option(ui: GameContext, color: Color) -> ft.Control:
    player, detail = ui.game.player_in(color), _("Free")
    if player and ui.game.devices.seat_holder(player.id) != HOST:
        detail = _("On another phone. Ask to move here")
    elif player:
        detail = _("In the game. Ask for this seat")
    name = name_of(player) if player else color_label(color)
    said = sentences(_("Play as {name}.", name=name), detail)
    return list_item(badge(color, 32), name, ui.on(_join, ui, color), detail, spoken=said)


async def _join(ui: GameContext, color: Color | None) -> None:
    try:
        await ui.client.join(color)
    except Refusal as refusal:
        ui.overlays.alert = Alert(_("No room"), explain(refusal).text)
    if ui.game.devices.plays(ui.client.author):
        ui.overlays.close_sheets()


def old_link(ui: Context) -> ft.Control:
    text = _("Its game has a new link, or is gone. Scan the QR code that the game shows now.")
    notice = empty_state(ui, ft.Icons.LINK_OFF, _("This invitation is old"), text)
    return centred(ui, [scrolling([notice], middle=True)])
