"""Placing the board's corners by hand, as a last resort."""

from functools import partial

import flet as ft

from companion.board import Point
from companion.ui import theme
from companion.ui.screens.photo import job
from companion.ui.screens.photo.screen_state import Failed
from companion.ui.shell.context import GameContext
from companion.ui.widgets.buttons import button
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.text import body
from companion.wording.language import _

_CORNERS, _DOT = 4, 18
_BARS = 190  # the height of all that is not the photo


def build(ui: GameContext, failed: Failed) -> ft.Control:
    assert failed.picture is not None
    placed, (height, width) = failed.corners or (), failed.picture.shape[:2]
    room = ui.viewport.page_width - 2 * theme.MARGIN, ui.viewport.size[1] - _BARS
    scale = min(room[0] / width, room[1] / height)

    async def tapped(event: ft.TapEvent[ft.GestureDetector]) -> None:
        if at := event.local_position:
            await ui.run(partial(_add, failed, (at.x / scale, at.y / scale)))

    def image(key: str) -> ft.Control:
        label, size = _("The photo"), (width * scale, height * scale)
        return ft.Image(failed.photo, width=size[0], height=size[1], semantics_label=label, key=key)

    dots = [
        ft.Container(
            width=_DOT,
            height=_DOT,
            left=x * scale - _DOT / 2,
            top=y * scale - _DOT / 2,
            bgcolor=theme.BRASS,
            border=ft.Border.all(2, theme.NAVY),
            border_radius=_DOT,
        )
        for x, y in placed
    ]
    photo = ft.GestureDetector(
        ft.Stack([ui.memo((failed.photo, scale), image), *dots]),
        on_tap_up=tapped,
        exclude_from_semantics=True,
    )
    hint = _("Tap the board’s four outer corners. Placed: {n}.", n=len(placed))
    read = ui.on(job.start, ui, failed.picture, placed) if len(placed) == _CORNERS else None
    back = ui.on(place, failed, placed[:-1] if placed else None)
    buttons = [
        button(_("Undo") if placed else _("Cancel"), back, primary=False),
        button(_("Read it"), read),
    ]
    content = [body(hint), ft.Row([photo], alignment=ft.MainAxisAlignment.CENTER)]
    return plain_page(ui, _("Place the corners"), content, buttons)


def place(failed: Failed, corners: tuple[Point, ...] | None) -> None:
    failed.corners = corners


def _add(failed: Failed, corner: Point) -> None:
    if failed.corners is not None and len(failed.corners) < _CORNERS:
        failed.corners += (corner,)
