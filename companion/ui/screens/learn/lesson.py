"""One lesson, step by step."""

from dataclasses import dataclass, field

import flet as ft

from companion.board import Board
from companion.learn.lessons import Lesson, Page, lessons
from companion.ui.screens.learn.puzzle import Answering, progress_bar, puzzle_page, teaching_page
from companion.ui.shell.context import Context
from companion.ui.shell.places import Place
from companion.ui.shell.preferences import Preferences
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import panel, stack
from companion.ui.widgets.text import body, heading, strong
from companion.wording.language import _

_LEARN = Place(ScreenId.LEARN)
FIRST_GAME_DONE = "first-game-done"  # kept with the lessons' progress, so that backups have it


@dataclass
class LessonProgress:
    """The step reached in each lesson, and which were ever finished, kept on the device."""

    kept: dict[str, int] = field(default_factory=dict)

    async def load(self, preferences: Preferences) -> None:
        self.kept = await preferences.read("lessons")

    def step(self, lesson: Lesson) -> int:
        return min(max(self.kept.get(lesson.id, 0), 0), len(lesson.steps) - 1)

    def is_done(self, lesson: Lesson) -> bool:
        played = lesson.in_first_game and FIRST_GAME_DONE in self.kept
        return played or f"{lesson.id} done" in self.kept

    async def reach(self, preferences: Preferences, lesson: Lesson, step: int) -> None:
        finished = step == len(lesson.steps)
        reached = {lesson.id: 0, f"{lesson.id} done": 1} if finished else {lesson.id: step}
        await preferences.change("lessons", reached)
        self.kept |= reached


async def enter(ui: Context, board: Board, preferences: Preferences) -> None:
    if ui.place.topic in lessons(board):
        await ui.state(LessonProgress).load(preferences)
    else:
        await ui.router.go(_LEARN, replacing=True)


def _following(board: Board, lesson: Lesson) -> Lesson | None:
    main = [other for other in lessons(board).values() if other.main_track]
    return dict(zip((other.id for other in main), main[1:], strict=False)).get(lesson.id)


def build(ui: Context, board: Board, preferences: Preferences) -> ft.Control:
    lesson = lessons(board)[ui.place.topic or ""]
    following, number = _following(board, lesson), ui.state(LessonProgress).step(lesson)

    async def go_to(step: int) -> None:
        await ui.state(LessonProgress).reach(preferences, lesson, step)
        ui.state(Answering).clear()
        if step == len(lesson.steps):
            place = Place(ScreenId.LESSON, topic=following.id) if following else _LEARN
            await ui.router.go(place, replacing=True)

    step, key = lesson.steps[number], f"step-{number}"
    top = progress_bar(ui, lesson.title, number, len(lesson.steps))
    onward = ui.on(go_to, number + 1)
    previous = button(_("Previous"), ui.on(go_to, number - 1) if number else None, primary=False)
    if not isinstance(step, Page):
        last = _("Next lesson") if following else _("Finish")
        label = last if number + 1 == len(lesson.steps) else _("Next")
        return puzzle_page(ui, board, top, step, key, label, onward, [previous])

    words: list[ft.Control] = [body(step.text, size=18)]
    if example := step.example:
        parts = [heading(_("Example")), strong(example.question), body(example.solved())]
        words.append(panel(stack(parts, 2)))
    controls = [ft.Row([previous, button(_("Next"), onward)])]
    return teaching_page(ui, top, step.picture, words, controls, key)
