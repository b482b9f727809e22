"""Home."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.board import Board
from companion.history.games import History
from companion.history.store import ListedGame
from companion.rules.game import Game
from companion.rules.options import Options
from companion.table.store import GameKind
from companion.ui import theme
from companion.ui.art import poster
from companion.ui.screens.game_actions import GameActions, game_caption
from companion.ui.screens.languages import language_button
from companion.ui.shell.context import Context
from companion.ui.shell.device import Announcement, Device
from companion.ui.shell.handlers import Handler
from companion.ui.shell.places import Place
from companion.ui.shell.preferences import Preferences
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import choice, lead_button, pressable
from companion.ui.widgets.fields import question_box
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import stack
from companion.ui.widgets.sheet import message, sheet
from companion.ui.widgets.text import APP_NAME, body, fitted
from companion.wording.language import _

# About how high a menu item is, the title alone, and the title with its picture.
_ITEM, _TITLE, _SCENE = 92, 124, 290
_POSTER_SHARE, _MOST_SPARE = 0.45, 200  # of the height, and what the buttons can take up


@dataclass
class _Latest:
    game: ListedGame | None = None
    is_known: bool = False


async def enter(ui: Context, history: History) -> None:
    latest = ui.state(_Latest)
    latest.game, latest.is_known = await history.latest(), True


def build(
    ui: Context, device: Device, actions: GameActions, board: Board, preferences: Preferences
) -> ft.Control:
    def poster(with_scene: bool) -> ft.Control:
        sign = ft.Icon(ft.Icons.INFO_OUTLINE, color=theme.CREAM, size=20)
        about = pressable(
            sign, _("About"), ui.to(ScreenId.ABOUT), width=theme.TARGET, height=theme.TARGET
        )
        return _poster(
            with_scene, ft.Row([language_button(ui, device, preferences), about], spacing=0)
        )

    width, height = ui.viewport.size
    room = height * (1 if width > height else 1 - _POSTER_SHARE)
    items = _menu(ui, device, actions, board, room)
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
    if height / ui.viewport.text_scale < _TITLE + _ITEM * len(items):
        top = ft.Row([poster(False)], height=_TITLE * ui.viewport.text_scale)
        return ft.Column([top, bottom], spacing=0, scroll=theme.SCROLL)
    with_scene = height - _ITEM * ui.viewport.text_scale * len(items) > _SCENE
    return ft.Column([poster(with_scene), bottom], spacing=0, horizontal_alignment=stretch)


def _menu(
    ui: Context, device: Device, actions: GameActions, board: Board, room: float
) -> list[ft.Control]:
    async def start(kind: GameKind, screen: ScreenId) -> None:
        game = Game(Options((await actions.boards.load()).id))
        await ui.router.go(Place(screen, await actions.start(kind, game)))

    def begin(kind: GameKind, screen: ScreenId) -> Handler:
        return ui.on(actions.before_a_game, ui, partial(start, kind, screen))

    def ways_to_play() -> ft.Control:
        along = begin(GameKind.PLAY_ALONG, ScreenId.PLAYERS)
        advice = ui.on(actions.ask_for_advice, ui)
        items = [
            (
                ft.Icons.TRAIN_OUTLINED,
                _("Play along"),
                along,
                _("Keep score as you play, with friends or against the app"),
            ),
            (
                ft.Icons.LIGHTBULB_OUTLINE,
                _("What now?"),
                advice,
                _("A plan for your tickets, from a photo of the board"),
            ),
            (
                ft.Icons.LANDSCAPE_OUTLINED,
                _("Tunnel"),
                ui.to(ScreenId.TUNNEL),
                _("What the turned cards cost"),
            ),
        ]
        return sheet(ui, _("Play"), [list_item(*item) for item in items[: 2 + bool(board.tunnels)]])

    latest, teaches = ui.state(_Latest).game, bool(board.learn_folder)
    empty = device.is_installed and ui.state(_Latest).is_known and not latest
    news = [_announcement(ui, announcement) for announcement in device.announcements()]
    # Room is kept for the last game, so that nothing moves when the store has been read.
    needed = _ITEM * ui.viewport.text_scale * (len(news) + 3.6)
    spare = min(max(room - needed, 0), _MOST_SPARE)

    def tile(icon: ft.IconData, label: str, on_tap: Handler) -> ft.Control:
        parts: list[ft.Control] = [
            ft.Icon(icon, color=theme.ACCENT, size=30 + spare // 16),
            fitted(label, size=theme.NORMAL, font=theme.STRONG),
        ]
        content = ft.Column(parts, spacing=2, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
        return choice(content, label, on_tap, padding=(2, 14 + spare // 8), expand=True)

    tiles = [
        tile(ft.Icons.TRAIN_OUTLINED, _("Play"), ui.opens(ways_to_play)),
        *([tile(ft.Icons.SCHOOL_OUTLINED, _("Learn"), ui.to(ScreenId.LEARN))] if teaches else []),
        tile(ft.Icons.HISTORY, _("History"), ui.to(ScreenId.HISTORY)),
    ]
    return [
        *news,
        *([_continue(ui, latest)] if latest else [_bring_in(ui)] if empty else []),
        lead_button(
            ft.Icons.PHOTO_CAMERA,
            _("Score a finished game"),
            _("Take a photo and see who won, and why"),
            begin(GameKind.FINISHED, ScreenId.PHOTO),
            spare * 0.65,
        ),
        ft.Row(tiles, spacing=theme.GAP),
        *([question_box(ui.to(ScreenId.RULES))] if teaches else []),
    ]


def _continue(ui: Context, game: ListedGame) -> ft.Control:
    seats, finished = game.summary.seats, bool(game.summary.winners)
    badges = ft.Stack(
        [ft.Container(badge(seat.color, 24), left=n * 16) for n, seat in enumerate(seats)],
        width=8 + 16 * len(seats),
        height=24,
    )
    label, tap = _("Last game") if finished else _("Continue"), ui.on(ui.router.resume, game.id)
    return list_item(ft.Icons.PLAY_ARROW_ROUNDED, label, tap, game_caption(game), badges)


def _bring_in(ui: Context) -> ft.Control:
    detail = _("From the backup in your downloads")
    return list_item(
        ft.Icons.UNARCHIVE_OUTLINED, _("Bring in your games"), ui.to(ScreenId.DATA), detail
    )


def _announcement(ui: Context, news: Announcement) -> ft.Control:
    tap = ui.on(news.action) if news.action else ui.opens(message, ui, news.text, news.detail)
    icon = ft.Icons.SYSTEM_UPDATE_ALT if news.action or news.hint else ft.Icons.INFO_OUTLINE
    lead = ft.Icon(ft.Icons.WARNING_AMBER, color=theme.BAD) if news.warning else icon
    return list_item(lead, news.text, tap, news.hint)


def _poster(with_scene: bool, corner: ft.Control) -> ft.Control:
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
        poster.picture(),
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
    layers.append(ft.Container(corner, top=0, right=0))
    return ft.Container(
        ft.Stack(layers, fit=ft.StackFit.EXPAND),
        bgcolor=theme.NAVY,
        expand=True,
    )
