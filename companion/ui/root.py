"""Starting a page: putting the shell together, and drawing whatever it has open."""

from functools import partial

import flet as ft

from companion.board import Board
from companion.history.library import Library
from companion.patches.flet_pages import patch_pages
from companion.ui import theme
from companion.ui.screens.index import Services, screen_for, waiting_request
from companion.ui.shell.board_choice import BoardChoice
from companion.ui.shell.context import Context
from companion.ui.shell.device import Device
from companion.ui.shell.overlays import Overlays, Sheet
from companion.ui.shell.places import HOME, Place
from companion.ui.shell.preferences import Preferences
from companion.ui.shell.router import Router
from companion.ui.shell.screen_id import ScreenId
from companion.ui.shell.taps import Taps, logger
from companion.ui.shell.trail import Trail
from companion.ui.shell.transfer import Transfer
from companion.ui.shell.viewport import Viewport, locale_of
from companion.ui.widgets.buttons import button
from companion.ui.widgets.sheet import message, over
from companion.ui.widgets.text import APP_NAME, body, fit_text, title
from companion.wording.language import _, choose_language, speaking


async def start(page: ft.Page, library: Library, device: Device, board: Board) -> Router:
    """Show the app on a page. `board` is for new games and lessons, until another is chosen."""
    patch_pages()
    overlays = Overlays()
    taps = Taps(overlays, choose_language(device.languages))
    trail = Trail(page.route, lambda address: taps.run_in_background(page.push_route(address)))
    transfer = Transfer(device)
    preferences = Preferences()
    services = Services(library, device, BoardChoice(board, preferences), transfer, preferences)
    screens = partial(screen_for, services)
    router = Router(Viewport(page), overlays, taps, trail, device, library.open, screens)
    # The address goes first, or a quick Back would act on the screen before.
    taps.before_redraw = router.show_address
    device.changed = taps.redraw

    async def address_changed(event: ft.RouteChangeEvent) -> None:
        await router.address_changed(event.route)

    def left_or_returned(event: "ft.AppLifecycleStateChangeEvent") -> None:
        if event.state in (ft.AppLifecycleState.INACTIVE, ft.AppLifecycleState.HIDE):
            router.cover_tickets()

    def draw() -> None:
        page.render(Root, router)
        device.hide_splash()

    page.title = APP_NAME
    page.on_app_lifecycle_state_change = left_or_returned
    page.theme = theme.flet_theme(theme.LIGHT)
    page.dark_theme = theme.flet_theme(theme.DARK)
    page.padding = 0
    page.bgcolor = theme.PAPER
    page.on_route_change = address_changed
    page.on_resize = page.on_platform_brightness_change = taps.redraw
    page.on_disconnect = page.on_close = router.close
    page.locale_configuration = locale_of(taps.language)
    place = Place.at(page.route)
    early = place == HOME and not device.is_guest
    if early:
        draw()  # before the store opens, which is slow in a phone's browser
    overlays.alert = device.opening_alert()
    await taps.run(partial(router.go, place))
    if not early:
        draw()
    return router


@ft.component
def Root(router: Router) -> ft.Control:
    ui, set_frame = router.context, ft.use_state(0)[1]
    ui.taps.draw = partial(set_frame, lambda frame: frame + 1)
    ui.next_frame()
    fit_text(ui.viewport.column_width, ui.viewport.text_scale)
    with speaking(ui.taps.language):
        try:
            return over(ui, router.screen.build(), _top_sheet(ui), _text_gauge(ui))
        except Exception:
            # Left alone, an error while drawing would freeze the page for good.
            logger.exception("a screen could not be drawn")
            return over(ui, _broken(ui), None, _text_gauge(ui))


def _top_sheet(ui: Context) -> Sheet | None:
    alert = ui.overlays.alert
    shown = partial(message, ui, alert.title, alert.text) if alert else ui.overlays.sheet
    return waiting_request(ui) or shown


def _text_gauge(ui: Context) -> ft.Control:
    """An unseen line of text, since its height is the only news of the device's text size."""

    def measured(event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        scale = round(event.height / (theme.NORMAL * theme.LINE_HEIGHT), 1)
        if scale and scale != ui.viewport.text_scale:
            ui.viewport.text_scale = scale
            ui.memo.clear()
            ui.taps.redraw()

    def build(_key: str) -> ft.Control:
        line = ft.Container(body(" "), on_size_change=measured)
        return ft.Container(
            ft.Semantics(content=line, exclude_semantics=True), left=0, key="gauge", top=0
        )

    return ui.memo("gauge", build)


def _broken(ui: Context) -> ft.Control:
    return ft.Column(
        [
            title(_("Something went wrong")),
            body(_("This screen could not be shown. Your games are saved.")),
            ft.Row([button(_("Home"), ui.to(ScreenId.HOME), expand=False)], tight=True),
        ],
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
