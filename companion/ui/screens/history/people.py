"""The people who have played: renaming them, and merging two into one."""

from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.rules.game import MAX_NAME
from companion.rules.referee import name_problem
from companion.table.people import Person
from companion.ui import theme
from companion.ui.app import App, Trouble
from companion.ui.widgets import fields
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.entries import entry
from companion.ui.widgets.pages import empty_state, plain_page
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, heading, small
from companion.words import count, tidy


@dataclass
class _Roll:
    people: list[Person] = field(default_factory=list)
    typed: str = ""
    undo: list[tuple[str, dict[str, str]]] = field(default_factory=list)


async def enter(app: App) -> None:
    app.state(_Roll).people = [
        person for person in await app.library.history.people() if person.is_named
    ]


def build(app: App) -> ft.Control:
    roll = app.state(_Roll)

    def edit(person: Person) -> None:
        roll.typed = person.name
        app.show(partial(_edit, person))

    rows = [
        entry(
            badge(p.color), p.name, app.on(edit, p), f"{count(p.games, 'game')}, usually {p.color}"
        )
        for p in roll.people
    ]
    empty = empty_state(
        app,
        ft.Icons.GROUP_OUTLINED,
        "Nobody by name yet",
        "Give players names in a game, and they are remembered here.",
    )
    undo = button("Undo", app.on(_undo, app), ft.Icons.UNDO)
    notice = [body(roll.undo[-1][0])] if roll.undo else []
    return plain_page(
        app, "People", rows or [empty], [undo] if notice else [], above_actions=notice
    )


def _edit(person: Person, app: App) -> ft.Control:
    roll = app.state(_Roll)

    def typed(text: str) -> None:
        roll.typed = text

    name = fields.field(app, person, "Name", person.name, typed, limit=MAX_NAME)
    rename = button("Rename", app.on(lambda: _rename(app, person, roll.typed)), expand=False)
    content: list[ft.Control] = [
        ft.Row([name, rename], spacing=theme.GAP),
        small("Old score sheets keep the name that was used then."),
    ]
    if others := [other for other in roll.people if other is not person]:
        content.append(heading("Or merge: this is the same person as…"))
        content += (
            entry(
                badge(o.color, 24),
                o.name,
                app.on(_rename, app, person, o.name),
                spoken=f"Merge with {o.name}",
            )
            for o in others
        )
    return sheet(app, person.name, content)


async def _rename(app: App, person: Person, typed: str) -> None:
    name = tidy(typed)
    if problem := name_problem(name) if name else ("The name is empty.", "Type one."):
        app.trouble = Trouble("Not renamed", " ".join(problem[-2:]))
        return
    before = await app.library.history.rename(person.name, name)
    app.state(_Roll).undo.append((f"{person.name} is now {name}.", before))
    app.sheet = None
    await enter(app)


async def _undo(app: App) -> None:
    if undo := app.state(_Roll).undo:
        await app.library.history.restore_names(undo[-1][1])
        undo.pop()
        await enter(app)
