"""Letting the players in on their own phones: the invitation, and requests for a seat."""

from functools import partial

import flet as ft

from companion.board import Color
from companion.rules import actions
from companion.rules.devices import HOST
from companion.rules.game import Game, Player
from companion.rules.refusals import Refusal
from companion.ui import theme
from companion.ui.shell.context import GameContext
from companion.ui.shell.device import Invitation, InvitationId
from companion.ui.shell.overlays import Alert, Sheet
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.qr_code import qr_code
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, note, small, spoken
from companion.wording.language import _, ngettext
from companion.wording.phrases import sentences
from companion.wording.pieces import color_label
from companion.wording.players import name_of
from companion.wording.refusals import explain


def invite_item(ui: GameContext) -> ft.Control:
    if not ui.client.device.can_share:
        return note(_("For everyone on their own phone, run the app on a computer on your Wi-Fi."))
    return list_item(
        ft.Icons.QR_CODE,
        _("Everyone on their own phone"),
        ui.on(_invite, ui),
        _("Show a code to scan"),
    )


def take_over_item(ui: GameContext) -> list[ft.Control]:
    """The server's key is what entitles a device to the starting role."""
    if ui.client.device.is_guest or ui.client.is_host:
        return []

    async def take_over() -> None:
        try:
            await ui.client.take_over()
        except Refusal as refusal:
            ui.overlays.alert = Alert(_("Not recorded"), explain(refusal).text)
        ui.overlays.close_sheets()

    detail = _("If the old one is gone, or the address has changed. Everyone is told")
    return [list_item(ft.Icons.KEY, _("Be the starting device"), ui.on(take_over), detail)]


async def _invite(ui: GameContext, anew: bool = False) -> None:
    device, devices = ui.client.device, ui.game.devices
    if anew or not devices.shared:
        await act(ui, actions.Share(device.id, devices.invitation + 1))
    if (devices := ui.game.devices).shared:
        invitation = device.invitation(InvitationId(ui.client.game_id, devices.invitation))
        ui.overlays.show(lambda: _invitation(ui, invitation))


def _invitation(ui: GameContext, invitation: Invitation) -> ft.Control:
    game = ui.game
    scan = _(
        "Scan it on the same Wi-Fi and pick a colour. A tablet can join as the table’s display."
    )
    content = [
        qr_code(invitation.link, _("QR code of the invitation"), 220),
        spoken(
            small(invitation.link, selectable=True, text_align=ft.TextAlign.CENTER), invitation.link
        ),
        *([] if invitation.stays_local else [body(scan)]),
        *(_seat(game, player) for player in game.players),
        *take_over_item(ui),
    ]
    if displays := len(game.devices.displays):
        content.append(
            small(ngettext("{n} shared display", "{n} shared displays", displays), theme.INK)
        )
    if invitation.stays_local:
        warning = _("The app was started for this computer only, so phones cannot reach it.")
        content.insert(0, note(warning, ft.Icons.WARNING_AMBER))
    anew = button(_("New link"), ui.on(_invite, ui, anew=True), primary=False)
    buttons = [*([anew] if ui.client.is_host else []), button(_("Done"), ui.dismiss)]
    return sheet(ui, _("Join this game"), content, buttons)


def _seat(game: Game, player: Player) -> ft.Control:
    text = _("{name}: own phone", name=name_of(player))
    if game.devices.seat_holder(player.id) == HOST:
        text = _("{name}: on the starting device", name=name_of(player))
    return spoken(ft.Row([badge(player.color, 20), small(text, theme.INK, expand=True)]), text)


def seat_request(ui: GameContext) -> Sheet | None:
    """Return the sheet that the starting device shows while a phone waits for a seat."""
    request = next(iter(ui.client.presence.requests.items()), None)
    return partial(_request, ui, *request) if request and ui.client.is_host else None


def _request(ui: GameContext, color: Color, device: str) -> ft.Control:
    async def answer(color: Color, device: str, grant: bool) -> None:
        try:
            await ui.client.answer_request(color, device, grant)
        except Refusal as refusal:
            ui.overlays.alert = Alert(_("Not recorded"), explain(refusal).text)

    if player := ui.game.player_in(color):
        name, agree = name_of(player), _("Move the seat")
        question = _("Move {name}’s seat?", name=name)
        text = _(
            "Another phone asks to play as {name}. It gets their tickets. Everyone is told.",
            name=name,
        )
    else:
        name, agree = color_label(color), _("Add the player")
        question = _("Add {name} to the game?", name=name)
        text = sentences(
            _("Another phone asks to join as {name}, though play has begun.", name=name),
            _("That can change the places of this finished game.") if ui.game.is_final else "",
        )
    refuse = ui.on(answer, color, device, False)
    buttons = [
        button(_("Refuse"), refuse, primary=False),
        button(agree, ui.on(answer, color, device, True)),
    ]
    return sheet(ui, question, [body(text)], buttons, on_close=refuse)
