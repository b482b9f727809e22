"""Lists, grids and the frame of a plain page."""

from collections.abc import Sequence

import flet as ft

from companion.ui import theme
from companion.ui.app import App, Handler
from companion.ui.widgets.buttons import card_look, icon_button
from companion.ui.widgets.text import ONE_LINE, title


def stack(controls: Sequence[ft.Control], spacing: float = theme.GAP) -> ft.Column:
    """Controls one under the other, each at full width."""
    stretch = ft.CrossAxisAlignment.STRETCH
    return ft.Column(list(controls), spacing=spacing, tight=True, horizontal_alignment=stretch)


def scrolling(controls: Sequence[ft.Control], key: str | None = None) -> ft.Control:
    """A list that fills its space. A new key scrolls it back to the top."""
    return ft.Column(
        [ft.Container(stack(controls), padding=theme.MARGIN)],
        scroll=ft.ScrollMode.AUTO,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
        expand=True,
        key=key,
    )


def grid(cells: Sequence[ft.Control], columns: int) -> list[ft.Control]:
    """Rows of equal cells, which must expand."""
    rows = [list(cells[start : start + columns]) for start in range(0, len(cells), columns)]
    return [
        ft.Row(
            [*row, *(ft.Container(expand=True) for _ in range(columns - len(row)))],
            spacing=theme.GAP,
        )
        for row in rows
    ]


def card(content: ft.Control) -> ft.Control:
    return ft.Container(content, padding=theme.MARGIN, border_radius=theme.RADIUS, **card_look())


def footer(controls: Sequence[ft.Control]) -> ft.Control:
    return ft.Container(
        stack(controls),
        padding=ft.Padding(theme.MARGIN, theme.GAP, theme.MARGIN, theme.MARGIN),
        border=ft.Border.only(top=ft.BorderSide(1, theme.LINE)),
    )


def centred(app: App, controls: Sequence[ft.Control]) -> ft.Control:
    """One column of a comfortable width, however wide the screen."""
    column = ft.Column(
        list(controls),
        spacing=0,
        width=min(app.size[0], theme.COLUMN_WIDTH),
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    return ft.Container(column, alignment=ft.Alignment.TOP_CENTER)


def title_bar(app: App, heading: str, back: Handler | None = None) -> ft.Control:
    name = title(heading, size=22, margin=ft.Margin.only(top=5), **ONE_LINE)
    return ft.Row(
        [
            icon_button(ft.Icons.ARROW_BACK, "Back", back or app.on(app.back)),
            ft.Semantics(content=name, header=True, container=True, expand=True),
        ],
        spacing=4,
        margin=4,
    )


def plain_page(
    app: App,
    heading: str,
    content: Sequence[ft.Control],
    actions: Sequence[ft.Control] = (),
    back: Handler | None = None,
    key: str | None = None,
) -> ft.Control:
    bottom = [footer([ft.Row(list(actions), spacing=theme.GAP)])] if actions else []
    return centred(app, [title_bar(app, heading, back), scrolling(content, key), *bottom])
