"""Picking a number."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.ui import theme
from companion.ui.app import App, Handler
from companion.ui.widgets.buttons import choice, icon_button
from companion.ui.widgets.text import body, strong
from companion.words import count


def stepper(label: str, value: int, less: Handler | None, more: Handler | None) -> ft.Control:
    figure = strong(str(value), size=theme.LARGE, width=40, text_align=ft.TextAlign.CENTER)
    return ft.Row(
        [
            ft.Semantics(
                content=body(label),
                exclude_semantics=True,
                label=f"{label}: {value}",
                container=True,
                expand=True,
            ),
            icon_button(ft.Icons.REMOVE, f"Fewer: {label}", less, framed=True),
            ft.Semantics(content=figure, exclude_semantics=True),
            icon_button(ft.Icons.ADD, f"More: {label}", more, framed=True),
        ],
        spacing=4,
    )


def number_choices(
    app: App, values: Sequence[int], chosen: int, noun: str, on_tap: Callable[[int], Handler]
) -> list[ft.Control]:
    """Rows of numbers to pick one from."""
    cells = [
        choice(
            strong(str(n), text_align=ft.TextAlign.CENTER),
            count(n, noun),
            on_tap(n),
            n == chosen,
            (2, 14),
            expand=True,
        )
        for n in values
    ]
    size = len(cells) if len(cells) <= 6 or app.is_low else 4
    return [
        ft.Row(cells[start : start + size], spacing=theme.GAP)
        for start in range(0, len(cells), size)
    ]
