"""What Home says about the app in a browser: installing, offline use, new versions and storage."""

import asyncio
import importlib
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from companion.table.store import StoreError
from companion.ui.shell.device import Announcement, Device, RunNetwork, T
from companion.ui.shell.overlays import Alert
from companion.wording.language import ENGLISH, N_, _, translate

if TYPE_CHECKING:
    from companion.photo.pixels import Array
    from companion.photo.tickets.reading import Request

_ADD_ON_IOS = (
    N_(
        "Safari erases a site’s games after seven days of use without a visit. "
        "On the Home Screen they are kept."
    ),
    N_(
        "1. Tap Share, which may be under the ••• button.\n"
        "2. Tap “Add to Home Screen”.\n"
        "3. Open the app from there once while online."
    ),
    N_("It starts with no games, and offers to bring yours in from a backup."),
)
_ADD_ELSEWHERE = (
    N_(
        "A browser may erase a site’s games when space runs short, or after a long time unused. "
        "On the home screen they are safer, and a backup is safest."
    ),
    N_("In the browser’s menu, choose “Add to Home screen” or “Install app”."),
)
_ADDED = N_("The app now opens with no connection, also in flight mode.")
_NOT_OFFLINE = {
    "insecure": N_("Browsers keep an app for offline use only from a link that starts with https."),
    "unsupported": N_(
        "This browser is not letting the app keep a copy of itself. Leave private "
        "browsing, or allow this site to store data, then open the app again."
    ),
    "full": N_(
        "This phone’s storage is too full to keep a copy of the app. Free about 50 MB, then "
        "open the app again while online."
    ),
    "interrupted": N_("Part of the app did not arrive. Open it again while online."),
}


@dataclass(frozen=True)
class _Status:
    """Kept by companion/browser/offline/page/status.js."""

    offline: str = "checking"  # or "ready", or a key of _NOT_OFFLINE
    fetched: bool = False  # it became ready during this visit
    installed: bool = False
    persisted: bool = False  # the browser has promised not to clear its storage
    can_prompt: bool = False  # the browser has a prompt of its own for installing
    ios: bool = False
    stays_awake: bool = False
    lost_a_tap: bool = False  # the page has just reloaded to get its storage back
    update: bool = False
    online: bool = True
    reader: int | None = None  # the percent of the ticket reader that is here, once it is coming


class BrowserDevice(Device):
    in_browser = True
    keeps_games = False
    kept_languages: Callable[[], Awaitable[str]]

    def __init__(
        self,
        ask_page: Callable[[str], None],
        languages: Sequence[str],
        fetch_part: Callable[[str], Awaitable[bool]],
        photos: Any,
        networks: Any,
    ) -> None:
        super().__init__()
        self._fetch_part, self._photos, self._networks = fetch_part, photos, networks
        self.languages = languages
        self._ask_page = ask_page
        self._status = _Status()
        self._storage_error = ""

    def set_status(self, status: str) -> None:
        self._status = _Status(**json.loads(status))
        self.can_download = not (self._status.ios and self._status.installed)
        self.stays_awake = self._status.stays_awake
        self.is_installed = self._status.installed
        # Safari clears a tab after a week, whatever it has promised.
        self.keeps_games = self.is_installed or (self._status.persisted and not self._status.ios)
        percent = self._status.reader
        self.ticket_reader_fetched = None if percent in (None, 100) else (percent or 0) / 100
        self.changed()

    def set_storage_error(self, message: str) -> None:
        self._storage_error = message

    def opening_alert(self) -> Alert | None:
        text = _(
            "The browser lost touch with its storage, so the app started again. "
            "Check that your last tap counted. Everything before it is safe."
        )
        return Alert(_("The app restarted"), text) if self._status.lost_a_tap else None

    def hide_splash(self) -> None:
        self._ask_page("hideSplash")

    def keep_awake(self, awake: bool) -> None:
        self._ask_page("stayAwake" if awake else "allowSleep")

    async def fetch_photo_reader(self) -> None:
        if not await self._fetch("numpy"):
            raise FileNotFoundError("numpy.zip")

    def no_ticket_reader(self) -> str:
        if self._status.online or self._status.reader == 100:
            return ""
        return _("The ticket reader has not reached this phone yet. It comes once you are online.")

    async def fetch_ticket_reader(self) -> None:
        await self.fetch_photo_reader()
        if self._status.reader != 100:
            self._ask_page("fetchReader")
            if not await self._networks.arrive():
                raise FileNotFoundError("reader")

    @asynccontextmanager
    async def ticket_networks(self) -> AsyncIterator[RunNetwork]:
        import numpy as np

        async def run(request: "Request") -> "Array":
            values = request.values
            found = await worker.run(request.network, values.tobytes(), list(values.shape))
            return np.frombuffer(found.values.to_bytes(), np.float32).reshape(list(found.shape))

        worker = self._networks.open()
        try:
            yield run
        finally:
            worker.close()

    async def languages_at_hand(self) -> Sequence[str]:
        return [ENGLISH, *(await self.kept_languages()).split()]

    async def fetch_sql(self) -> None:
        if not await self._fetch("sql"):
            raise StoreError(translate(_NOT_OFFLINE["interrupted"]))

    async def fetch_language(self, code: str) -> bool:
        return code == ENGLISH or await self._fetch(code)

    async def _fetch(self, part: str) -> bool:
        arrived = await self._fetch_part(part)
        importlib.invalidate_caches()
        return arrived

    def picked_photo(self, name: str, content: bytes) -> bytes | None:
        return bytes(self._photos.take(name).to_bytes()) or None

    async def as_jpeg(self, picture: "Array") -> bytes:
        height, width = picture.shape[:2]
        return bytes((await self._photos.jpeg(picture.tobytes(), width, height)).to_bytes())

    async def compute(self, work: Callable[[], T]) -> T:
        await asyncio.sleep(0)  # there are no threads, so taps get their turn first
        return work()

    def announcements(self) -> Sequence[Announcement]:
        # Home has room for one, so the most pressing comes first.
        return list(self._news())[:1]

    def _news(self) -> Iterator[Announcement]:
        status = self._status
        if self._storage_error:
            yield Announcement(_("Games cannot be saved"), self._storage_error, warning=True)
        if status.update:
            yield Announcement(_("New version ready: update now"), action=self._update)
        if status.offline in _NOT_OFFLINE:
            yield Announcement(
                _("Not ready for offline use"),
                translate(_NOT_OFFLINE[status.offline]),
                warning=True,
            )
        if installing := self.installing():
            yield installing
        elif status.offline == "ready" and status.fetched:
            yield Announcement(_("Ready offline"), translate(_ADDED), hint=self._fetching())

    def installing(self) -> Announcement | None:
        status = self._status
        if status.installed:
            return None
        ready = status.offline == "ready"
        return Announcement(
            _("Ready offline. Install the app") if ready else _("Install the app"),
            "\n\n".join(map(translate, _ADD_ON_IOS if status.ios else _ADD_ELSEWHERE)),
            self._install if status.can_prompt else None,
            hint=self._fetching() or _("Games are safer on the home screen"),
        )

    def _fetching(self) -> str:
        if self.ticket_reader_fetched is None:
            return ""
        return _("Fetching the ticket reader: {percent}%", percent=self._status.reader)

    async def _install(self) -> None:
        self._ask_page("install")

    async def _update(self) -> None:
        self._ask_page("update")
