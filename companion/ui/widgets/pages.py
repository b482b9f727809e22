"""The frames that fit a page to its screen."""

from collections.abc import Callable, Sequence
from enum import Enum, auto

import flet as ft

from companion.ui import theme
from companion.ui.app import App
from companion.ui.widgets.buttons import button_row, icon_button
from companion.ui.widgets.layout import scrolling, stack
from companion.ui.widgets.text import title

_RAIL = 160
_USUAL_CONTROLS = 4  # a status line, the players, tools and actions
_FOOTER_INSET = ft.Padding(theme.MARGIN, theme.GAP, theme.MARGIN, theme.MARGIN)
_RULE_ABOVE = ft.Border.only(top=ft.BorderSide(1, theme.LINE))


def footer(controls: Sequence[ft.Control]) -> ft.Control:
    return ft.Container(stack(controls), padding=_FOOTER_INSET, border=_RULE_ABOVE)


def centred(app: App, controls: Sequence[ft.Control]) -> ft.Control:
    """One column of a comfortable width, however wide the screen."""
    column = ft.Column(
        list(controls),
        spacing=0,
        width=min(app.size[0], theme.COLUMN_WIDTH),
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    return ft.Container(column, alignment=ft.Alignment.TOP_CENTER)


def card_width(app: App) -> float:
    """The room inside a card on a `centred` page."""
    return min(app.size[0], theme.COLUMN_WIDTH) - 4 * theme.MARGIN - 2


def title_bar(app: App, heading: str) -> ft.Control:
    name = title(heading, size=22, margin=ft.Margin.only(top=5))
    return ft.Row(
        [
            icon_button(ft.Icons.ARROW_BACK, "Back", app.on(app.back)),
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
    key: str | None = None,
    above_actions: Sequence[ft.Control] = (),
) -> ft.Control:
    top, listing = title_bar(app, heading), scrolling(content, key)
    if not actions:
        return centred(app, [top, listing])
    if app.is_low and app.size[0] >= theme.COLUMN_WIDTH + _RAIL:
        # Height is scarce and width is not, so the actions go beside the page.
        rail = stack([*above_actions, *(ft.Row([action]) for action in actions)])
        side = ft.Container(rail, expand=True, padding=theme.MARGIN, alignment=ft.Alignment(0, 1))
        page = ft.Column([top, listing], spacing=0, width=theme.COLUMN_WIDTH)
        return ft.Row([page, side], spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
    return centred(app, [top, listing, footer([*above_actions, button_row(actions)])])


class Focus(Enum):
    """What a screen too small for everything shows."""

    MAP = auto()
    LIST = auto()
    BOTH = auto()


def column_width(app: App) -> float:
    """The width of the column that holds a game's controls."""
    width = app.size[0]
    return min(theme.PANEL_WIDTH * max(app.text_scale, 1), width * 0.52) if app.is_wide else width


def split(
    app: App,
    top: ft.Control,
    focus: Focus,
    board: Callable[[], ft.Control],
    listing: Callable[[], ft.Control],
    controls: Sequence[ft.Control],
) -> ft.Control:
    """Stack the parts on an upright screen; put a panel beside the map on a wide one."""
    (width, height), wide = app.size, app.is_wide
    if min(width, height) >= 600 and (wide or focus is Focus.LIST):
        focus = Focus.BOTH

    def part(content: ft.Control, key: str, share: int = 1) -> ft.Control:
        return ft.Container(content, expand=share, key=key)

    def column(parts: Sequence[ft.Control]) -> ft.Column:
        return ft.Column(
            [top, *parts, footer(controls)],
            spacing=0,
            horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
        )

    main = part(listing(), "list", 4) if focus is Focus.LIST else part(board(), "map", 4)
    rest = [part(listing(), "list", 5)] if focus is Focus.BOTH else []

    def scrolling_footer(share: int) -> ft.Control:
        end = ft.MainAxisAlignment.END
        return ft.Column([footer(controls)], scroll=ft.ScrollMode.AUTO, alignment=end, expand=share)

    if not wide:
        # With large text, banners above the usual controls could push them off a small screen.
        if len(controls) > _USUAL_CONTROLS and height / app.text_scale < 500:
            return ft.Column([top, main, *rest, scrolling_footer(12)], spacing=0)
        return column([main, *rest])
    panel = ft.Container(
        column(rest) if rest else ft.Column([top, scrolling_footer(1)], spacing=0),
        width=column_width(app),
        border=ft.Border.only(left=ft.BorderSide(1, theme.LINE)),
    )
    return ft.Row([main, panel], spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
