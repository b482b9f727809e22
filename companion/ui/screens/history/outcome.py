"""What a restore has done, and the question about each game whose two copies differ."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import flet as ft

from companion.files.backup import BadGame
from companion.history.archive import Archive
from companion.history.restoring import Conflict, Keep, Progress, Restored
from companion.history.store import DamagedGame
from companion.rules.events import Event
from companion.ui.shell.context import Context
from companion.ui.widgets.buttons import THIRD, button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.text import banner, body, heading, note, small, strong
from companion.wording.events import narrate
from companion.wording.language import _, ngettext
from companion.wording.phrases import day, join_and, sentences
from companion.wording.players import name_of

_MOST_LINES = 12
_MOST_NAMED = 100


@dataclass
class _Outcome:
    told: str = ""
    failed: Sequence[BadGame | DamagedGame] = ()
    conflicts: list[Conflict] = field(default_factory=list)


def tell(ui: Context, told: str, failed: Sequence[BadGame | DamagedGame] = ()) -> None:
    outcome = ui.state(_Outcome)
    outcome.told, outcome.failed = told, failed


def tell_restored(ui: Context, restored: Restored, progress: Progress) -> None:
    missing = ngettext(
        "The backup is cut short or damaged, and lacks {n} game.",
        "The backup is cut short or damaged, and lacks {n} games.",
        restored.missing,
    )
    told = sentences(
        _("Stopped early.") if progress.done < progress.total else "",
        ngettext("Brought in {n} game.", "Brought in {n} games.", restored.added),
        _("Already here: {n}.", n=restored.known) if restored.known else "",
        missing if restored.missing else "",
    )
    tell(
        ui,
        told if restored.added or restored.known or not restored.conflicts else "",
        restored.failed,
    )
    ui.state(_Outcome).conflicts = restored.conflicts


def lines(ui: Context) -> list[ft.Control]:
    outcome = ui.state(_Outcome)
    found = [banner(outcome.told, ft.Icons.INFO_OUTLINE)] if outcome.told else []
    if count := len(outcome.failed):
        found.append(
            heading(ngettext("{n} game could not be read", "{n} games could not be read", count))
        )
        found += (
            note(_named(game), ft.Icons.WARNING_AMBER) for game in outcome.failed[:_MOST_NAMED]
        )
    return [*found, *_and_more(count - _MOST_NAMED)]


def _named(game: BadGame | DamagedGame) -> str:
    if isinstance(game, BadGame):
        return f"{game.label}: {game.cause}"
    facts = day(game.started) if game.started else "", join_and(name_of(s.who) for s in game.seats)
    return " · ".join(filter(None, facts)) or game.id


def _and_more(count: int) -> list[ft.Control]:
    return [small(_("And {n} more.", n=count))] if count > 0 else []


def question(ui: Context, archive: Archive) -> ft.Control | None:
    """Return the page that stands in for the screen while a conflict is open."""
    if not (conflicts := ui.state(_Outcome).conflicts):
        return None
    first = conflicts[0]

    def side(title: str, events: Sequence[Event]) -> list[ft.Control]:
        told = [body(narrate(event)) for event in events[:_MOST_LINES]]
        return [heading(title), *told, *_and_more(len(events) - _MOST_LINES)] if events else []

    def keeps(label: str, keep: Keep, count: int = 1) -> ft.Control:
        tap = ui.on(_settle, ui, archive, first.stored.id, keep, count)
        return button(label, tap, primary=False, letters=THIRD)

    names = join_and(map(name_of, first.stored.log.game.players))
    content = [
        strong(f"{day(first.stored.started)} · {names}"),
        *side(_("Only in the copy here"), first.only_stored),
        *side(_("Only in the file"), first.only_incoming),
        note(_("If you keep the file’s, the copy here goes to the bin.")),
    ]
    if len(conflicts) > 1:
        label = _("Keep the copy here, for all {n} that differ", n=len(conflicts))
        every = ui.on(_settle, ui, archive, first.stored.id, Keep.STORED, len(conflicts))
        content.append(list_item(ft.Icons.DONE_ALL, label, every))
    buttons = [
        keeps(_("Keep the one here"), Keep.STORED),
        keeps(_("Keep the file’s"), Keep.INCOMING),
        keeps(_("Keep both"), Keep.BOTH),
    ]
    return plain_page(ui, _("Two copies differ"), content, buttons, key=first.stored.id)


async def _settle(ui: Context, archive: Archive, game_id: str, keep: Keep, count: int) -> None:
    outcome = ui.state(_Outcome)
    if outcome.conflicts and outcome.conflicts[0].stored.id == game_id:
        await archive.restorer.settle(outcome.conflicts[0], keep)
        del outcome.conflicts[:count]
        if not outcome.conflicts:
            outcome.told = sentences(outcome.told, _("Your choice is saved."))
