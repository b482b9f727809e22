"""Switching the language, from Home."""

from collections.abc import Sequence

import flet as ft

from companion.ui import theme
from companion.ui.shell.context import Context
from companion.ui.shell.device import Device
from companion.ui.shell.overlays import Alert
from companion.ui.shell.preferences import Preferences
from companion.ui.widgets.buttons import pressable
from companion.ui.widgets.items import list_item
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import fitted
from companion.wording.language import _, language_names


def language_button(ui: Context, device: Device, preferences: Preferences) -> ft.Control:
    """It lies on the poster, where it takes no room from the menu."""
    code = fitted(ui.taps.language.upper(), theme.CREAM, font=theme.STRONG)
    content = ft.Row([ft.Icon(ft.Icons.LANGUAGE, color=theme.CREAM, size=20), code], spacing=4)

    async def show() -> None:
        at_hand = await device.languages_at_hand()
        ui.overlays.show(lambda: _languages(ui, device, preferences, at_hand))

    on_tap = ui.on(show)
    inset = ft.Padding.symmetric(horizontal=theme.MARGIN)
    return pressable(
        content, _("Language"), on_tap, key="language", height=theme.TARGET, padding=inset
    )


def _languages(
    ui: Context, device: Device, preferences: Preferences, at_hand: Sequence[str] | None
) -> ft.Control:
    async def switch(code: str) -> None:
        if not await device.fetch_language(code):
            text = _("That language has not reached this phone yet. Try again while online.")
            ui.overlays.alert = Alert(_("Language"), text)
            return
        await preferences.write_text("language", code)
        ui.taps.switch_to(code)
        ui.viewport.speak(code)
        ui.memo.clear()
        ui.overlays.close_sheets()

    def detail(code: str) -> str:
        if at_hand is None:
            return ""
        return _("Works offline") if code in at_hand else _("Needs a connection the first time")

    items = [
        list_item(
            ft.Icons.LANGUAGE,
            name,
            ui.on(switch, code),
            detail(code),
            selected=code == ui.taps.language,
        )
        for code, name in language_names().items()
    ]
    return sheet(ui, _("Language"), items)
