"""Text fields."""

from collections.abc import Callable, Hashable
from typing import Any

import flet as ft

from companion.ui import theme
from companion.ui.shell.context import Context
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.buttons import pressable
from companion.ui.widgets.text import body, size_for
from companion.wording.language import _

_LABEL_LETTERS = 13


def question_box(on_tap: Handler) -> ft.Control:
    """It looks like the field that it leads to."""
    label = _("Ask about a rule")
    row = ft.Row(
        [ft.Icon(ft.Icons.SEARCH, color=theme.MUTED), body(label, theme.MUTED, expand=True)]
    )
    inset, edge = ft.Padding.symmetric(horizontal=16, vertical=13), ft.Border.all(1, theme.MUTED)
    return pressable(row, label, on_tap, padding=inset, border=edge, border_radius=26)


def field(
    ui: Context,
    identity: Hashable,
    label: str,
    value: str,
    on_type: Callable[[str], object],
    on_done: Handler | None = None,
    limit: int = 80,
    icon: ft.IconData | None = None,
    **more: Any,
) -> ft.Control:
    """A field that takes `value` only when its identity changes.

    Redrawing one while someone types would put back text from a moment ago.
    """

    def typed(event: ft.Event[ft.TextField]) -> None:
        if ui.is_shown:
            on_type(event.control.value)

    def build(key: str) -> ft.Control:
        return ft.TextField(
            value,
            label=label,
            prefix_icon=icon,
            on_change=typed,
            on_blur=on_done.run_untapped if on_done else None,
            on_submit=on_done.run_untapped if on_done else None,
            max_length=limit,
            counter="",
            autocorrect=False,
            text_size=theme.NORMAL,
            label_style=ft.TextStyle(
                size=size_for(label, _LABEL_LETTERS, theme.NORMAL + 2),
                color=theme.MUTED,
                overflow=ft.TextOverflow.ELLIPSIS,
            ),
            content_padding=theme.MARGIN,
            filled=True,
            fill_color=theme.CARD,
            border_radius=theme.RADIUS,
            border_color=theme.MUTED,
            expand=True,
            margin=ft.Margin.only(
                top=max(16 * (ui.viewport.text_scale - 1), 0)
            ),  # for the raised label
            key=key,
            **more,
        )

    return ui.memo(("field", identity), build)
