"""What a device sees of a shared game before it has a seat."""

import flet as ft

from companion.rules.devices import HOST
from companion.rules.game import Color
from companion.rules.rule import Refusal
from companion.ui import theme
from companion.ui.app import App, Trouble
from companion.ui.device import Pass
from companion.ui.places import HOME
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.entries import entry
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import centred, empty_state, footer
from companion.ui.widgets.text import banner, heading, title


def build(app: App) -> ft.Control:
    seat, game = app.seat, app.seat.game
    if app.device.is_guest and app.device.invited != Pass(seat.table.id, game.devices.invitation):
        return old_link(app)

    def option(color: Color) -> ft.Control:
        player = game.player_in(color)
        detail = "Free"
        if player and game.devices.keeper(player.id) != HOST:
            detail = "On another phone. Ask to move here"
        elif player:
            detail = "In the game, with no phone yet"
        name = player.name if player else color.title()
        return entry(
            badge(color, 32),
            name,
            app.on(_join, app, color),
            detail,
            spoken=f"Play as {name}. {detail}",
        )

    content = [
        title("Pick your colour", margin=ft.Margin.only(top=theme.MARGIN)),
        *map(option, Color),
    ]
    if seat.device in seat.table.requests.values():
        content.insert(
            1, banner("Waiting for the starting device to agree.", ft.Icons.HOURGLASS_TOP)
        )
    display = entry(
        ft.Icons.TABLET, "Be the table’s display", app.on(_join, app, None), "It shows no secrets"
    )
    home = (
        []
        if app.device.is_guest
        else [footer([ft.Row([button("Home", app.on(app.go, HOME), primary=False)])])]
    )
    return centred(app, [scrolling([*content, heading("Or"), display]), *home])


async def _join(app: App, color: Color | None) -> None:
    try:
        await app.seat.table.join(app.seat.device, color)
    except Refusal as refusal:
        app.trouble = Trouble("No room", f"{refusal.reason} {refusal.way_out}")


def old_link(app: App) -> ft.Control:
    text = "Its game has a new link, or is gone. Scan the QR code that the game shows now."
    notice = empty_state(app, ft.Icons.LINK_OFF, "This invitation is old", text)
    return centred(app, [scrolling([notice], middle=True)])
