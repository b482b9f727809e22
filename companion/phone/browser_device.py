"""What Home says about the app in a browser: offline use, new versions and storage."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from companion.ui.device import Bulletin, Device

_ADD = (
    "The app now opens with no connection. To put it on your home screen:\n\n"
    "Android: in the browser’s menu, choose “Add to Home screen” or “Install app”.\n\n"
    "iPhone and iPad: tap Share, then “Add to Home Screen”. Open it from there once while online. "
    "It keeps its own games, apart from Safari’s."
)
_ADDED = "The app now opens with no connection, also in flight mode."
_MAY_BE_CLEARED = (
    "\n\nThe browser has not promised to keep your games: it may clear them when the phone runs "
    "out of space, or after a long time unused. An app on the home screen is safer."
)
_NOT_OFFLINE = {
    "insecure": "Browsers keep an app for offline use only from a link that starts with https.",
    "unsupported": "This browser is not letting the app keep a copy of itself. Leave private "
    "browsing, or allow this site to store data, then open the app again.",
    "full": "This phone’s storage is too full to keep a copy of the app. Free about 50 MB, then "
    "open the app again while online.",
    "interrupted": "Part of the app did not arrive. Open it again while online.",
}


@dataclass(frozen=True)
class _Status:
    """Kept by data/web/page/status.js."""

    offline: str = "checking"  # or "ready", or a key of _NOT_OFFLINE
    fetched: bool = False  # it became ready during this visit
    installed: bool = False
    persistent: bool = False
    update: bool = False


class BrowserDevice(Device):
    def __init__(self, ask_page: Callable[[str], None]) -> None:
        super().__init__()
        self._ask_page = ask_page
        self._status = _Status()
        self._storage_trouble = ""

    def hear(self, status: str) -> None:
        self._status = _Status(**json.loads(status))
        self.changed()

    def storage_is(self, trouble: str) -> None:
        self._storage_trouble = trouble

    def keep_awake(self, awake: bool) -> None:
        self._ask_page("stayAwake" if awake else "allowSleep")

    def bulletins(self) -> Sequence[Bulletin]:
        # Home has room for one, so the most pressing comes first.
        return list(self._news())[:1]

    def _news(self) -> Iterator[Bulletin]:
        status = self._status
        if self._storage_trouble:
            yield Bulletin("Games cannot be saved", self._storage_trouble, warning=True)
        if status.update:
            yield Bulletin("New version ready: update now", action=self._update)
        if status.offline in _NOT_OFFLINE:
            yield Bulletin("Not ready for offline use", _NOT_OFFLINE[status.offline], warning=True)
        if status.offline == "ready" and not status.installed:
            caution = "" if status.persistent else _MAY_BE_CLEARED
            yield Bulletin("Ready offline. Add to home screen", _ADD + caution)
        elif status.offline == "ready" and status.fetched:
            yield Bulletin("Ready offline", _ADDED)

    async def _update(self) -> None:
        self._ask_page("update")
