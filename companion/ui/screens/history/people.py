"""The people who have played: renaming them, merging two into one, and splitting them again."""

from collections.abc import Awaitable
from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.board.names import collapse_spaces
from companion.files.backup import Identity
from companion.history.games import History
from companion.history.people import Person
from companion.rules.game import MAX_NAME
from companion.rules.refusals import Refusal
from companion.ui import theme
from companion.ui.screens.history.panels import to_person
from companion.ui.shell.context import Context
from companion.ui.shell.overlays import Alert
from companion.ui.widgets import fields
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.pages import empty_state, plain_page
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, heading, small
from companion.wording.language import _, ngettext
from companion.wording.pieces import color_name
from companion.wording.refusals import explain


@dataclass
class _People:
    people: list[Person] = field(default_factory=list)
    typed: str = ""
    undo: list[tuple[str, Identity]] = field(default_factory=list)


async def enter(ui: Context, history: History) -> None:
    ui.state(_People).people = await history.people()


def build(ui: Context, history: History) -> ft.Control:
    state = ui.state(_People)

    async def edit(person: Person) -> None:
        state.typed = person.name
        ui.overlays.show(partial(_edit, ui, history, person, await history.met_by(person.id)))

    def row(person: Person) -> ft.Control:
        detail = ngettext(
            "{n} game, usually {color}",
            "{n} games, usually {color}",
            person.games,
            color=color_name(person.color),
        )
        return list_item(badge(person.color), person.name, ui.on(edit, person), detail)

    text = _("Give players names in a game, and they are remembered here.")
    empty = empty_state(ui, ft.Icons.GROUP_OUTLINED, _("Nobody by name yet"), text)
    last = ui.on(_undo, ui, history, len(state.undo))
    undo = [button(_("Undo"), last, ft.Icons.UNDO)] if state.undo else []
    notice = [body(state.undo[-1][0])] if state.undo else []
    rows = [row(person) for person in state.people]
    return plain_page(ui, _("People"), rows or [empty], undo, above_actions=notice)


def _edit(ui: Context, history: History, person: Person, met: set[str]) -> ft.Control:
    state = ui.state(_People)

    def typed(text: str) -> None:
        state.typed = text

    name = fields.field(ui, person, _("Name"), person.name, typed, limit=MAX_NAME)
    rename = button(_("Rename"), ui.on(_rename, ui, history, person), expand=False)
    content: list[ft.Control] = [
        ft.Row([name, rename], spacing=theme.GAP),
        small(_("Old score sheets keep the name that was used then.")),
    ]
    if person.games:
        content.insert(
            0, list_item(ft.Icons.BAR_CHART, _("Their statistics"), to_person(ui, person.id))
        )
    if person.merged:
        content.append(heading(_("Merged into this person")))
        content += (
            list_item(
                ft.Icons.CALL_SPLIT,
                _("Split off {name}", name=merged.name),
                ui.on(_split, ui, history, merged),
            )
            for merged in person.merged
        )
    if others := [other for other in state.people if other.id not in {person.id, *met}]:
        content.append(heading(_("Or merge: this is the same person as…")))
        content += (
            list_item(
                badge(other.color, 24),
                other.name,
                ui.on(_merge, ui, history, person, other),
                spoken=_("Merge with {name}", name=other.name),
            )
            for other in others
        )
    return sheet(ui, person.name, content)


async def _rename(ui: Context, history: History, person: Person) -> None:
    name = collapse_spaces(ui.state(_People).typed)
    told = _("{old} is now {new}.", old=person.name, new=name)
    await _change(ui, history, history.rename(person.id, name), told)


async def _merge(ui: Context, history: History, person: Person, into: Person) -> None:
    told = _("{old} now counts as {new}.", old=person.name, new=into.name)
    await _change(ui, history, history.merge(person.id, into.id), told)


async def _split(ui: Context, history: History, merged: Identity) -> None:
    told = _("{name} is a separate person again.", name=merged.name)
    await _change(ui, history, history.split(merged.id), told)


async def _undo(ui: Context, history: History, changes: int) -> None:
    if len(undo := ui.state(_People).undo) == changes:
        await _change(ui, history, history.put_back(undo.pop()[1]))


async def _change(
    ui: Context, history: History, change: Awaitable[Identity | None], told: str = ""
) -> None:
    try:
        if before := await change:
            ui.state(_People).undo.append((told, before))
    except Refusal as refusal:
        ui.overlays.alert = Alert(_("Nothing was changed"), explain(refusal).text)
    else:
        ui.overlays.close_sheets()
        await enter(ui, history)
