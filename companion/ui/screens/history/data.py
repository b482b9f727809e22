"""Taking everything out of the app, and bringing it in."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import partial

import flet as ft

from companion.files.backup import MAX_BACKUP_BYTES, DamagedBackup
from companion.files.json_text import GameFileError, too_large
from companion.files.spreadsheet import Rows, csv_file, xlsx_file
from companion.history.archive import Archive, Backup, LastBackup
from companion.history.restoring import Progress
from companion.photo.findings import Flaw
from companion.table.store import StoreError
from companion.ui import theme
from companion.ui.art import moving
from companion.ui.art.svg import svg
from companion.ui.screens.backups import hand_over_backup
from companion.ui.screens.history import copies, jobs, outcome
from companion.ui.shell.context import Context
from companion.ui.shell.device import Device
from companion.ui.shell.overlays import Alert
from companion.ui.shell.preferences import Preferences
from companion.ui.shell.transfer import File, Transfer
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.pages import half_page, plain_page, side_by_side
from companion.ui.widgets.saving import save_files
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import banner, body, heading, title
from companion.wording.language import _, ngettext
from companion.wording.phrases import day, sentences

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class Tools:
    archive: Archive
    transfer: Transfer
    preferences: Preferences
    device: Device


@dataclass
class _Known:
    last: LastBackup = field(default_factory=LastBackup)


async def enter(ui: Context, tools: Tools) -> None:
    tools.transfer.on_picked(
        lambda name, content: ui.run(partial(_import, ui, tools, name, content))
    )
    await copies.enter(ui, tools.archive)
    await _look_up(ui, tools)
    ui.taps.run_in_background(tools.transfer.take_kept("backup"))


async def _look_up(ui: Context, tools: Tools) -> None:
    with suppress(StoreError):  # this screen is the way out of a damaged database
        ui.state(_Known).last = await tools.archive.last_backup()


def build(ui: Context, tools: Tools) -> ft.Control:
    known, name = ui.state(_Known), _("Your data")
    damage = _("The database is damaged. Make a backup, then start afresh under Automatic copies.")
    news = [banner(damage, ft.Icons.WARNING_AMBER)] if copies.is_damaged(ui) else []
    news += outcome.lines(ui, tools.archive)
    files = [
        heading(_("Take out")),
        list_item(
            ft.Icons.ARCHIVE_OUTLINED,
            _("Back up everything"),
            ui.on(jobs.start, ui, _("Making the backup…"), partial(_back_up, ui, tools)),
            _last_backup(known.last),
        ),
        list_item(
            ft.Icons.TABLE_CHART_OUTLINED,
            _("Results for a spreadsheet"),
            ui.on(_spreadsheet, ui, tools, xlsx_file, "xlsx", _XLSX),
            _("An Excel file, with a row for each player in each game"),
        ),
        list_item(
            ft.Icons.DESCRIPTION_OUTLINED,
            _("Results as CSV"),
            ui.on(_spreadsheet, ui, tools, csv_file, "csv", "text/csv"),
        ),
        heading(_("Bring in")),
        list_item(
            ft.Icons.UNARCHIVE_OUTLINED,
            _("Restore or import"),
            ui.on(lambda: None),
            _("A backup or a game file. Nothing here is replaced without asking"),
            action=tools.transfer.picking("backup"),
        ),
        *copies.section(ui, tools.archive),
    ]
    content = [*news, *side_by_side(ui, files, _moving(ui))]
    return (
        jobs.page(ui, name) or outcome.question(ui, tools.archive) or plain_page(ui, name, content)
    )


def _moving(ui: Context) -> list[ft.Control]:
    name, how = (
        _("Moving to a new phone"),
        _(
            "Make a backup here, send the file to the new phone, and restore it there. "
            "Games, people and lesson progress come along."
        ),
    )
    if not ui.viewport.is_tablet:
        return [heading(name), body(how)]
    drawn = svg(moving.backup_between_phones(ui.viewport.palette), moving.WIDTH, moving.HEIGHT)
    height = half_page(ui) * 0.85 * moving.HEIGHT / moving.WIDTH
    picture = ft.Image(drawn, height=height, exclude_from_semantics=True, margin=theme.MARGIN)
    centre = ft.TextAlign.CENTER
    return [picture, title(name, text_align=centre), body(how, theme.MUTED, text_align=centre)]


def _last_backup(last: LastBackup) -> str:
    if not last.time:
        return _("No backup has been made yet")
    since = ngettext("{n} game finished since.", "{n} games finished since.", last.games_since)
    return sentences(
        _("Last made on {date}.", date=day(last.time)), since if last.games_since else ""
    )


async def _back_up(ui: Context, tools: Tools, progress: Progress) -> None:
    outcome.tell(ui, "")
    needs = tools.archive, tools.transfer, tools.preferences, tools.device.id
    if not await hand_over_backup(ui, *needs, partial(_backed_up, ui, tools), progress):
        outcome.tell(ui, _("No backup was made."))


async def _backed_up(ui: Context, tools: Tools, backup: Backup) -> None:
    await _look_up(ui, tools)
    done = ngettext("Backed up {n} game.", "Backed up {n} games.", backup.games)
    several = _("Keep all {n} files.", n=len(backup.files)) if backup.files[1:] else ""
    but = _("In {n}, tickets on other devices are left out until the reveal.", n=backup.incomplete)
    outcome.tell(ui, sentences(done, several, but if backup.incomplete else ""), backup.damaged)


async def _spreadsheet(
    ui: Context, tools: Tools, write: Callable[[Rows], bytes], suffix: str, media_type: str
) -> None:
    content = await tools.device.compute(partial(write, await tools.archive.results()))
    file = File(f"ttr-results-{date.today()}.{suffix}", content, media_type)
    save_files(ui, tools.transfer, [file])


def _import(
    ui: Context, tools: Tools, name: str, content: bytes, despite_damage: bool = False
) -> None:
    async def work(progress: Progress) -> None:
        try:
            restored = await tools.archive.import_file(content, progress, despite_damage)
        except DamagedBackup:
            ui.overlays.show(lambda: _damaged(ui, lambda: _import(ui, tools, name, content, True)))
            return
        except GameFileError as error:
            ui.overlays.alert = Alert(_("Nothing was changed"), f"{name}: {error}")
            return
        kept = await tools.preferences.read("lessons")
        further = {key: n for key, n in restored.lessons.items() if n > kept.get(key, 0)}
        await tools.preferences.change("lessons", further)
        outcome.tell_restored(ui, restored, progress)

    outcome.tell(ui, "")
    ui.overlays.close_sheets()
    if name == Flaw.TOO_MANY_BYTES:  # `picker.js` sends its refusal as the file's name
        reason = _("Not opened: {reason}.", reason=too_large(MAX_BACKUP_BYTES))
        ui.overlays.alert = Alert(_("Nothing was changed"), reason)
    else:
        jobs.start(ui, _("Reading the file…"), work)


def _damaged(ui: Context, read_anyway: Callable[[], None]) -> ft.Control:
    text = _(
        "Nothing was taken from it. Use another backup if you have one: "
        "in this one, games may be missing, and names or scores may be wrong."
    )
    anyway = button(_("Take what can be read"), ui.on(read_anyway), primary=False)
    buttons = [anyway, button(_("Leave it"), ui.dismiss)]
    return sheet(ui, _("This backup is damaged"), [body(text)], buttons)
