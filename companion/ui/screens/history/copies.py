"""The copies of the database that the app keeps by itself, and a fresh start after damage."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

import flet as ft

from companion.history.archive import Archive
from companion.history.copies import DAYS_KEPT, DatabaseCopy, Occasion
from companion.history.restoring import Progress
from companion.ui.screens.history import jobs, outcome
from companion.ui.shell.context import Context
from companion.ui.widgets.items import list_item
from companion.ui.widgets.text import body, heading, note, small
from companion.wording.language import _
from companion.wording.phrases import day


@dataclass
class _Found:
    copies: list[DatabaseCopy] = field(default_factory=list)
    damaged: bool = False


async def enter(ui: Context, archive: Archive) -> None:
    found = ui.state(_Found)
    found.copies, found.damaged = await archive.copies.all(), await archive.copies.is_damaged()


def is_damaged(ui: Context) -> bool:
    return ui.state(_Found).damaged


def section(ui: Context, archive: Archive) -> list[ft.Control]:
    found = ui.state(_Found)
    about = _(
        "Finishing a game makes a copy of all games. Copies from your last {n} days of play are "
        "kept. They are stored beside the games, so make a backup too.",
        n=DAYS_KEPT,
    )
    rows = [
        list_item(ft.Icons.RESTORE, _label(copy), ui.on(_restore, ui, archive, copy.name))
        for copy in found.copies
    ]
    content = [small(_("Tap one to bring back the games that are missing")), *rows]
    if found.damaged:
        detail = _(
            "Moves every readable game to a new database, and keeps the damaged one as a copy"
        )
        afresh = list_item(
            ft.Icons.HEALING, _("Start afresh"), ui.on(_restore, ui, archive), detail
        )
        content = [afresh]
    elif not rows:
        content = [body(_("There is no copy yet."))]
    return [heading(_("Automatic copies")), *content, note(about)]


def _label(copy: DatabaseCopy) -> str:
    if copy.occasion is Occasion.MIGRATION:
        return _("From before the update to format {version}", version=copy.mark)
    date = copy.mark
    with suppress(ValueError):
        date = day(datetime.fromisoformat(copy.mark[:10]))
    if copy.occasion is Occasion.DAMAGE:
        return _("The damaged database of {date}", date=date)
    return _("The copy of {date}", date=date)


def _restore(ui: Context, archive: Archive, name: str = "") -> None:
    """With no name, the database itself is set aside and read as a copy."""

    async def work(progress: Progress) -> None:
        source = name or await archive.copies.set_aside()
        await enter(ui, archive)
        outcome.tell_restored(ui, await archive.import_copy(source, progress), progress)

    jobs.start(ui, _("Reading the copy…"), work)
