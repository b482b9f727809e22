"""One page's connection to a table: its view of the game, and its way to act."""

from collections.abc import Callable, Collection
from datetime import datetime
from functools import partial

from companion.board import Color
from companion.rules import actions
from companion.rules.devices import HOST
from companion.rules.events import Event
from companion.rules.game import Game, Player
from companion.rules.refusals import Refusal
from companion.rules.rule import Rule
from companion.rules.turns import to_play
from companion.table.attempt import TunnelAttempt
from companion.table.presence import Presence
from companion.table.store import GameKind
from companion.table.table import Listener, Sender, Table
from companion.table.view import LogLine, View, Viewer
from companion.ui.shell.bookmarks import RECORDING, Recording
from companion.ui.shell.device import Device


class TableClient:
    def __init__(self, table: Table, device: Device) -> None:
        self.device = device
        self.game_id, self.kind = table.id, table.kind
        self.is_example = table.kind is GameKind.EXAMPLE
        self.is_for_advice = table.kind is GameKind.ADVICE
        self.is_received = table.kind is GameKind.RECEIVED
        self._table = table
        self._uncovered: int | None = None
        self._uncover_own_phone = False
        # A copy, so that two windows of one browser do not steer each other.
        self._bookmarks = dict(table.bookmarks(self.author))
        self._page = object()
        # How long the log was in the last frame, and in the frame of the tap now being handled.
        self.drawn = self.seen = self.view.length

    # Who is looking

    @property
    def author(self) -> str:
        return self._table.author(self.device.id)

    @property
    def is_host(self) -> bool:
        return self.author == HOST

    @property
    def is_display(self) -> bool:
        return self.author in self.game.devices.displays

    @property
    def own_players(self) -> list[Player]:
        """The players who sit at this device."""
        game = self.game
        return [p for p in game.people if game.devices.seat_holder(p.id) == self.author]

    @property
    def own_seat(self) -> int | None:
        """The player whose own phone this is."""
        return self.game.devices.seat_of(self.author)

    @property
    def uncovered(self) -> int | None:
        """The player whose secret tickets this page shows."""
        if self.is_for_advice:  # only one player uses it
            return self.recording.player
        if self._uncovered is None and self._uncover_own_phone:
            game = self._table.view().game
            own = [player for player, device in game.devices.seats if device == self.author]
            if self.is_host:  # it goes round the table, unless all the others are the app
                is_solo = game.options.rivals and not game.devices.shared
                own = [player.id for player in game.people if is_solo]
            return own[0] if len(own) == 1 and game.keeps_secrets else None
        return self._uncovered

    def uncover_tickets(self, player: int) -> None:
        self._uncovered = player

    def cover_tickets(self, unless_own_phone: bool) -> None:
        """Hide secret tickets. A phone that only one player sits at can be let off the cover."""
        self._uncovered, self._uncover_own_phone = None, unless_own_phone

    @property
    def _viewer(self) -> Viewer:
        return Viewer(self.author, self.uncovered)

    # What they see

    @property
    def view(self) -> View:
        return self._table.view(self._viewer)

    @property
    def game(self) -> Game:
        return self.view.game

    @property
    def started(self) -> datetime:
        return self._table.started

    @property
    def presence(self) -> Presence:
        return self._table.presence

    def log_lines(self, before: int | None = None, most: int | None = None) -> list[LogLine]:
        return self._table.log_lines(before, most)

    def replay(self) -> list[tuple[Game, Event]]:
        return self._table.replay()

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Return the function that stops it."""
        self._table.listeners.add(listener)
        return lambda: self._table.listeners.discard(listener)

    @property
    def can_change_board(self) -> bool:
        """Whether the game has only players so far, and is on this device alone."""
        game = self.game
        placed = any(p.routes or p.stations for p in game.players) or self.view.with_tickets
        return not (placed or game.devices.shared or (game.pad and game.pad.figures))

    @property
    def recording(self) -> Recording:
        return RECORDING.of(self)

    @property
    def catching_up(self) -> bool:
        return self.game.in_play and self.recording.catching_up

    @property
    def mover(self) -> Player | None:
        """The player for whom a tap records a piece. In play there may be no telling."""
        game, own = self.game, self.own_players
        chosen = self.uncovered or self.recording.player
        if player := next((player for player in game.players if player.id == chosen), None):
            return player
        if not game.in_play or (game.devices.shared and len(own) == 1):
            return (own or game.players)[0]
        return to_play(game) if game.turns.following and to_play(game) in game.people else None

    @property
    def player(self) -> Player:
        """The player whose pieces are being entered or shown."""
        return self.mover or self.game.players[0]

    # What they do

    def would_refuse(self, action: actions.Action) -> Refusal | None:
        return self._table.would_refuse(action, self._viewer)

    async def act(self, action: actions.Action, waived: Collection[Rule] = ()) -> Event:
        sender = Sender(self._page, self.seen)
        event = await self._table.act(action, waived, self._viewer, sender)
        if self.game.in_play and not (self.catching_up or self.is_for_advice):
            await RECORDING.save(self, Recording())  # in play, a choice lasts for one piece
        return event

    async def rival_turn(self, player: int) -> actions.RivalTurn:
        """It holds the rival's secrets, so it is only for passing to `act`."""
        return await self.device.compute(partial(self._table.rival_turn, player))

    async def join(self, color: Color | None) -> None:
        await self._table.join(self.device.id, color)

    async def give_seat_back(self) -> None:
        await self._table.give_seat_back(self.device.id)

    async def take_over(self) -> None:
        await self._table.take_over(self.device.id)

    async def answer_request(self, color: Color, device: str, grant: bool) -> None:
        await self._table.answer_request(color, device, grant, self._viewer)

    def show_tunnel(self, attempt: TunnelAttempt | None) -> None:
        self._table.show_tunnel(self.author, attempt)

    # Screens use these two through a `Bookmark`.

    def bookmark(self, name: str, shared: bool) -> str | None:
        return (self._table.bookmarks(HOST) if shared else self._bookmarks).get(name)

    async def set_bookmark(self, name: str, shared: bool, text: str | None) -> None:
        await self._table.set_bookmark(self.author, name, text, shared)
        self._bookmarks[name] = text
