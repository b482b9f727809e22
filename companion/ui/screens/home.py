"""Home."""

from dataclasses import dataclass
from functools import cache

import flet as ft

from companion.board import Board
from companion.history.games import History
from companion.history.store import ListedGame
from companion.table.screen_id import ScreenId
from companion.table.store import GameKind
from companion.ui import theme
from companion.ui.art import poster
from companion.ui.art.svg import svg
from companion.ui.screens.game_actions import GameActions, game_caption
from companion.ui.screens.languages import language_button
from companion.ui.shell.context import Context
from companion.ui.shell.device import Announcement, Device
from companion.ui.shell.places import Place
from companion.ui.shell.preferences import Preferences
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import tool
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import stack
from companion.ui.widgets.sheet import message
from companion.ui.widgets.text import APP_NAME, body, fitted
from companion.wording.language import _

# About how high a menu item is, the title alone, and the title with its picture.
_ITEM, _TITLE, _SCENE = 72, 124, 290


@dataclass
class _Latest:
    game: ListedGame | None = None


async def enter(ui: Context, history: History) -> None:
    ui.state(_Latest).game = await history.latest()


def build(
    ui: Context, device: Device, actions: GameActions, board: Board, preferences: Preferences
) -> ft.Control:
    def poster(with_scene: bool) -> ft.Control:
        return _poster(with_scene, language_button(ui, device, preferences))

    width, height = ui.viewport.size
    items = _menu(ui, device, actions, board)
    menu = ft.Container(stack(items), padding=theme.MARGIN)
    stretch = ft.CrossAxisAlignment.STRETCH
    if width > height:
        side = ft.Column(
            [menu],
            scroll=theme.SCROLL,
            alignment=ft.MainAxisAlignment.CENTER,
            width=min(420 * max(ui.viewport.text_scale, 1), width * 0.55),
        )
        return ft.Row([poster(True), side], spacing=0, vertical_alignment=stretch)
    bottom = ft.Container(menu, padding=ft.Padding.symmetric(horizontal=max(width - 520, 0) / 2))
    spare = height - _ITEM * ui.viewport.text_scale * len(items)
    if spare < _TITLE * ui.viewport.text_scale:
        top = ft.Row([poster(False)], height=_TITLE * ui.viewport.text_scale)
        return ft.Column([top, bottom], spacing=0, scroll=theme.SCROLL)
    return ft.Column([poster(spare > _SCENE), bottom], spacing=0, horizontal_alignment=stretch)


def _menu(ui: Context, device: Device, actions: GameActions, board: Board) -> list[ft.Control]:
    async def start(kind: GameKind, screen: ScreenId) -> None:
        table = await actions.library.start(kind, await actions.boards.load())
        await ui.router.go(Place(screen, table.id))

    async def example() -> None:
        await actions.open(ui, await actions.library.start_example(board))

    latest = ui.state(_Latest).game
    tunnel = list_item(
        ft.Icons.LANDSCAPE_OUTLINED, _("Tunnel"), ui.to(ScreenId.TUNNEL), expand=True
    )
    learn = list_item(ft.Icons.SCHOOL_OUTLINED, _("Learn"), ui.to(ScreenId.LEARN), expand=True)
    guides = [*([tunnel] if board.tunnels else []), *([learn] if board.learn_folder else [])]
    tools = [
        *(
            [tool(ft.Icons.MAP_OUTLINED, _("Example game"), ui.on(example))]
            if board.example
            else []
        ),
        tool(ft.Icons.HISTORY, _("History"), ui.to(ScreenId.HISTORY)),
        tool(ft.Icons.INFO_OUTLINE, _("About"), ui.to(ScreenId.ABOUT)),
    ]
    return [
        *(_announcement(ui, announcement) for announcement in device.announcements()),
        *([_continue(ui, actions, latest)] if latest else []),
        list_item(
            ft.Icons.EMOJI_EVENTS_OUTLINED,
            _("Score a finished game"),
            ui.on(start, GameKind.FINISHED, ScreenId.PHOTO),
            _("Take a photo and see who won, and why"),
        ),
        list_item(
            ft.Icons.TRAIN_OUTLINED,
            _("Play along"),
            ui.on(start, GameKind.PLAY_ALONG, ScreenId.PLAYERS),
            _("Keep score and referee as you play"),
        ),
        *([ft.Row(guides, spacing=theme.GAP)] if guides else []),
        ft.Row(tools, spacing=theme.GAP),
    ]


def _continue(ui: Context, actions: GameActions, game: ListedGame) -> ft.Control:
    seats, finished = game.summary.seats, bool(game.summary.winners)
    badges = ft.Stack(
        [ft.Container(badge(seat.color, 24), left=n * 16) for n, seat in enumerate(seats)],
        width=8 + 16 * len(seats),
        height=24,
    )
    label, tap = _("Last game") if finished else _("Continue"), ui.on(actions.resume, ui, game.id)
    return list_item(
        ft.Icons.PLAY_ARROW_ROUNDED, label, tap, game_caption(game), badges, not finished
    )


def _announcement(ui: Context, news: Announcement) -> ft.Control:
    tap = ui.on(news.action) if news.action else ui.opens(message, ui, news.text, news.detail)
    icon = ft.Icons.SYSTEM_UPDATE_ALT if news.action or news.hint else ft.Icons.INFO_OUTLINE
    lead = ft.Icon(ft.Icons.WARNING_AMBER, color=theme.BAD) if news.warning else icon
    return list_item(lead, news.text, tap, news.hint)


def _poster(with_scene: bool, language: ft.Control) -> ft.Control:
    name = ft.Column(
        [
            fitted(APP_NAME, theme.CREAM, theme.HUGE, font=theme.DISPLAY),
            body(_("for Ticket to Ride: Europe"), theme.BRASS, text_align=ft.TextAlign.CENTER),
        ],
        spacing=0,
        tight=True,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    picture = ft.Image(
        _poster_svg(),
        aspect_ratio=poster.WIDTH / (poster.HEIGHT + poster.SKY),
        exclude_from_semantics=True,
        left=0,
        right=0,
        bottom=0,
    )
    words = ft.Container(
        ft.Semantics(content=name, header=True, container=True),
        alignment=ft.Alignment(0, -0.62 if with_scene else 0),
        padding=ft.Padding.only(top=theme.TARGET - theme.GAP),
    )
    layers: list[ft.Control] = [picture, words] if with_scene else [words]
    layers.append(ft.Container(language, top=0, right=0))
    return ft.Container(
        ft.Stack(layers, fit=ft.StackFit.EXPAND),
        bgcolor=theme.NAVY,
        expand=True,
    )


@cache
def _poster_svg() -> bytes:
    return svg(poster.poster(), poster.WIDTH, poster.HEIGHT + poster.SKY, -poster.SKY)
