"""One open page: where it is, what it has open, and how its taps are run."""

import asyncio
import contextvars
import inspect
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

import flet as ft

from companion.rules.actions import RemovePlayer, Reveal, Revision, Sit
from companion.rules.devices import HOST
from companion.table.library import Library
from companion.table.store import StoreError
from companion.table.table import News
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.memo import Memo
from companion.ui.navigation import Navigation
from companion.ui.places import HOME, Place
from companion.ui.preferences import Preferences
from companion.ui.seat import Seat
from companion.ui.transfer import Transfer

P = ParamSpec("P")
T = TypeVar("T")

Handler = Callable[[], Awaitable[None]]
Build = Callable[["App"], ft.Control]

# What Flet raises in work for a page that has gone, at times before it says that the page has.
_PAGE_GONE = ("Session closed", "An attempt to fetch destroyed session.")
_OLD_LINK = Place("old-link")

logger = logging.getLogger("companion")


@dataclass(frozen=True)
class Screen:
    build: Build
    enter: Callable[["App"], Awaitable[None]] | None = None  # runs before the first frame
    in_game: bool = False
    aside: bool = False  # a look at a game, and so not the place to come back to
    parent: str | None = None  # where Back leads once a reload has emptied the trail


@dataclass(frozen=True)
class Trouble:
    title: str
    text: str


class App:
    def __init__(
        self, page: ft.Page, library: Library, device: Device, screens: Mapping[str, Screen]
    ) -> None:
        self.device = device
        self.page = page
        self.library = library
        self.screens = screens
        self.place = HOME
        self.closed = False
        self.sheet: Build | None = None
        self.trouble: Trouble | None = None
        self.notice = ""  # what the last tap did
        self.text_scale = 1.0  # the device's setting for the size of text
        self.memo = Memo()
        self.transfer = Transfer()
        self.preferences = Preferences()
        self.redraw: Callable[[], None] = lambda: None
        self.unsaved: Handler | None = None  # typing to record before anything else happens
        # Flet finds its page in the context, and another page's tap may be what wakes this one.
        self.context = contextvars.copy_context()
        self._tasks: set[asyncio.Task[None]] = set()
        self._seat: Seat | None = None
        self._beneath: list[Build] = []
        self._navigation = Navigation(page.route, lambda to: self.aside(page.push_route(to)))
        self._state: dict[type, Any] = {}
        self._one_at_a_time = asyncio.Lock()

    @property
    def seat(self) -> Seat:
        assert self._seat, "only screens of a game have a seat"
        return self._seat

    @property
    def palette(self) -> theme.Palette:
        return theme.DARK if self.page.platform_brightness == ft.Brightness.DARK else theme.LIGHT

    @property
    def size(self) -> tuple[float, float]:
        return self.page.width or 390, self.page.height or 844

    @property
    def is_wide(self) -> bool:
        """Whether a panel fits beside the map."""
        return self.size[0] >= 640 and self.size[0] > self.size[1]

    @property
    def is_low(self) -> bool:
        """Whether this is a phone on its side."""
        return self.is_wide and self.size[1] < 500

    @property
    def has_large_text(self) -> bool:
        return self.text_scale > 1.25

    def state(self, kind: type[T]) -> T:
        """Return the screen's own passing state, which lasts until the screen is left."""
        if kind not in self._state:
            self._state[kind] = kind()
        state: T = self._state[kind]
        return state

    def on(self, work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> Handler:
        """Make an event handler for the present screen."""
        here = self.here(work)

        async def handler() -> None:
            await here(*args, **kwargs)

        return handler

    def here(self, work: Callable[P, object]) -> Callable[P, Awaitable[None]]:
        """Wrap work to `run`, unless an earlier tap has by then left the present screen."""
        place = self.place

        async def run_here(*args: P.args, **kwargs: P.kwargs) -> None:
            await self.run(lambda: work(*args, **kwargs) if self.place == place else None)

        return run_here

    async def run(self, work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        """Do a tap's work, after every earlier tap's, and draw the result."""
        async with self._one_at_a_time:
            try:
                if save := self.unsaved:
                    self.unsaved = None
                    await save()
                if inspect.isawaitable(outcome := work(*args, **kwargs)):
                    await outcome
            except StoreError as error:
                self.trouble = Trouble("That did not go through", str(error))
            except Exception:
                logger.exception("a tap failed")
                self.trouble = Trouble(
                    "Something went wrong", "Everything before is saved. Try again."
                )
            # The address goes first, or a quick Back would act on the screen before.
            self._navigation.show(self.place, sheet=bool(self.sheet or self.trouble))
            self.redraw()

    def show(self, sheet: Build) -> None:
        self.sheet, self._beneath = sheet, []

    def show_over(self, sheet: Build) -> None:
        """Show a sheet that gives way to the present one again when it is dismissed."""
        self._beneath = [*self._beneath, self.sheet] if self.sheet else []
        self.sheet = sheet

    def dismiss(self) -> None:
        if self.trouble:
            self.trouble = None
        else:
            self.sheet = self._beneath.pop() if self.sheet and self._beneath else None

    async def go(self, place: Place, replacing: bool = False) -> None:
        """Open a screen. When `replacing`, Back will pass over the present one."""
        if self.device.is_guest:
            place = self._within_invitation(place)
        screen = self.screens.get(place.screen)
        seat = self._seat if place.game == self.place.game else None
        if place.game and not seat and (table := await self.library.open(place.game)):
            seat = Seat(table, self.device.id)
        if self.device.is_guest and not (seat and seat.game.devices.shared):
            place, screen, seat = _OLD_LINK, self.screens[_OLD_LINK.screen], None
        elif screen is None or screen.in_game != bool(seat):
            self.trouble = Trouble(
                "Nothing at that link",
                "Its game or page is not here. Look for the game in History.",
            )
            place, screen, seat = HOME, self.screens[HOME.screen], None
        if seat and not screen.aside and seat.bookmark.screen != place.screen:
            await seat.mark(screen=place.screen)
        self._leave_table()
        if seat and not self.closed:
            seat.uncovered = None
            seat.table.listeners.add(self._table_changed)
        self.place, self._seat, self._state = place, seat, {}
        self.sheet, self.unsaved, self.notice, self.memo = None, None, "", Memo()
        self._navigation.arrive(place, replacing)
        self.device.keep_awake(seat is not None)
        if screen.enter:
            await screen.enter(self)

    def _within_invitation(self, place: Place) -> Place:
        game = self.device.invited.game if self.device.invited else None
        screen = self.screens.get(place.screen)
        return place if place.game == game and screen and screen.in_game else Place("map", game)

    @property
    def can_go_back(self) -> bool:
        return bool(self.sheet or self.trouble or self.place != HOME)

    async def back(self) -> None:
        """Close the sheet or, with none, return to the screen before this one."""
        if self.sheet or self.trouble:
            self.dismiss()
        elif (
            parent := self.screens[self.place.screen].parent
        ) and self._navigation.previous == HOME:
            game = self.place.game if self.screens[parent].in_game else None
            await self.go(Place(parent, game), replacing=True)
        elif self.can_go_back:
            await self.go(self._navigation.previous)

    async def go_in_game(self, screen: str) -> None:
        await self.go(Place(screen, self.place.game))

    def close(self) -> None:
        """The page has gone for good: one that reconnects starts anew. Its last taps are saved."""
        self.closed = True
        self._leave_table()

    def _leave_table(self) -> None:
        if self._seat:
            self._seat.table.listeners.discard(self._table_changed)

    async def address_changed(self, event: ft.RouteChangeEvent) -> None:
        if self._navigation.is_a_step(event.route):
            await self.run(self._follow, Place.at(event.route))

    async def _follow(self, place: Place) -> None:
        if place == self.place:
            self.dismiss()
        else:
            self.trouble = None
            await self.go(place)

    def _table_changed(self, news: News | None) -> None:
        """Called in the middle of whichever page's tap changed the table."""
        if news and self._seat and news.author != self._seat.author:
            self.notice = news.text
            if isinstance(news.action, Reveal):
                self._later(self._follow_reveal, self._seat)
        emptied = self._seat and not self._seat.game.players
        if news and emptied and isinstance(news.action, RemovePlayer | Revision):
            self.sheet = None  # it may be about a player
        if news and isinstance(news.action, Sit) and news.author == HOST:
            self.trouble = Trouble("A seat has moved", f"{news.text}.")
            self._later(lambda: None)
        self.redraw()

    async def _follow_reveal(self, seat: Seat) -> None:
        if self._seat is seat:
            await self.go_in_game("results")

    def _later(self, work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        self.aside(self.run(work, *args, **kwargs))

    def aside(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something that may wait on the user, such as a share sheet, beside the taps."""
        task = asyncio.create_task(work, context=self.context.copy())
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not (self.closed or str(error) in _PAGE_GONE):
            logger.error("work beside the taps failed", exc_info=error)
