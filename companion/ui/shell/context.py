"""What a screen is given. Anything more, such as the library, is passed to the few that need it."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ParamSpec, Protocol, TypeVar

import flet as ft

from companion.rules.game import Game, Player
from companion.ui.shell.client import TableClient
from companion.ui.shell.handlers import Handler
from companion.ui.shell.memo import Memo
from companion.ui.shell.overlays import Overlays
from companion.ui.shell.places import Place
from companion.ui.shell.screen_id import ScreenId
from companion.ui.shell.taps import Taps, Work
from companion.ui.shell.viewport import Viewport

P = ParamSpec("P")
T = TypeVar("T")


class Navigator(Protocol):
    page_state: dict[type, Any]

    @property
    def context(self) -> "Context": ...

    @property
    def place(self) -> Place: ...

    @property
    def origin(self) -> Place: ...

    async def go(self, place: Place, replacing: bool = False) -> None: ...

    async def resume(self, game_id: str) -> None: ...

    async def back(self) -> None: ...


@dataclass
class Context:
    """An open screen. It cannot be hashed, so it is no part of a handler's key."""

    place: Place
    viewport: Viewport
    overlays: Overlays
    taps: Taps
    router: Navigator
    memo: Memo = field(default_factory=Memo, init=False)
    _state: dict[type, Any] = field(default_factory=dict, init=False)

    def state(self, kind: type[T]) -> T:
        """Return the screen's own `kind()`, which lasts until it is left. Only taps change it."""
        if kind not in self._state:
            self._state[kind] = kind()
        state: T = self._state[kind]
        return state

    def page_state(self, kind: type[T]) -> T:
        """Like `state`, but it lasts as long as the page, so it is there on coming back."""
        state: T = self.router.page_state.setdefault(kind, self.state(kind))
        return state

    @property
    def is_shown(self) -> bool:
        return self.router.place == self.place

    def next_frame(self) -> None:
        self.memo.next_frame()

    async def run(self, work: Work, button: Hashable = None) -> None:
        """Queue work as a tap. It is dropped if an earlier tap has left the screen by then."""
        guard = self.taps.double_taps
        if button is None or guard.lets_through(button):
            await self.taps.run(lambda: work() if self.is_shown else None)
            if button is not None:
                guard.handled()

    def on(self, work: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> Handler:
        """Make a handler that calls `work` with these arguments."""
        return Handler(partial(work, *args, **kwargs), self.run)

    def opens(self, sheet: Callable[P, ft.Control], *args: P.args, **kwargs: P.kwargs) -> Handler:
        """Make a handler that shows the sheet which these arguments build."""
        return self.on(self.overlays.show, partial(sheet, *args, **kwargs))

    def to(self, screen: ScreenId) -> Handler:
        return self.on(self.go, screen)

    @property
    def dismiss(self) -> Handler:
        return self.on(self.overlays.dismiss)

    async def go(self, screen: ScreenId) -> None:
        """Open a screen; if it is one of a game, then of this game."""
        await self.router.go(self.place.moved_to(screen))


@dataclass
class GameContext(Context):
    """One of a game's screens, with its view of the game and its way to act."""

    client: TableClient

    @property
    def game(self) -> Game:
        return self.client.game

    @property
    def player(self) -> Player:
        return self.client.player

    def next_frame(self) -> None:
        super().next_frame()
        self.client.drawn = self.client.view.length

    async def run(self, work: Work, button: Hashable = None) -> None:
        """What the tap records is sent with the length of the log in the frame that it was on."""

        def as_seen(length: int) -> object:
            self.client.seen = length
            return work()

        await super().run(partial(as_seen, self.client.drawn), button)


@dataclass(frozen=True)
class Screen:
    build: Callable[[], ft.Control]  # called for every frame, and changes nothing
    enter: Callable[[], Awaitable[None]] | None = None  # called once, before the first frame
