"""The buttons that photograph a hand of tickets. The `hands` flow does the rest."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import flet as ft

from companion.table.hand import Hand
from companion.ui.shell.bookmarks import Bookmark
from companion.ui.shell.context import GameContext
from companion.ui.shell.transfer import Transfer
from companion.ui.widgets.buttons import THIRD, button, icon_button
from companion.ui.widgets.text import note
from companion.wording.language import _

HAND = Bookmark[Hand | None]("hand", Hand, None)
"""With no cards, it says only whose hand the camera is open for."""

Before = Callable[[GameContext], Awaitable[None]] | None


@dataclass
class Camera:
    transfer: Transfer | None = None
    opened: Callable[[], None] = lambda: None


def is_ready(ui: GameContext) -> bool:
    return not ui.client.device.no_ticket_reader()


def why_not(ui: GameContext) -> list[ft.Control]:
    why = ui.client.device.no_ticket_reader()
    return [note(why, ft.Icons.NO_PHOTOGRAPHY_OUTLINED)] if why else []


def camera_button(
    ui: GameContext, label: str, source: str = "camera", primary: bool = True, before: Before = None
) -> ft.Control:
    def build(_key: str) -> ft.Control:
        tap, icon = ui.on(_open, ui, source, None, before), ft.Icons.PHOTO_CAMERA_OUTLINED
        shown = icon if source == "camera" else None
        return button(
            label, tap, shown, primary=primary, letters=THIRD + 3, action=_action(ui, source)
        )

    return ui.memo((label, source, primary, before), build)


def camera_icons(ui: GameContext, for_deal: bool) -> list[ft.Control]:
    def icon(source: str, sign: ft.IconData, label: str) -> ft.Control:
        tap = ui.on(_open, ui, source, for_deal, None)
        return ui.memo(
            (source, for_deal),
            lambda _key: icon_button(sign, label, tap, action=_action(ui, source)),
        )

    gallery = icon("gallery", ft.Icons.IMAGE_OUTLINED, _("Choose a photo of the tickets"))
    camera = icon("camera", ft.Icons.PHOTO_CAMERA_OUTLINED, _("Take a photo of the tickets"))
    return [gallery, camera][: is_ready(ui) * (1 + ui.client.device.in_browser)]


def _action(ui: GameContext, source: str) -> "ft.PickFiles | None":
    transfer, in_browser = ui.state(Camera).transfer, ui.client.device.in_browser
    return transfer.picking(f"{source}-hand" if in_browser else "gallery") if transfer else None


async def _open(ui: GameContext, _source: str, for_deal: bool | None, before: Before) -> None:
    """The camera puts the cover back, so whose hand it is must be noted first."""
    if before:
        await before(ui)
    if ui.game.keeps_secrets and (player := ui.client.uncovered):
        earlier = HAND.of(ui.client)
        again = for_deal is None and earlier and earlier.player == player and earlier.for_deal
        await HAND.save(ui.client, Hand(player, bool(for_deal or again)))
    ui.state(Camera).opened()
