"""Starting the app as a native Android or iOS one."""

import json
import os
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import flet as ft

from companion.board import featured_board
from companion.history.library import Library
from companion.resources import WEB
from companion.storage.sql_store import SqlStore
from companion.table.store import StoreError
from companion.ui.root import start
from companion.ui.shell.device import Device
from companion.ui.shell.preferences import Preferences
from companion.ui.shell.router import Router
from companion.wording.language import _

_DATA_FOLDER = "FLET_APP_STORAGE_DATA"  # set by Flet; it survives updates of the app
_SCRATCH_FOLDERS = ("FLET_APP_STORAGE_CACHE", "FLET_APP_STORAGE_TEMP", "TMPDIR")
_PHONES = (ft.PagePlatform.ANDROID, ft.PagePlatform.IOS)


class NativeDevice(Device):
    stays_awake = True

    def __init__(self, page: ft.Page) -> None:
        super().__init__()
        self._page = page
        self._wakelock = ft.Wakelock()
        self._awake = False

    def keep_awake(self, awake: bool) -> None:
        if awake != self._awake:
            self._awake = awake
            self._page.run_task(self._wakelock.enable if awake else self._wakelock.disable)

    def no_ticket_reader(self) -> str:
        if find_spec("onnxruntime") and find_spec("rapidocr"):
            return ""
        return _(
            "This build of the app cannot read tickets from a photo. The one in a browser can."
        )

    def drop_picked_copy(self, path: str) -> None:
        """A phone's picker copies the file into the app's cache. Any other file is the user's."""
        file = Path(path).resolve()
        folders = (Path(f).resolve() for f in map(os.environ.get, _SCRATCH_FOLDERS) if f)
        if self._page.platform in _PHONES and any(map(file.is_relative_to, folders)):
            with suppress(OSError):
                file.unlink()


def run() -> None:
    if not os.environ.get(_DATA_FOLDER):
        raise SystemExit(
            f"This starts the native app, and {_DATA_FOLDER} names no folder for its games. "
            "On a computer, run ttr-companion instead."
        )
    ft.run(_main)


async def _main(page: ft.Page) -> None:
    page.fonts = _fonts()
    try:
        library = _library()
    except StoreError as error:
        page.add(ft.SafeArea(ft.Text(str(error), selectable=True)))
        return
    device = NativeDevice(page)
    device.languages = await _languages(page)
    _follow_back_button(page.views[0], await start(page, library, device, featured_board()))


async def _languages(page: ft.Page) -> list[str]:
    """Return the language that was chosen on Home, if any, and then the system's."""
    wanted = [await Preferences().read_text("language")]
    with suppress(RuntimeError, TypeError, AttributeError):  # a client that does not say
        info = await page.get_device_info()
        wanted += (locale.language_code or "" for locale in (info.locales if info else ()))
    return wanted


@cache
def _library() -> Library:
    return Library(SqlStore(Path(os.environ[_DATA_FOLDER])))


def _fonts() -> dict[str, str]:
    """A browser reads our font manifest; a native client has its own, so it is given the files."""
    folder = WEB / "assets"
    families = json.loads((folder / "FontManifest.json").read_bytes())
    files = {family["family"]: folder / family["fonts"][0]["asset"] for family in families}
    return {family: str(file) for family, file in files.items() if file.exists()}


def _follow_back_button(view: ft.View, router: Router) -> None:
    async def pressed() -> None:
        leave = not router.can_go_back
        await router.context.taps.run(router.back)
        await view.confirm_pop(leave)

    view.can_pop = False
    view.on_confirm_pop = pressed
    view.update()
