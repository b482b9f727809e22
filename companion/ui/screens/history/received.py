"""A result that came as a link: opening it, and keeping it."""

import flet as ft

from companion.files import result_link
from companion.files.export import read_export
from companion.files.json_text import GameFileError, parse
from companion.history.library import Library
from companion.history.restoring import Progress
from companion.ui.screens.history import outcome
from companion.ui.shell.bookmarks import Bookmark
from companion.ui.shell.context import Context, GameContext
from companion.ui.shell.overlays import Alert
from companion.ui.shell.places import HOME, Place
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.buttons import button
from companion.wording.language import _
from companion.wording.phrases import sentences

_LINK = Bookmark("link", str, "")


async def enter(ui: Context, library: Library) -> None:
    try:
        export = read_export(parse(result_link.unpack(ui.place.topic or "")))
        if not export.log.game.is_final:
            raise GameFileError(_("No result yet"))
    except GameFileError as error:
        await ui.router.go(HOME)
        ui.overlays.alert = Alert(_("That link cannot be opened"), sentences(str(error)))
        return
    table = await library.receive(export)
    await ui.router.go(Place(ScreenId.RESULTS, table.id), replacing=True)
    if isinstance(opened := ui.router.context, GameContext):
        await _LINK.save(opened.client, ui.place.topic or "")


def keep_button(ui: GameContext, library: Library) -> ft.Control:
    return button(_("Keep it in my History"), ui.on(_keep, ui, library))


async def _keep(ui: GameContext, library: Library) -> None:
    """It comes in like a game file, so another copy that is here is not replaced unasked."""
    content = result_link.unpack(_LINK.of(ui.client))
    restored = await library.archive.import_file(content, progress := Progress())
    if restored.questions:
        outcome.tell_restored(ui, restored, progress)
    else:
        await ui.router.go(Place(ScreenId.RESULTS, read_export(parse(content)).id), replacing=True)
        ui.overlays.notify(_("It is in your History."))
