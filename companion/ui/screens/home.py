"""Home."""

from dataclasses import dataclass
from functools import cache, partial

import flet as ft

from companion.table.store import Kind, Listing
from companion.ui import theme
from companion.ui.app import App
from companion.ui.art import poster
from companion.ui.art.svg import svg
from companion.ui.device import Bulletin
from companion.ui.places import Place
from companion.ui.screens.history.game_actions import open_table, resume
from companion.ui.screens.history.games import outcome
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import tool
from companion.ui.widgets.entries import entry
from companion.ui.widgets.layout import stack
from companion.ui.widgets.sheet import message
from companion.ui.widgets.text import body, snug

# About how high a menu entry is, the title alone, and the title with its picture.
_ENTRY, _TITLE, _SCENE = 72, 100, 270


@dataclass
class _Latest:
    game: Listing | None = None


async def enter(app: App) -> None:
    app.state(_Latest).game = await app.library.history.latest()


def build(app: App) -> ft.Control:
    width, height = app.size
    entries = _menu(app)
    menu = ft.Container(stack(entries), padding=theme.MARGIN)
    stretch = ft.CrossAxisAlignment.STRETCH
    if width > height:
        side = ft.Column(
            [menu],
            scroll=theme.SCROLL,
            alignment=ft.MainAxisAlignment.CENTER,
            width=min(420 * max(app.text_scale, 1), width * 0.55),
        )
        return ft.Row([_poster(True), side], spacing=0, vertical_alignment=stretch)
    bottom = ft.Container(menu, padding=ft.Padding.symmetric(horizontal=max(width - 520, 0) / 2))
    spare = height - _ENTRY * app.text_scale * len(entries)
    if spare < _TITLE * app.text_scale:
        top = ft.Row([_poster(False)], height=_TITLE * app.text_scale)
        return ft.Column([top, bottom], spacing=0, scroll=theme.SCROLL)
    return ft.Column([_poster(spare > _SCENE), bottom], spacing=0, horizontal_alignment=stretch)


def _menu(app: App) -> list[ft.Control]:
    latest = app.state(_Latest).game
    return [
        *(_bulletin(app, bulletin) for bulletin in app.device.bulletins()),
        *([_continue(app, latest)] if latest else []),
        entry(
            ft.Icons.EMOJI_EVENTS_OUTLINED,
            "Score a finished game",
            app.on(_start, app, Kind.FINISHED),
            "Mark the board and see who won, and why",
        ),
        entry(
            ft.Icons.TRAIN_OUTLINED,
            "Play along",
            app.on(_start, app, Kind.PLAY_ALONG),
            "Keep score and referee as you play",
        ),
        ft.Row(
            [
                entry(
                    ft.Icons.LANDSCAPE_OUTLINED,
                    "Tunnel",
                    app.on(app.go, Place("tunnel")),
                    expand=True,
                ),
                entry(
                    ft.Icons.SCHOOL_OUTLINED, "Learn", app.on(app.go, Place("learn")), expand=True
                ),
            ],
            spacing=theme.GAP,
        ),
        ft.Row(
            [
                tool(ft.Icons.MAP_OUTLINED, "Example game", app.on(_example, app)),
                tool(ft.Icons.HISTORY, "History", app.on(app.go, Place("history"))),
                tool(ft.Icons.INFO_OUTLINE, "About", app.on(app.go, Place("about"))),
            ],
            spacing=theme.GAP,
        ),
    ]


def _continue(app: App, game: Listing) -> ft.Control:
    seats, finished = game.summary.seats, bool(game.summary.winners)
    badges = ft.Stack(
        [ft.Container(badge(seat.color, 24), left=n * 16) for n, seat in enumerate(seats)],
        width=8 + 16 * len(seats),
        height=24,
    )
    label, tap = "Last game" if finished else "Continue", app.on(resume, app, game.id)
    return entry(ft.Icons.PLAY_ARROW_ROUNDED, label, tap, outcome(game), badges, not finished)


def _bulletin(app: App, bulletin: Bulletin) -> ft.Control:
    explain = partial(message, bulletin.text, bulletin.detail)
    tap = app.on(bulletin.action) if bulletin.action else app.on(app.show, explain)
    icon = ft.Icons.SYSTEM_UPDATE_ALT if bulletin.action else ft.Icons.INFO_OUTLINE
    lead = ft.Icon(ft.Icons.WARNING_AMBER, color=theme.BAD) if bulletin.warning else icon
    return entry(lead, bulletin.text, tap)


async def _start(app: App, kind: Kind) -> None:
    await open_table(app, await app.library.start(kind))


async def _example(app: App) -> None:
    await open_table(app, await app.library.start_example())


def _poster(with_scene: bool) -> ft.Control:
    name = ft.Column(
        [
            snug("TTR Companion", theme.CREAM, theme.HUGE, font=theme.DISPLAY),
            body("for Ticket to Ride: Europe", theme.BRASS),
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
    )
    return ft.Container(
        ft.Stack([picture, words] if with_scene else [words], fit=ft.StackFit.EXPAND),
        bgcolor=theme.NAVY,
        expand=True,
    )


@cache
def _poster_svg() -> str:
    return svg(poster.poster(), poster.WIDTH, poster.HEIGHT + poster.SKY, -poster.SKY)
