"""Which screen a page shows, and moving to another."""

from collections.abc import Awaitable, Callable
from typing import Any

from companion.table.table import Table
from companion.ui.shell.bookmarks import RECORDING, SCREEN
from companion.ui.shell.client import TableClient
from companion.ui.shell.context import Context, GameContext, Screen
from companion.ui.shell.device import Device
from companion.ui.shell.news import NewsListener
from companion.ui.shell.overlays import Alert, Overlays
from companion.ui.shell.places import HOME, IN_GAME, PARENTS, RESUMABLE, Place
from companion.ui.shell.screen_id import ScreenId
from companion.ui.shell.taps import Taps
from companion.ui.shell.trail import Trail
from companion.ui.shell.viewport import Viewport
from companion.wording.language import _


class Router:
    def __init__(
        self,
        viewport: Viewport,
        overlays: Overlays,
        taps: Taps,
        trail: Trail,
        device: Device,
        open_table: Callable[[str], Awaitable[Table | None]],
        screen_for: Callable[[Context], Screen],
    ) -> None:
        self._overlays, self._taps, self._trail, self._device = overlays, taps, trail, device
        self._open_table, self._screen_for = open_table, screen_for
        self._news: NewsListener | None = None
        self.page_state: dict[type, Any] = {}
        self.context = Context(HOME, viewport, overlays, taps, self)
        self.screen = screen_for(self.context)

    @property
    def place(self) -> Place:
        return self.context.place

    @property
    def origin(self) -> Place:
        return self._trail.origin

    @property
    def can_go_back(self) -> bool:
        return self._overlays.is_open or self.place != HOME

    async def go(self, place: Place | None, replacing: bool = False) -> None:
        """Open a screen, or say that there is none. When `replacing`, Back skips this one."""
        if self._device.is_guest:
            place = self._within_invitation(place)
        client = await self._client_for(place.game) if place and place.game else None
        if self._device.is_guest and not (client and client.game.devices.shared):
            place, client = Place(ScreenId.OLD_LINK), None
        elif place is None or (place.screen in IN_GAME) != bool(client):
            text = _("Its game or page is not here. Look for the game in History.")
            self._overlays.alert = Alert(_("Nothing at that link"), text)
            place, client = HOME, None
        resumable = client and place.screen in RESUMABLE and not client.game.is_final
        if client and client.own_seat and client.recording.player:
            await RECORDING.change(client, player=None)  # a phone goes back to its own player
        if client and resumable:
            await SCREEN.save(client, place.screen)
        self._arrive(place, client)
        self._trail.arrive(place, replacing)
        self._device.keep_awake(client is not None)
        if self.screen.enter:
            await self.screen.enter()

    async def resume(self, game_id: str) -> None:
        """Go to where this device left a game or, if it is finished, to its result."""
        screen = ScreenId.MAP
        if client := await self._client_for(game_id):
            first = ScreenId.MAP if client.game.players else ScreenId.PLAYERS
            screen = ScreenId.RESULTS if client.game.is_final else SCREEN.of(client) or first
        await self.go(Place(screen, game_id))

    async def back(self) -> None:
        """Close the sheet or, with none, return to the screen before this one."""
        if self._overlays.is_open:
            self._overlays.dismiss()
        elif self.place.screen in PARENTS and self._trail.previous == HOME:
            await self.go(self.place.moved_to(PARENTS[self.place.screen]), replacing=True)
        elif self.can_go_back:
            await self.go(self._trail.previous)

    async def address_changed(self, address: str) -> None:
        if self._trail.is_users_move(address):
            await self._taps.run(lambda: self._follow(Place.at(address)))

    def cover_tickets(self) -> None:
        """Call it when the app leaves the screen: someone else may be holding it next."""
        if isinstance(self.context, GameContext):
            self.context.client.cover_tickets(unless_own_phone=False)
            self._taps.redraw()

    def show_address(self) -> None:
        self._trail.show(self.place, sheet=self._overlays.is_open)

    def close(self) -> None:
        """Call it when the page has gone for good. Taps that are queued are still saved."""
        self._taps.closed = True
        self._leave()

    async def _follow(self, place: Place | None) -> None:
        if place == self.place:
            self._overlays.dismiss()
        else:
            self._overlays.alert = None
            await self.go(place)

    def _within_invitation(self, place: Place | None) -> Place:
        game = self._device.invited.game if self._device.invited else None
        allowed = place and place.game == game and place.screen in IN_GAME
        return place if place and allowed else Place(ScreenId.MAP, game)

    async def _client_for(self, game_id: str) -> TableClient | None:
        if isinstance(self.context, GameContext) and self.place.game == game_id:
            return self.context.client
        table = await self._open_table(game_id)
        return TableClient(table, self._device) if table else None

    def _arrive(self, place: Place, client: TableClient | None) -> None:
        parts = place, self.context.viewport, self._overlays, self._taps, self
        context = GameContext(*parts, client) if client else Context(*parts)
        screen = self._screen_for(context)
        self._leave()
        self.context, self.screen = context, screen
        self._overlays.close_sheets()
        self._overlays.notify()
        self._taps.unsaved = None
        if isinstance(context, GameContext):
            context.client.cover_tickets(unless_own_phone=place.screen is ScreenId.TICKETS)
            self._news = None if self._taps.closed else NewsListener(context)

    def _leave(self) -> None:
        if self._news:
            self._news.stop()
            self._news = None
        if isinstance(self.context, GameContext):
            self.context.client.show_tunnel(None)
