"""Making a backup and handing it over, from Your data or at the end of a game."""

import inspect
from collections.abc import Callable
from datetime import date

from companion.history.archive import Archive, Backup
from companion.history.restoring import Progress
from companion.ui.shell.context import Context
from companion.ui.shell.preferences import Preferences
from companion.ui.shell.transfer import File, Transfer
from companion.ui.widgets.saving import save_files


async def hand_over_backup(
    ui: Context,
    archive: Archive,
    transfer: Transfer,
    preferences: Preferences,
    device_id: str,
    then: Callable[[Backup], object],
    progress: Progress | None = None,
) -> bool:
    """`then` runs once the files have been taken. Tell whether a backup was made."""
    backup = await archive.back_up(device_id, await preferences.read("lessons"), progress)
    parts = [f"-{number}" for number in range(1, len(backup.files) + 1)]
    files = [
        File(f"ttr-backup-{date.today()}{part}.jsonl.gz", content, "application/gzip")
        for part, content in zip(parts if parts[1:] else [""], backup.files, strict=False)
    ]

    async def taken() -> None:
        await archive.note_backup(backup)
        if inspect.isawaitable(outcome := then(backup)):
            await outcome

    if files:
        save_files(ui, transfer, files, taken)
    return bool(files)
