"""Learn: the next step first, then the aids and the lessons."""

import flet as ft

from companion.board import Board
from companion.learn.lessons import Lesson, lessons
from companion.ui import theme
from companion.ui.map.scene import Scene
from companion.ui.map.still import still_map
from companion.ui.screens.learn.lesson import FIRST_GAME_DONE, LessonProgress
from companion.ui.shell.board_choice import BoardChoice
from companion.ui.shell.context import Context
from companion.ui.shell.places import Place
from companion.ui.shell.preferences import Preferences
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.boards import board_item
from companion.ui.widgets.buttons import choice, lead_button, tool
from companion.ui.widgets.fields import question_box
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import grid
from companion.ui.widgets.pages import half_page, plain_page, side_by_side
from companion.ui.widgets.text import heading, small
from companion.wording.language import _, pgettext


async def enter(ui: Context, preferences: Preferences) -> None:
    await ui.state(LessonProgress).load(preferences)


def build(ui: Context, boards: BoardChoice) -> ft.Control:
    async def choose(board: Board) -> None:
        await boards.choose(board)
        ui.overlays.close_sheets()

    board, progress = boards.board, ui.state(LessonProgress)
    every = lessons(board).values()
    main = [lesson for lesson in every if lesson.main_track]
    done = sum(map(progress.is_done, main))
    practice = tool(ft.Icons.LANDSCAPE_OUTLINED, _("Tunnel practice"), ui.to(ScreenId.PRACTICE))
    aids = [
        tool(ft.Icons.ARTICLE_OUTLINED, _("One-page aid"), ui.to(ScreenId.AID)),
        tool(ft.Icons.CHECKLIST, _("Set-up guide"), ui.to(ScreenId.SET_UP_GUIDE)),
        *([practice] if board.tunnels else []),
    ]
    first = [_next_step(ui, main), ft.Row(aids, spacing=0), question_box(ui.to(ScreenId.RULES))]
    columns = 1 if ui.viewport.has_large_text else 2
    second = [
        heading(_("Lessons: {done} of {lessons} done", done=done, lessons=len(main))),
        ft.Semantics(
            content=ft.ProgressBar(
                done / len(main), color=theme.GOOD, bgcolor=theme.LINE, bar_height=6
            ),
            exclude_semantics=True,
        ),
        *grid([_lesson(ui, lesson) for lesson in main], columns, level=True),
    ]
    if extras := [_lesson(ui, lesson) for lesson in every if not lesson.main_track]:
        second += [heading(_("More")), *grid(extras, columns, level=True)]
    if FIRST_GAME_DONE in progress.kept:
        second.append(
            list_item(ft.Icons.REPLAY, _("Play the short game again"), ui.to(ScreenId.FIRST_GAME))
        )
    if ui.viewport.is_tablet:
        width = half_page(ui) - 2 * theme.MARGIN
        first.append(
            ui.memo(
                (board, width, ui.viewport.palette),
                lambda _key: still_map(board, ui.viewport.palette, Scene((), ()), width),
            )
        )
    return plain_page(
        ui, _("Learn"), side_by_side(ui, first, [*second, board_item(ui, board, choose)])
    )


def _next_step(ui: Context, main: list[Lesson]) -> ft.Control:
    progress, icon = ui.state(LessonProgress), ft.Icons.PLAY_CIRCLE
    if FIRST_GAME_DONE not in progress.kept:
        return lead_button(
            icon, _("Start here"), _("Learn by playing a short game"), ui.to(ScreenId.FIRST_GAME)
        )
    if lesson := next((lesson for lesson in main if not progress.is_done(lesson)), None):
        tap = ui.on(ui.router.go, Place(ScreenId.LESSON, topic=lesson.id))
        return lead_button(icon, _("Next lesson"), lesson.title, tap)
    detail = _("From the open box to the first turn")
    return lead_button(icon, _("Set up a real game"), detail, ui.to(ScreenId.SET_UP_GUIDE))


def _lesson(ui: Context, lesson: Lesson) -> ft.Control:
    progress = ui.state(LessonProgress)
    icon, color, state = ft.Icons.RADIO_BUTTON_UNCHECKED, theme.MUTED, _("Not started")
    if progress.is_done(lesson):
        icon, color, state = ft.Icons.CHECK_CIRCLE, theme.GOOD, pgettext("lesson", "Done")
    elif progress.step(lesson):
        icon, color, state = ft.Icons.TIMELAPSE, theme.ACCENT, _("Started")
    tap = ui.on(ui.router.go, Place(ScreenId.LESSON, topic=lesson.id))
    parts: list[ft.Control] = [
        ft.Icon(icon, color=color, size=20),
        small(lesson.title, theme.INK, expand=True),
    ]
    return choice(
        ft.Row(parts, spacing=6),
        f"{lesson.title}. {state}",
        tap,
        padding=(theme.GAP, 14),
        expand=True,
    )
