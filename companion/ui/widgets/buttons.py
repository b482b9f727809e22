"""Things to tap. Each has a name for screen readers and is at least `theme.TARGET` high."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import flet as ft

from companion.ui import theme
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.text import ONE_LINE, fitted, size_for, small, strong

_DISABLED = 0.38
# The letters of large text that a button holds, by its share of a small phone's width.
HALF, THIRD = 9, 6


def pressable(
    content: ft.Control,
    label: str,
    on_tap: Handler | None,
    *,
    expand: bool | int = False,
    key: str | None = None,
    selected: bool | None = None,
    **look: Any,
) -> ft.Control:
    """Make any content one button. With no handler it is disabled."""
    # Inside the container, the name merges with its tap; around it, they would be two buttons.
    named = ft.Semantics(
        content=content,
        label=label,
        button=True,
        selected=selected,
        disabled=on_tap is None,
        container=on_tap is None,
        exclude_semantics=True,
    )
    return ft.Container(
        named,
        on_click=Handler(on_tap.work, on_tap.queue, label).run if on_tap else None,
        ink=True,
        opacity=1 if on_tap else _DISABLED,
        expand=expand or None,  # even False is an error inside a wrapping row
        key=key or (on_tap.key if on_tap else None),
        **{"border_radius": theme.RADIUS, **look},
    )


@cache
def _inset(across: float, down: float) -> ft.Padding:
    """Shared, like the borders below: Flet skips comparing an object with itself."""
    return ft.Padding.symmetric(horizontal=across, vertical=down)


@cache
def _outline(width: float, color: str) -> ft.Border:
    return ft.Border.all(width, color)


def panel_look(selected: bool | None = False) -> dict[str, Any]:
    return {
        "bgcolor": theme.TINT if selected else theme.CARD,
        "border": _outline(2, theme.ACTION) if selected else _outline(1, theme.CARD),
    }


def choice(
    content: ft.Control,
    label: str,
    on_tap: Handler | None,
    selected: bool | None = None,
    padding: tuple[float, float] = (theme.MARGIN, theme.MARGIN),
    **more: Any,
) -> ft.Control:
    """A panel to tap, outlined when selected."""
    # The thicker outline eats into the padding, so that selecting moves nothing.
    across, down = (side - bool(selected) for side in padding)
    inset = _inset(across, down)
    return pressable(
        content, label, on_tap, selected=selected, padding=inset, **panel_look(selected), **more
    )


def button(
    label: str,
    on_tap: Handler | None,
    icon: ft.IconData | None = None,
    *,
    primary: bool = True,
    expand: bool = True,
    narrow: bool = False,
    letters: int = HALF,
    **more: Any,
) -> ft.Control:
    """A labelled button, for a row. A `narrow` one has room for one word, which must not break."""
    color = theme.ON_ACTION if primary else theme.INK
    content: ft.Control
    if narrow:
        content = fitted(label, color, theme.NORMAL, theme.STRONG)
    else:
        size = size_for(max(label.split(" "), key=len), letters - bool(icon))
        content = strong(label, color, size, text_align=ft.TextAlign.CENTER)
    if icon:
        content.expand = content.expand_loose = expand
        parts: list[ft.Control] = [ft.Icon(icon, color=color, size=20), content]
        content = ft.Row(parts, alignment=ft.MainAxisAlignment.CENTER, spacing=6, tight=not expand)
    return pressable(
        content,
        label,
        on_tap,
        expand=expand,
        alignment=ft.Alignment.CENTER,
        padding=_inset(theme.GAP if expand else theme.MARGIN, 13),
        bgcolor=theme.ACTION if primary else theme.CARD,
        border=_outline(1, theme.ACTION if primary else theme.MUTED),
        **more,
    )


def icon_button(
    icon: ft.IconData,
    label: str,
    on_tap: Handler | None,
    framed: bool = False,
    key: str | None = None,
    **more: Any,
) -> ft.Control:
    return pressable(
        ft.Icon(icon, color=theme.INK, size=24),
        label,
        on_tap,
        key=key,
        width=theme.TARGET + 2 * framed,
        height=theme.TARGET + 2 * framed,
        **(panel_look() if framed else {}),
        **more,
    )


def quiet_button(icon: ft.IconData, label: str, on_tap: Handler) -> ft.Control:
    """An icon and its word, with no frame."""
    parts: list[ft.Control] = [ft.Icon(icon, color=theme.INK, size=20), fitted(label)]
    content = ft.Row(parts, spacing=6, tight=True)
    return pressable(content, label, on_tap, height=theme.TARGET, padding=_inset(theme.GAP, 0))


def tool(
    icon: ft.IconData, label: str, on_tap: Handler | None, on: bool | None = None
) -> ft.Control:
    """A switch or a shortcut in a row of them."""
    content = ft.Column(
        [ft.Icon(icon, color=theme.INK, size=20), fitted(label)],
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        spacing=0,
        tight=True,
    )
    key = None if on is None else label  # a switch is patched, and keeps a screen reader's focus
    if on:
        return choice(content, label, on_tap, on, padding=(1, 6), expand=True, key=key)
    inset = _inset(2, 7)
    return pressable(content, label, on_tap, selected=on, padding=inset, expand=True, key=key)


def pill(label: str, on_tap: Handler, selected: bool | None = None, spoken: str = "") -> ft.Control:
    """A button only as wide as its word, for a row of many."""
    return choice(strong(label, **ONE_LINE), spoken or label, on_tap, selected, (14, 14))


def lead_button(
    icon: ft.IconData, label: str, detail: str, on_tap: Handler, spare: float = 0
) -> ft.Control:
    """The one thing that a menu is mostly opened for. It takes up the `spare` height."""
    words = [strong(label, theme.ON_ACTION, theme.LARGE), small(detail, theme.ON_ACTION)]
    parts: list[ft.Control] = [
        ft.Icon(icon, color=theme.ON_ACTION, size=min(40 + spare / 4, 64)),
        ft.Column([*words], spacing=0, expand=True),
    ]
    row, name = ft.Row(parts, spacing=16), f"{label}. {detail}"
    return pressable(row, name, on_tap, padding=_inset(16, 16 + spare // 2), bgcolor=theme.ACTION)


def button_row(buttons: Sequence[ft.Control]) -> ft.Control:
    """Buttons side by side, all as high as the highest."""
    stretch = ft.CrossAxisAlignment.STRETCH
    return ft.Row(
        list(buttons), spacing=theme.GAP, intrinsic_height=True, vertical_alignment=stretch
    )
