"""What differs between the served app, the phone-only build and a native one."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from companion.rules.devices import HOST
from companion.ui.shell.overlays import Alert

if TYPE_CHECKING:
    from companion.photo import pixels
    from companion.photo.tickets import reading

T = TypeVar("T")
RunNetwork = Callable[["reading.Request"], Awaitable["pixels.Array"]]


@dataclass(frozen=True)
class Announcement:
    """A line on Home about the app itself. A tap runs `action` or, with none, shows `detail`."""

    text: str
    detail: str = ""
    action: Callable[[], Awaitable[None]] | None = None
    warning: bool = False
    hint: str = ""  # a second line


@dataclass(frozen=True)
class InvitationId:
    """What an invitation opens: one game, while this is the number of its latest invitation."""

    game: str
    number: int


@dataclass(frozen=True)
class Invitation:
    link: str
    stays_local: bool


class Device:
    """A device on its own, with nothing to report. Entry points subclass it."""

    id = HOST
    languages: Sequence[str] = ()  # as the device names them, the preferred one first
    can_share = False
    site = ""  # the public address of the app, for result links
    in_browser = False  # where `picker.js` opens the camera
    can_download = True  # in an iPhone's home-screen app a download saves nothing
    keeps_games = True  # false in a browser's tab that has not promised to
    is_installed = False  # on a home screen, where it may start with none of the tab's games
    stays_awake = False  # `keep_awake` has an effect
    is_guest = False  # let in by an invitation, so it may open that game and nothing else
    invited: InvitationId | None = None
    ticket_reader_fetched: float | None = None  # from 0 to 1, while it is on its way

    def __init__(self) -> None:
        self.changed: Callable[[], None] = lambda: None  # call it when the announcements change

    def announcements(self) -> Sequence[Announcement]:
        return ()

    def installing(self) -> Announcement | None:
        """Return how to put the app on the home screen, unless it is there."""
        return None

    def opening_alert(self) -> Alert | None:
        """Return what must be said as soon as the app has started."""
        return None

    def hide_splash(self) -> None:
        """Called once, when the first screen has been drawn."""

    def keep_awake(self, awake: bool) -> None:
        """Called on every change of screen: true within a game, false elsewhere."""

    async def fetch_photo_reader(self) -> None:
        """Make numpy importable, or raise `OSError`."""

    def no_ticket_reader(self) -> str:
        """Return why tickets cannot be read from a photo now, or else nothing."""
        return ""

    async def fetch_ticket_reader(self) -> None:
        """Make `ticket_networks` usable, or raise `OSError`."""

    @asynccontextmanager
    async def ticket_networks(self) -> AsyncIterator[RunNetwork]:
        """They take their memory only within this block."""
        from companion.photo.tickets.runtime import Networks

        networks = Networks()
        yield lambda request: self.compute(partial(networks.run, request))

    async def compute(self, work: Callable[[], T]) -> T:
        """Do a piece of work without holding up taps for longer than need be."""
        return await asyncio.to_thread(work)

    async def fetch_language(self, code: str) -> bool:
        """Make a language's catalogue readable, and tell whether it is."""
        return True

    async def languages_at_hand(self) -> Sequence[str] | None:
        """Return the codes of those that work offline, or None if there is no difference."""
        return None

    def picked_photo(self, name: str, content: bytes) -> bytes | None:
        """Return what `photo.codecs.decode` takes, or None if a later photo has replaced it."""
        return content

    def drop_picked_copy(self, path: str) -> None:
        """Delete the file that a picker reported, if the picker made it."""

    async def as_jpeg(self, picture: "pixels.Array") -> bytes:
        from companion.photo.codecs import encode

        return await self.compute(lambda: encode(picture))

    def invitation(self, invited: InvitationId) -> Invitation:
        raise NotImplementedError("only a device that `can_share` invites others")
