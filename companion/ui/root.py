"""Starting a page, and drawing whichever screen and sheet it has open."""

from functools import partial

import flet as ft

from companion.table.library import Library
from companion.ui import theme
from companion.ui.app import App, logger
from companion.ui.device import Device
from companion.ui.flet_repairs import repair_flet
from companion.ui.memo import Memo
from companion.ui.places import HOME, Place
from companion.ui.screens.game.sharing import seat_request
from companion.ui.screens.index import SCREENS
from companion.ui.widgets.buttons import button
from companion.ui.widgets.sheet import message, over
from companion.ui.widgets.split import column_width
from companion.ui.widgets.text import body, fit_snug_text, title


async def start(page: ft.Page, library: Library, device: Device | None = None) -> App:
    repair_flet()
    app = App(page, library, device or Device(), SCREENS)
    app.device.changed = lambda: app.redraw()
    page.title = "TTR Companion"
    page.theme = theme.flet_theme(theme.LIGHT)
    page.dark_theme = theme.flet_theme(theme.DARK)
    page.padding = 0
    page.bgcolor = theme.PAPER
    page.on_route_change = app.address_changed
    page.on_resize = page.on_platform_brightness_change = lambda: app.redraw()
    page.on_disconnect = page.on_close = app.close
    place = Place.at(page.route)
    early = place == HOME and not app.device.is_guest
    if early:
        page.render(Root, app)  # before the store opens, which is slow in a phone's browser
    await app.run(app.go, place)
    if not early:
        page.render(Root, app)
    return app


@ft.component
def Root(app: App) -> ft.Control:
    _, set_frame = ft.use_state(0)
    app.redraw = lambda: app.context.copy().run(set_frame, lambda frame: frame + 1)
    app.memo.next_frame()
    fit_snug_text(column_width(app), app.text_scale)
    try:
        screen = app.screens[app.place.screen].build(app)
        top = partial(message, app.trouble.title, app.trouble.text) if app.trouble else app.sheet
        request = seat_request(app) if app.place.game else None
        return over(app, screen, request or (top(app) if top else None), _text_gauge(app))
    except Exception:
        # Left alone, an error while drawing would freeze the page for good.
        logger.exception("a screen could not be drawn")
        return over(app, _broken(app), None, _text_gauge(app))


def _text_gauge(app: App) -> ft.Control:
    """An unseen line of text, since its height is the only news of the device's text size."""

    def measured(event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        scale = round(event.height / (theme.NORMAL * theme.LINE_HEIGHT), 1)
        if scale and scale != app.text_scale:
            app.text_scale = scale
            app.memo = Memo()
            app.redraw()

    def build(_: str) -> ft.Control:
        line = ft.Container(body(" "), on_size_change=measured)
        return ft.Container(
            ft.Semantics(content=line, exclude_semantics=True), left=0, key="gauge", top=0
        )

    return app.memo("gauge", build)


def _broken(app: App) -> ft.Control:
    return ft.Column(
        [
            title("Something went wrong"),
            body("This screen could not be shown. Your games are saved."),
            ft.Row([button("Home", app.on(app.go, HOME), expand=False)], tight=True),
        ],
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
