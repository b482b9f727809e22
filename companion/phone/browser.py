"""Starting the app inside a browser. companion/browser/offline/page/worker.js calls `run`."""

import gc
from pathlib import Path
from typing import Any

import flet as ft

from companion.board import featured_board
from companion.history.library import Library
from companion.phone.browser_device import BrowserDevice
from companion.phone.indexed_db import IndexedDb
from companion.storage.mirrored import MirroredStore
from companion.ui.root import start


def run(host: Any, blocks: Any) -> None:
    """`host` and `blocks` are JavaScript objects: the ways to the page and to IndexedDB."""
    folder = Path("/games")
    folder.mkdir()
    device = BrowserDevice(
        host.ask, list(host.languages), host.fetchPart, host.photos, host.networks
    )
    device.site, device.kept_languages = host.site, host.keptLanguages
    host.onStatus = device.set_status
    indexed_db = IndexedDb(blocks, device.set_storage_error)
    library = Library(MirroredStore(folder, indexed_db, device.fetch_sql))

    async def main(page: ft.Page) -> None:
        try:
            await start(page, library, device, featured_board())
        finally:
            gc.freeze()  # modules last for good, so no tap should wait while they are searched
            gc.enable()

    ft.run(main)
