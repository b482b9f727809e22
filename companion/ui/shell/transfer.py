"""Handing files to the device, and taking them from it."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import flet as ft

from companion.ui.shell.device import Device


class File(NamedTuple):
    name: str
    content: bytes
    media_type: str


class CannotSave(Exception):
    """The device can neither download a file nor share it."""


class Transfer:
    """Holds on to Flet's services, which are dropped once nothing refers to them."""

    def __init__(self, device: Device) -> None:
        self._device, self._in_browser = device, device.in_browser
        self._take: Callable[[str, bytes], Awaitable[None]] | None = None
        self.can_download = device.can_download
        self._picker: ft.FilePicker | None = None
        self._sharer: ft.Share | None = None

    @property
    def picker(self) -> ft.FilePicker:
        self._picker = self._picker or ft.FilePicker()
        return self._picker

    def on_picked(self, take: Callable[[str, bytes], Awaitable[None]]) -> None:
        """`take` gets the file's name and content."""

        async def picked(event: ft.FilePickerResultEvent) -> None:
            await self._hand_over(event.files or ())

        self._take, self.picker.on_result = take, picked
        self.picker.update()

    async def take_kept(self, kind: str) -> None:
        """Ask `picker.js` for a `photo` or a `backup` that was picked before the page reloaded."""
        if not self._in_browser:
            return
        files = []
        with suppress(RuntimeError):  # Safari's answer when nothing is kept
            files = await self.picker.pick_files(
                file_type=ft.FilePickerFileType.CUSTOM,
                allowed_extensions=[f"ttr-kept-{kind}"],
                with_data=True,
                cancel_upload_on_window_blur=False,
            )
        await self._hand_over(files or ())

    async def _hand_over(self, files: Sequence[ft.FilePickerFile]) -> None:
        for file in files:
            if file.path:
                self._device.drop_picked_copy(file.path)
            if self._take:
                await self._take(file.name, bytes(file.bytes or b""))

    def picking(self, source: str) -> "ft.PickFiles":
        """Return a button's action, for a source that `picker.js` knows.

        The browser then opens the picker itself, within the tap; Safari allows it no later.
        """
        native = ft.FilePickerFileType.ANY if source == "backup" else ft.FilePickerFileType.IMAGE
        return ft.PickFiles(
            self.picker,
            file_type=ft.FilePickerFileType.CUSTOM if self._in_browser else native,
            allowed_extensions=[f"ttr-{source}"] if self._in_browser else None,
            with_data=True,
            # Without it an iPhone hands over HEIC, which Pillow cannot open.
            compression_quality=0 if self._in_browser or source == "backup" else 92,
            cancel_upload_on_window_blur=False,
        )

    async def download(self, file: File) -> bool:
        """Return False if a native dialog was cancelled. A browser does not say."""
        path = await self.picker.save_file(file_name=file.name, src_bytes=file.content)
        return bool(path) or self._in_browser

    async def share(self, files: Sequence[File]) -> bool:
        """Use the share sheet where there is one, else downloads. Return False after a cancel."""
        self._sharer = self._sharer or ft.Share()
        shared = [
            ft.ShareFile.from_bytes(f.content, mime_type=f.media_type, name=f.name) for f in files
        ]
        try:
            result = await self._sharer.share_files(shared, download_fallback_enabled=False)
        except RuntimeError:
            if not self.can_download:
                raise CannotSave from None
            return all([await self.download(file) for file in files])
        return result.status is not ft.ShareResultStatus.DISMISSED
