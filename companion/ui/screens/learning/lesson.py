"""One lesson, step by step."""

from dataclasses import dataclass, field

import flet as ft

from companion.learn.lessons import Lesson, Page, lessons
from companion.ui.app import App
from companion.ui.places import Place
from companion.ui.screens.learning.puzzle import Answering, progress_bar, puzzle_page, teaching_page
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import card, stack
from companion.ui.widgets.text import body, heading, strong

_LEARN = Place("learn")


@dataclass
class Progress:
    """The step reached in each lesson, and which were ever finished, kept on the device."""

    kept: dict[str, int] = field(default_factory=dict)

    async def load(self, app: App) -> None:
        self.kept = await app.preferences.read("lessons")

    def step(self, lesson: Lesson) -> int:
        return min(max(self.kept.get(lesson.id, 0), 0), len(lesson.steps) - 1)

    def is_done(self, lesson: Lesson) -> bool:
        return f"{lesson.id} done" in self.kept

    async def reach(self, app: App, lesson: Lesson, step: int) -> None:
        finished = step == len(lesson.steps)
        self.kept |= {lesson.id: 0, f"{lesson.id} done": 1} if finished else {lesson.id: step}
        await app.preferences.write("lessons", self.kept)


async def enter(app: App) -> None:
    if app.place.topic in lessons():
        await app.state(Progress).load(app)
    else:
        await app.go(_LEARN, replacing=True)


def _following(lesson: Lesson) -> Lesson | None:
    main = [other for other in lessons().values() if other.main_track]
    return dict(zip((other.id for other in main), main[1:], strict=False)).get(lesson.id)


def build(app: App) -> ft.Control:
    lesson = lessons()[app.place.topic or ""]
    number = app.state(Progress).step(lesson)
    step, key = lesson.steps[number], f"step-{number}"
    top = progress_bar(app, lesson.title, number, len(lesson.steps))
    onward = app.on(_go_to, app, lesson, number + 1)
    if not isinstance(step, Page):
        last = "Next lesson" if _following(lesson) else "Finish"
        return puzzle_page(
            app, top, step, key, last if number + 1 == len(lesson.steps) else "Next", onward
        )

    words: list[ft.Control] = [body(step.text, size=18)]
    if example := step.example:
        words.append(
            card(stack([heading("Example"), strong(example.question), body(example.solved())], 2))
        )
    previous = button(
        "Previous", app.on(_go_to, app, lesson, number - 1) if number else None, primary=False
    )
    return teaching_page(
        app, top, step.picture, words, [ft.Row([previous, button("Next", onward)])], key
    )


async def _go_to(app: App, lesson: Lesson, step: int) -> None:
    await app.state(Progress).reach(app, lesson, step)
    app.state(Answering).clear()
    if step == len(lesson.steps):
        following = _following(lesson)
        await app.go(Place("lesson", topic=following.id) if following else _LEARN, replacing=True)
