"""Text in the theme's few styles."""

import re
from contextvars import ContextVar
from typing import Any

import flet as ft

from companion.ui import theme

APP_NAME = "TTR Companion"  # the same in every language
ONE_LINE: dict[str, Any] = {"max_lines": 1, "overflow": ft.TextOverflow.ELLIPSIS}
_SMALLEST = 0.78  # of a size, however long the word
_LINE = 1.43  # Flutter's height of a line, in units of the size of its type
_fit = ContextVar("fitted", default=1.0)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]+(?: +[\u0590-\u08ff]+)*")


def _text(value: str, font: str, size: float, color: str, more: dict[str, Any]) -> ft.Text:
    # Without a left-to-right mark, a Hebrew or Arabic name would swap places with the next number.
    value = _RIGHT_TO_LEFT.sub("\\g<0>\u200e", value)
    # The theme's defaults are left unsaid, since every property costs time in each redraw.
    return ft.Text(
        value, font_family=None if font == theme.BODY else font, size=size, color=color, **more
    )


def body(value: str, color: str = theme.INK, size: float = theme.NORMAL, **more: Any) -> ft.Text:
    return _text(value, theme.BODY, size, color, more)


def strong(value: str, color: str = theme.INK, size: float = theme.NORMAL, **more: Any) -> ft.Text:
    return _text(value, theme.STRONG, size, color, more)


def small(value: str, color: str = theme.MUTED, **more: Any) -> ft.Text:
    return _text(value, theme.BODY, theme.SMALL, color, more)


def fit_text(width: float, text_scale: float) -> None:
    """Say how wide this frame's rows of buttons are, and how large the device wants its text."""
    _fit.set(min(max(width / 360, 1) / text_scale, 1))


def fitted(
    value: str,
    color: str = theme.INK,
    size: float = theme.SMALL,
    font: str = theme.BODY,
    letters: int = 99,
) -> ft.Text:
    """One line in a narrow cell. It grows with the device's text size only as far as it fits.

    It shrinks a little if it has more `letters` than the cell holds.
    """
    squeeze = max(letters / max(len(value), letters), _SMALLEST)
    as_high = {"style": ft.TextStyle(height=_LINE / squeeze)} if squeeze < 1 else {}
    return _text(value, font, round(size * _fit.get() * squeeze, 1), color, ONE_LINE | as_high)


def size_for(word: str, letters: int, size: float = theme.NORMAL) -> float:
    """Hold back large text for a word that would break, where `letters` fit at full size."""
    return round(size * max(letters / max(len(word), letters), _fit.get()), 1)


def title(value: str, color: str = theme.INK, size: float = theme.TITLE, **more: Any) -> ft.Text:
    return _text(value, theme.DISPLAY, size, color, more)


def heading(value: str) -> ft.Control:
    """The label above a group in a list."""
    return ft.Semantics(
        content=ft.Container(
            strong(value, theme.ACCENT, theme.SMALL), padding=ft.Padding.only(top=6)
        ),
        header=True,
        container=True,
    )


def caption(value: str) -> ft.Control:
    """The name of a sheet or a panel."""
    return ft.Semantics(content=strong(value, size=theme.LARGE), header=True, container=True)


def spoken(content: ft.Control, label: str, **more: Any) -> ft.Control:
    """Have screen readers read a group of controls as one phrase."""
    return ft.Semantics(
        content=content, label=label, container=True, exclude_semantics=True, **more
    )


def note(value: str, icon: ft.IconData = ft.Icons.INFO_OUTLINE, live: bool = False) -> ft.Control:
    row = ft.Row(
        [ft.Icon(icon, color=theme.ACCENT, size=20), small(value, theme.INK, expand=True)],
        vertical_alignment=ft.CrossAxisAlignment.START,
        spacing=theme.GAP,
    )
    return spoken(row, value, live_region=live or None)


def banner(
    value: str, icon: ft.IconData, expand: int = 0, size: float = theme.NORMAL
) -> ft.Control:
    """Something that everyone should notice. Screen readers say it as it appears."""
    row = ft.Row(
        [
            ft.Icon(icon, color=theme.ACCENT, size=size + 6),
            strong(value, size=size, expand=True),
        ],
        spacing=theme.GAP,
    )
    inset = ft.Padding.symmetric(horizontal=theme.MARGIN, vertical=theme.GAP)
    # Square, with a bar at its side, so that it does not pass for a button.
    bar = ft.Border.only(left=ft.BorderSide(4, theme.BRASS))
    box = ft.Container(row, padding=inset, bgcolor=theme.TINT, border=bar)
    return spoken(box, value, live_region=True, expand=expand or None)
