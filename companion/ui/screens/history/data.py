"""Taking everything out of the app, and bringing it in."""

import asyncio
from datetime import date

import flet as ft

from companion.files.json_text import GameFileError
from companion.ui.app import App, Trouble
from companion.ui.widgets.entries import entry
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.text import banner, heading
from companion.words import count


async def enter(app: App) -> None:
    async def picked(event: ft.FilePickerResultEvent) -> None:
        for file in event.files or ():
            await app.run(_import, app, file.name, bytes(file.bytes or b""))

    app.transfer.picker.on_result = picked
    app.transfer.picker.update()


def build(app: App) -> ft.Control:
    # The browser opens the picker itself, within the tap; Safari allows it no later.
    pick = ft.PickFiles(app.transfer.picker, with_data=True, cancel_upload_on_window_blur=False)
    content = [
        heading("Take out"),
        entry(
            ft.Icons.ARCHIVE_OUTLINED,
            "Back up everything",
            app.on(_back_up, app),
            "One file with every game and name",
        ),
        entry(
            ft.Icons.TABLE_CHART_OUTLINED,
            "Results for a spreadsheet",
            app.on(_spreadsheet, app),
            "CSV, a row for each player in each game",
        ),
        heading("Bring in"),
        entry(
            ft.Icons.UNARCHIVE_OUTLINED,
            "Restore or import",
            app.on(lambda: None),
            "A backup or a game file. Nothing here is replaced",
            action=pick,
        ),
    ]
    notice = [banner(app.notice, ft.Icons.INFO_OUTLINE)] if app.notice else []
    return plain_page(app, "Your data", [*content, *notice])


async def _working(app: App, text: str) -> None:
    """Years of games take a while, so say so first."""
    app.notice = text
    app.redraw()
    await asyncio.sleep(0.05)
    app.notice = ""


async def _back_up(app: App) -> None:
    await _working(app, "Making the backup…")
    content, written = await app.library.archive.back_up(app.device.id)
    app.aside(app.transfer.download(f"ttr-backup-{date.today()}.jsonl.gz", content))
    app.notice = f"Backed up {count(written.games, 'game')}."
    if written.incomplete:
        app.notice += (
            f" In {written.incomplete}, tickets on other devices are left out until the reveal."
        )


async def _spreadsheet(app: App) -> None:
    app.aside(
        app.transfer.download(
            f"ttr-results-{date.today()}.csv", await app.library.archive.results_csv()
        )
    )


async def _import(app: App, name: str, content: bytes) -> None:
    await _working(app, "Reading the file…")
    try:
        added, known = await app.library.archive.take_in(content)
    except GameFileError as error:
        app.trouble = Trouble("Nothing was changed", f"{name}: {error}")
    else:
        app.notice = f"Brought in {count(added, 'game')}." + (
            f" Already here: {known}." if known else ""
        )
