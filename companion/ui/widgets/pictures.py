"""A part of a screen that can be passed on as a picture."""

from contextlib import suppress

import flet as ft

from companion.ui.shell.context import Context
from companion.ui.shell.handlers import Handler
from companion.ui.shell.overlays import Alert
from companion.ui.shell.transfer import File, Transfer
from companion.ui.widgets.saving import share_files
from companion.wording.language import _

_PIXELS = 1200


def shareable(
    ui: Context, transfer: Transfer, content: ft.Control, width: float, name: str
) -> tuple[ft.Control, Handler]:
    """Return the content to show, and the handler that shares it."""
    shown = ft.Screenshot(content=ft.Container(content, width=width))

    def explain() -> None:
        text = _("The screen changed meanwhile. Try again.")
        ui.overlays.alert = Alert(_("No picture was made"), text)

    async def send() -> None:
        png = b""
        with suppress(RuntimeError):  # it was turned or left in that moment
            png = await shown.capture(pixel_ratio=_PIXELS / width)
        picture = File(f"{name}.png", png, "image/png")
        await (share_files(ui, transfer, [picture]) if png else ui.run(explain))

    row = ft.Row([shown], alignment=ft.MainAxisAlignment.CENTER)
    return row, ui.on(lambda: ui.taps.run_in_background(send()))
