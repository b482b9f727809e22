"""A sheet that rises over the screen."""

from collections.abc import Sequence

import flet as ft

from companion.ui import theme
from companion.ui.shell.context import Context
from companion.ui.shell.handlers import Handler, key_of
from companion.ui.shell.overlays import Sheet
from companion.ui.shell.viewport import Viewport
from companion.ui.widgets.buttons import button, button_row, icon_button
from companion.ui.widgets.layout import stack
from companion.ui.widgets.text import body, caption
from companion.wording.language import _

_WIDTH = 480
_EDGE = ft.BorderSide(1, theme.LINE)
_OPEN_BELOW = ft.Border.only(left=_EDGE, top=_EDGE, right=_EDGE)


def sheet(
    ui: Context,
    heading: str,
    content: Sequence[ft.Control],
    actions: Sequence[ft.Control] = (),
    on_close: Handler | None = None,
) -> ft.Control:
    """A heading and content, which scroll, above a row of actions that stays under the thumb."""
    top = ft.Row(
        [
            ft.Container(caption(heading), expand=True, padding=ft.Padding.symmetric(vertical=4)),
            icon_button(ft.Icons.CLOSE, _("Close"), on_close or ui.dismiss),
        ]
    )
    upper = _part(stack([top, *content]), ft.Padding(16, 8, 16, 12 if actions else 16), 20)
    rising = ft.Column(
        [ft.Container(height=theme.GAP), upper],
        spacing=0,
        alignment=ft.MainAxisAlignment.END,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
        scroll=theme.SCROLL,
        expand=True,
    )
    lower = [_part(button_row(actions), ft.Padding(16, 8, 16, 12))] if actions else []
    return ft.Column(
        [rising, *lower],
        spacing=0,
        width=_width(ui.viewport),
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )


def _is_at_the_side(viewport: Viewport) -> bool:
    """On a tablet a sheet covers the controls, so that the map stays in sight."""
    return viewport.is_wide and not viewport.is_low


def _width(viewport: Viewport) -> float:
    if _is_at_the_side(viewport):
        return max(viewport.column_width, viewport.size[0] * theme.SIDE_SHARE)
    return min(viewport.size[0], theme.COLUMN_WIDTH if viewport.is_low else _WIDTH)


def _part(content: ft.Control, padding: ft.Padding, corners: float = 0) -> ft.Control:
    paper = ft.Container(
        content,
        padding=padding,
        bgcolor=theme.PAPER,
        border=_OPEN_BELOW,
        border_radius=ft.BorderRadius.vertical(top=corners),
    )
    # The detector keeps taps on the sheet from reaching the scrim, which closes it.
    solid = ft.GestureDetector(paper, on_tap=lambda: None, exclude_from_semantics=True)
    return ft.Semantics(content=solid, container=True)


def full_sheet(page: ft.Control) -> ft.Control:
    """A whole page that leaves the screen beneath as it is, such as a map where it was moved to."""
    paper = ft.Container(page, bgcolor=theme.PAPER)
    return ft.GestureDetector(paper, on_tap=lambda: None, exclude_from_semantics=True)


def message(ui: Context, heading: str, text: str) -> ft.Control:
    """A sheet that only needs reading."""
    return sheet(ui, heading, [body(text)], [button(_("OK"), ui.dismiss)])


def over(ui: Context, screen: ft.Control, top: Sheet | None, beneath: ft.Control) -> ft.Control:
    """Put a sheet, if any, over a screen, which screen readers then leave alone."""
    layers: list[ft.Control] = [
        beneath,
        ft.Semantics(content=screen, exclude_semantics=top is not None, key=ui.place.address),
    ]
    content = screen
    if top:
        content = top()
        content.key = key_of(top)
        aside = _is_at_the_side(ui.viewport)
        place = ft.Alignment.BOTTOM_RIGHT if aside else ft.Alignment.BOTTOM_CENTER
        scrim = ft.Container(content, bgcolor=theme.SCRIM, alignment=place)
        closing = ft.GestureDetector(scrim, on_tap=ui.dismiss.run, exclude_from_semantics=True)
        layers.append(ft.Semantics(content=closing, container=True))
    ui.taps.double_taps.show(ui.place, content)
    return ft.SafeArea(ft.Stack(layers, fit=ft.StackFit.EXPAND), expand=True)
