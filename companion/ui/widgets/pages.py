"""The frames that fit a page with no map to its screen."""

from collections.abc import Sequence
from itertools import groupby

import flet as ft

from companion.ui import theme
from companion.ui.shell.context import Context
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.buttons import button_row, icon_button
from companion.ui.widgets.layout import CELL, grid, scrolling, stack
from companion.ui.widgets.text import body, spoken, title
from companion.wording.language import _

_RAIL = 160
FOOTER_INSET = ft.Padding(theme.MARGIN, theme.GAP, theme.MARGIN, theme.MARGIN)
RULE_ABOVE = ft.Border.only(top=ft.BorderSide(1, theme.LINE))


def footer(controls: Sequence[ft.Control]) -> ft.Control:
    return ft.Container(stack(controls), padding=FOOTER_INSET, border=RULE_ABOVE)


def in_columns(ui: Context, controls: Sequence[ft.Control]) -> list[ft.Control]:
    """On a tablet, put each run of list items or panels two to a line."""
    lines: list[ft.Control] = []
    for are_cells, run in groupby(controls, lambda control: control.data == CELL):
        cells = list(run)
        if are_cells and ui.viewport.is_tablet and len(cells) > 1:
            cells = grid([ft.Container(cell, expand=True) for cell in cells], 2, level=True)
        lines += cells
    return lines


def side_by_side(
    ui: Context, first: Sequence[ft.Control], second: Sequence[ft.Control]
) -> list[ft.Control]:
    """Two columns on a tablet, and one after the other on a phone."""
    if not (ui.viewport.is_tablet and first and second):
        return [*first, *second]
    halves: list[ft.Control] = [ft.Container(stack(half), expand=True) for half in (first, second)]
    return [ft.Row(halves, spacing=theme.MARGIN, vertical_alignment=ft.CrossAxisAlignment.START)]


def half_page(ui: Context) -> float:
    """The width of a page that would give its content as much room as `side_by_side` does."""
    width = ui.viewport.page_width
    return (width + theme.MARGIN) / 2 if ui.viewport.is_tablet else width


def centred(ui: Context, controls: Sequence[ft.Control], narrow: bool = False) -> ft.Control:
    """A page in the middle of the screen. A `narrow` one stays so on a tablet."""
    column = ft.Column(
        list(controls),
        spacing=0,
        width=ui.viewport.reading_width if narrow else ui.viewport.page_width,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    return ft.Container(column, alignment=ft.Alignment.TOP_CENTER)


def title_bar(
    ui: Context, heading: str, back: Handler | None = None, trail: ft.Control | None = None
) -> ft.Control:
    """Back leaves the screen, unless `back` is a step within it."""
    name = title(heading, size=22, margin=ft.Margin.only(top=5))
    return ft.Row(
        [
            icon_button(ft.Icons.ARROW_BACK, _("Back"), back or ui.on(ui.router.back)),
            ft.Semantics(content=name, header=True, container=True, expand=True),
            *([trail] if trail else []),
        ],
        spacing=4,
        margin=4,
    )


def plain_page(
    ui: Context,
    heading: str,
    content: Sequence[ft.Control],
    actions: Sequence[ft.Control] = (),
    key: str | None = None,
    above_actions: Sequence[ft.Control] = (),
    narrow: bool = False,
    back: Handler | None = None,
) -> ft.Control:
    top, listing = (
        title_bar(ui, heading, back),
        scrolling(content if narrow else in_columns(ui, content), key),
    )
    if not actions:
        return centred(ui, [top, listing], narrow)
    if ui.viewport.is_low and ui.viewport.size[0] >= theme.COLUMN_WIDTH + _RAIL:
        # Height is scarce and width is not, so the actions go beside the page.
        rail = stack([*above_actions, *(ft.Row([action]) for action in actions)])
        side = ft.Container(rail, expand=True, padding=theme.MARGIN, alignment=ft.Alignment(0, 1))
        page = ft.Column([top, listing], spacing=0, width=theme.COLUMN_WIDTH)
        return ft.Row([page, side], spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
    return centred(ui, [top, listing, footer([*above_actions, button_row(actions)])], narrow)


def empty_state(ui: Context, icon: ft.IconData, heading: str, text: str) -> ft.Control:
    """What a page shows when it has nothing else yet, with what to do next."""
    centre = ft.TextAlign.CENTER
    parts: list[ft.Control] = [
        *([] if ui.viewport.is_low else [ft.Icon(icon, size=56, color=theme.ACCENT)]),
        title(heading, text_align=centre),
        body(text, theme.MUTED, text_align=centre),
    ]
    column = ft.Column(parts, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    return spoken(
        ft.Container(column, padding=ft.Padding.symmetric(horizontal=24, vertical=theme.MARGIN)),
        f"{heading}. {text}",
    )
