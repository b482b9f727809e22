"""A sheet that rises over the screen."""

from collections.abc import Sequence

import flet as ft

from companion.ui import theme
from companion.ui.app import App, Handler
from companion.ui.widgets.buttons import button, button_row, icon_button
from companion.ui.widgets.layout import stack
from companion.ui.widgets.text import body, caption

_WIDTH = 480


def sheet(
    app: App,
    heading: str,
    content: Sequence[ft.Control],
    actions: Sequence[ft.Control] = (),
    on_close: Handler | None = None,
) -> ft.Control:
    """A heading, content, and a row of actions under the thumb."""
    top = ft.Row(
        [
            caption(heading, expand=True),
            icon_button(ft.Icons.CLOSE, "Close", on_close or app.on(app.dismiss)),
        ]
    )
    parts = [top, *content]
    if actions:
        parts.append(button_row(actions, margin=ft.Margin.only(top=theme.GAP)))
    return ft.Container(
        stack(parts),
        width=min(app.size[0], theme.COLUMN_WIDTH if app.is_low else _WIDTH),
        padding=ft.Padding(16, 8, 16, 16),
        bgcolor=theme.PAPER,
        border=ft.Border.all(1, theme.LINE),
        border_radius=ft.BorderRadius.vertical(top=20),
        key=heading,
    )


def message(heading: str, text: str, app: App) -> ft.Control:
    """A sheet that only needs reading."""
    return sheet(app, heading, [body(text)], [button("OK", app.on(app.dismiss))])


def over(app: App, screen: ft.Control, top: ft.Control | None, beneath: ft.Control) -> ft.Control:
    """Put a sheet, if any, over a screen, which screen readers then leave alone."""
    layers: list[ft.Control] = [
        beneath,
        ft.Semantics(content=screen, exclude_semantics=top is not None, key=app.place.route),
    ]
    if top:
        # The inner detector keeps taps on the sheet from reaching the scrim, which closes it.
        inner = ft.GestureDetector(top, on_tap=lambda: None, exclude_from_semantics=True)
        column = ft.Column(
            [ft.Container(height=theme.MARGIN), ft.Semantics(content=inner, container=True)],
            alignment=ft.MainAxisAlignment.END,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
            scroll=ft.ScrollMode.AUTO,
        )
        scrim = ft.Container(column, bgcolor=theme.SCRIM)
        closing = ft.GestureDetector(scrim, on_tap=app.on(app.dismiss), exclude_from_semantics=True)
        layers.append(ft.Semantics(content=closing, container=True))
    return ft.SafeArea(ft.Stack(layers, fit=ft.StackFit.EXPAND), expand=True)
