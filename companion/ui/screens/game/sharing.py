"""Letting the players in on their own phones: the invitation, and requests for a seat."""

from functools import partial

import flet as ft

from companion.rules import actions
from companion.rules.devices import HOST
from companion.rules.game import Game, Player
from companion.ui import theme
from companion.ui.acting import act
from companion.ui.app import App
from companion.ui.art.shapes import Fill, box
from companion.ui.art.svg import svg
from companion.ui.device import Invitation, Pass
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.entries import entry
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, note, small, spoken
from companion.words import count

_QUIET_ZONE = 3


def invite_entry(app: App) -> ft.Control:
    if not app.device.can_share:
        return note("For everyone on their own phone, run the app on a computer on your Wi-Fi.")
    return entry(
        ft.Icons.QR_CODE, "Everyone on their own phone", app.on(_invite, app), "Show a code to scan"
    )


async def _invite(app: App, anew: bool = False) -> None:
    devices = app.seat.game.devices
    if anew or not devices.shared:
        await act(app, actions.Share(app.device.id, devices.invitation + 1))
    if (devices := app.seat.game.devices).shared:
        invitation = app.device.invitation(Pass(app.seat.table.id, devices.invitation))
        app.show(partial(_invitation, invitation))


def _invitation(invitation: Invitation, app: App) -> ft.Control:
    game = app.seat.game
    code = spoken(
        ft.Image(_qr(invitation), width=220, height=220), "QR code of the invitation", image=True
    )
    seats = [_seat(game, player) for player in game.players]
    content = [
        ft.Row([code], alignment=ft.MainAxisAlignment.CENTER),
        spoken(
            small(invitation.link, selectable=True, text_align=ft.TextAlign.CENTER), invitation.link
        ),
        body(
            "Scan it on the same Wi-Fi and pick a colour. A tablet can join as the table’s display."
        ),
        *seats,
    ]
    if game.devices.displays:
        content.append(small(count(len(game.devices.displays), "shared display"), theme.INK))
    if invitation.stays_local:
        warning = "The app was started for this computer only, so phones cannot reach it."
        content.insert(0, note(warning, ft.Icons.WARNING_AMBER))
    anew = (
        [button("New link", app.on(_invite, app, anew=True), primary=False)]
        if app.seat.is_host
        else []
    )
    return sheet(app, "Join this game", content, [*anew, button("Done", app.on(app.dismiss))])


def _seat(game: Game, player: Player) -> ft.Control:
    where = "on the starting device" if game.devices.keeper(player.id) == HOST else "own phone"
    text = f"{player.name}: {where}"
    return spoken(ft.Row([badge(player.color, 20), small(text, theme.INK, expand=True)]), text)


def _qr(invitation: Invitation) -> str:
    size = len(invitation.code) + 2 * _QUIET_ZONE
    squares = tuple(
        box(x, y, x + 1.1, y + 1.1)
        for y, row in enumerate(invitation.code, _QUIET_ZONE)
        for x, dark in enumerate(row, _QUIET_ZONE)
        if dark
    )
    return svg([Fill((box(0, 0, size, size),), "#FFFFFF"), Fill(squares, "#000000")], size, size)


def seat_request(app: App) -> ft.Control | None:
    """The sheet that the starting device shows while a phone waits for a seat."""
    seat = app.seat
    waiting = (player for player in seat.game.players if player.id in seat.table.requests)
    player = next(waiting, None) if seat.is_host else None
    if player is None:
        return None
    answer = partial(
        seat.table.answer, player.id, seat.table.requests[player.id], viewer=seat.viewer
    )
    text = f"Another phone asks to play as {player.name}. It gets their tickets. Everyone is told."
    refuse = app.on(answer, grant=False)
    buttons = [
        button("Refuse", refuse, primary=False),
        button("Move the seat", app.on(answer, grant=True)),
    ]
    return sheet(app, f"Move {player.name}’s seat?", [body(text)], buttons, on_close=refuse)
