"""Starting the app inside a browser. data/web/page/worker.js calls `run`."""

import gc
from pathlib import Path
from typing import Any

import flet as ft

from companion.phone.browser_device import BrowserDevice
from companion.phone.browser_shelf import BrowserShelf
from companion.storage.mirrored import mirrored_store
from companion.table.library import Library
from companion.ui.root import start


def run(host: Any, shelf: Any) -> None:
    """Both arguments are JavaScript objects: the way to the page, and the way to IndexedDB."""
    folder = Path("/games")
    folder.mkdir()
    device = BrowserDevice(host.ask)
    host.onStatus = device.hear
    library = Library(mirrored_store(folder, BrowserShelf(shelf, device.storage_is)))

    async def main(page: ft.Page) -> None:
        try:
            await start(page, library, device)
        finally:
            gc.freeze()  # modules last for good, so no tap should wait while they are searched
            gc.enable()

    ft.run(main)
