"""Learn: the way in to the set-up guide, the lessons, practice and the rule search."""

import flet as ft

from companion.learn.lessons import Lesson, lessons
from companion.ui import theme
from companion.ui.app import App
from companion.ui.places import Place
from companion.ui.screens.learning.lesson import Progress
from companion.ui.widgets.entries import entry
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.text import heading


async def enter(app: App) -> None:
    await app.state(Progress).load(app)


def build(app: App) -> ft.Control:
    def link(icon: ft.IconData, label: str, detail: str, screen: str) -> ft.Control:
        return entry(icon, label, app.on(app.go, Place(screen)), detail)

    progress, every = app.state(Progress), lessons().values()
    main = [lesson for lesson in every if lesson.main_track]
    content = [
        link(ft.Icons.SEARCH, "Look up a rule", "Ask it in your own words", "rules"),
        link(ft.Icons.CHECKLIST, "Set-up guide", "From the open box to the first turn", "set-up"),
        heading(f"Lessons: {sum(map(progress.is_done, main))} of {len(main)} done"),
        *(_lesson(app, lesson) for lesson in main),
        heading("More"),
        *(_lesson(app, lesson) for lesson in every if not lesson.main_track),
        link(
            ft.Icons.LANDSCAPE_OUTLINED,
            "Tunnel practice",
            "As many attempts as you like",
            "practice",
        ),
    ]
    return plain_page(app, "Learn", content)


def _lesson(app: App, lesson: Lesson) -> ft.Control:
    progress = app.state(Progress)
    icon, color, state = ft.Icons.RADIO_BUTTON_UNCHECKED, theme.MUTED, "Not started"
    if progress.is_done(lesson):
        icon, color, state = ft.Icons.CHECK_CIRCLE, theme.GOOD, "Done"
    elif progress.step(lesson):
        icon, color, state = ft.Icons.TIMELAPSE, theme.ACCENT, "Started"
    tap = app.on(app.go, Place("lesson", topic=lesson.id))
    return entry(ft.Icon(icon, color=color), lesson.title, tap, spoken=f"{lesson.title}. {state}")
