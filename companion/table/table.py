"""One open game, shared by every page that shows it."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from companion.board import Color
from companion.rules import actions, refusals
from companion.rules.devices import HOST
from companion.rules.events import EnteredBy, Event
from companion.rules.game import Game
from companion.rules.log import Log
from companion.rules.refusals import Refusal
from companion.rules.rule import Rule
from companion.table import finishing
from companion.table.attempt import TunnelAttempt
from companion.table.permissions import MAX_DISPLAYS, check_open, permit
from companion.table.presence import Presence
from companion.table.store import GameStore, Overtaken, SavedGame
from companion.table.view import EVERYONE, LogLine, View, Viewer, log_lines, replay, view_of


@dataclass(frozen=True)
class News:
    """A new entry that everyone at the table may know of."""

    event: Event
    author: str
    by: EnteredBy


class Sender(NamedTuple):
    """Where an action comes from. With the action itself, `page` is its id."""

    page: object
    seen: int  # the length of the log in the frame that was tapped


# The referee judges any other action on its merits, whatever has happened since.
_ABOUT_THE_WHOLE_GAME = actions.SetPieces | actions.SetOptions | actions.Reveal | actions.RivalTurn

_FINISH = actions.Finish()

Listener = Callable[[News | None], None]


class Table:
    def __init__(
        self, store: GameStore, saved: SavedGame, bookmarks: dict[str, dict[str, str | None]]
    ) -> None:
        self.id = saved.id
        self.kind = saved.kind
        self._started = saved.started
        self.deleted = False
        self.listeners: set[Listener] = set()
        self.presence = Presence()
        self._store = store
        self._log = saved.log
        self._bookmarks = bookmarks
        self._pages: dict[int, object] = {}  # where each entry came from
        self._views: dict[Viewer, View] = {}
        self._lock = asyncio.Lock()

    @property
    def started(self) -> datetime:
        """When the game was played, as its players have said or else as the clock did."""
        details = self._log.game.details
        return details.date if details else self._started

    def author(self, device: str) -> str:
        return self._log.game.devices.author(device)

    def view(self, viewer: Viewer = EVERYONE) -> View:
        if viewer not in self._views:
            self._views[viewer] = view_of(self._log, viewer)
        return self._views[viewer]

    def log_lines(self, before: int | None = None, most: int | None = None) -> list[LogLine]:
        """Return the last lines before an entry's number, oldest first."""
        return list(islice(log_lines(self._log, before), most))[::-1]

    def replay(self) -> list[tuple[Game, Event]]:
        return replay(self._log)

    def rival_turn(self, player: int) -> actions.RivalTurn:
        """Return the app's turn for a colour that it plays, without recording it."""
        from companion.table.rival import rival_turn  # few games need the strategy

        return rival_turn(self._log.game, self._log.game.player(player), f"{self.id} {player}")

    def would_refuse(self, action: actions.Action, viewer: Viewer = EVERYONE) -> Refusal | None:
        """Return the refusal that the action would meet, without recording anything."""
        try:
            self._judge(action, (), viewer)
        except Refusal as refusal:
            return refusal
        return None

    async def act(
        self,
        action: actions.Action,
        waived: Collection[Rule] = (),
        viewer: Viewer = EVERYONE,
        sender: Sender | None = None,
    ) -> Event:
        """Judge an action, save it, tell the listeners, and return what the viewer may know of it.

        After a `Refusal` or a `StoreError` the action has had no effect. A repeat counts once.
        """
        async with self._lock:
            is_done = isinstance(action, actions.Finish) and self._log.game.is_final
            if not (is_done or (sender and self._is_repeat(action, sender))):
                if sender and self._is_stale(action, sender):
                    raise refusals.Stale
                start = len(self._log.entries)
                await self._save(self._judge(action, waived, viewer), action)
                for entry in self._log.entries[start:]:
                    self._pages[entry.number] = sender and sender.page
            return viewer.filter(self._log).event(action)

    async def join(self, device: str, color: Color | None) -> None:
        """Seat a device at a colour or, with none, make it a display.

        A seat that exists is only asked for, and so is a new one once play has begun.
        """
        async with self._lock:
            game = self._log.game
            if game.devices.plays(self.author(device)):
                return
            self.presence.withdraw(device)
            if color is None:
                if device in game.devices.displays:
                    return
                if len(game.devices.displays) >= MAX_DISPLAYS:
                    raise refusals.TooManyDisplays(MAX_DISPLAYS)
                await self._enter(device, [actions.Watch(device)])
            elif _is_free_to_take(game, color):
                await self._enter(device, self._seating(device, color))
            else:
                if rival := self.presence.requests.get(color):
                    self.presence.refused.add(rival)
                self.presence.requests[color] = device
                self._publish()

    def _seating(self, device: str, color: Color) -> list[actions.Action]:
        game, newcomer = self._log.game, self._log.next_player_id
        if player := game.player_in(color):
            if game.strength_of(player):
                raise refusals.ColorTaken(player.who)
            return [actions.Sit(player.id, device)]
        return [actions.AddPlayer(newcomer, color), actions.Sit(newcomer, device)]

    async def give_seat_back(self, device: str) -> None:
        """It returns to the phone that had it before, or else to the starting device."""
        async with self._lock:
            if player := self._log.game.devices.seat_of(device):
                before = _earlier_holder(self._log, player)
                back = actions.Sit(player, before) if before else actions.LeaveSeat(player)
                await self._enter(device, [back])

    async def take_over(self, device: str) -> None:
        """Give the starting role to a device. The caller vouches that it has the server's key."""
        async with self._lock:
            if self.author(device) != HOST:
                self.presence.withdraw(device)
                await self._enter(HOST, [actions.TakeOver(device)])

    async def answer_request(self, color: Color, device: str, grant: bool, viewer: Viewer) -> None:
        """Grant or refuse a request for a seat."""
        async with self._lock:
            if viewer.author != HOST or self.presence.requests.get(color) != device:
                return
            self.presence.withdraw(device)
            self.presence.refused.add(device)  # unless the seat is saved
            try:
                if grant:
                    await self._enter(HOST, self._seating(device, color))
                    self.presence.refused.discard(device)
            finally:
                self._publish()

    def bookmarks(self, author: str) -> Mapping[str, str | None]:
        return self._bookmarks.get(author, {})

    async def set_bookmark(self, author: str, name: str, text: str | None, shared: bool) -> None:
        """A `shared` one is kept as the starting device's, and every page is told of it."""
        async with self._lock:
            if self._log.game.devices.admits(author):
                owner = HOST if shared else author
                await self._store.set_bookmark(self.id, owner, name, text)
                self._bookmarks.setdefault(owner, {})[name] = text
                if shared:
                    self._publish()

    def show_tunnel(self, author: str, attempt: TunnelAttempt | None) -> None:
        before = self.presence.tunnel
        self.presence.show_tunnel(author, attempt)
        if self.presence.tunnel != before:
            self._publish()

    async def refresh(self) -> None:
        """Reload, once any action in progress has been saved."""
        async with self._lock:
            await self.reload()

    async def reload(self) -> None:
        """Read the game again, after an import or another window has written to it."""
        if saved := await self._store.load(self.id):
            self._log, self._started = saved.log, saved.started
        self.deleted = saved is None
        self._publish()

    def _is_repeat(self, action: actions.Action, sender: Sender) -> bool:
        """Tell whether the page has recorded just this since the frame that it was sent from."""
        since = (e for e in reversed(self._log.entries[sender.seen :]) if e.action != _FINISH)
        own = next((e for e in since if self._pages.get(e.number) is sender.page), None)
        return own is not None and own.action == action

    def _is_stale(self, action: actions.Action, sender: Sender) -> bool:
        """Tell whether another page has changed what the action took for granted."""
        others = [
            entry
            for entry in self._log.entries[sender.seen :]
            if self._pages.get(entry.number) is not sender.page
        ]
        if isinstance(action, _ABOUT_THE_WHOLE_GAME):
            return bool(others)
        moves_the_turn = isinstance(action, actions.TurnSetting | actions.DrawCards)
        return moves_the_turn and any(entry.turns for entry in others)

    async def _enter(self, author: str, moves: Sequence[actions.Action]) -> None:
        log = self._log
        for move in moves:
            check_open(log, move)
            log = finishing.record(log, move, datetime.now(UTC), author)
        await self._save(log, moves[-1])

    async def _save(self, log: Log, action: actions.Action) -> None:
        entries = log.entries[len(self._log.entries) :]
        try:
            await self._store.append(self.id, entries, log.game)
        except Overtaken:
            await self.reload()
            raise
        before, self._log, author = self._log.game, log, entries[-1].author
        if not EVERYONE.filter(log).hides(action):
            self.presence.markers = _markers_to_move(before, log.game)
        if actions.is_turn(action) or not log.game.in_play:
            self.presence.tunnel = None
        event = EVERYONE.filter(log).event(action)
        self._publish(News(event, author, log.entered_by(author)) if event.action else None)

    def _judge(self, action: actions.Action, waived: Collection[Rule], viewer: Viewer) -> Log:
        if self.deleted:
            raise refusals.Deleted
        permit(self._log, action, viewer.author)
        try:
            return finishing.record(self._log, action, datetime.now(UTC), viewer.author, waived)
        except refusals.BreaksEntry as broken:
            if isinstance(action, actions.Revision) and action.entry == broken.number:
                raise broken.cause from None
            if not (broken.event.action and viewer.filter(self._log).hides(broken.event.action)):
                raise
        raise refusals.BreaksSecretEntry  # out here, so that it does not carry the secret along

    def _publish(self, news: News | None = None) -> None:
        self._views.clear()
        for listener in list(self.listeners):
            listener(news)


def _is_free_to_take(game: Game, color: Color) -> bool:
    begun = game.turns.to_play or any(p.routes or p.stations for p in game.players)
    return not (game.player_in(color) or begun or game.revealed)


def _earlier_holder(log: Log, player: int) -> str | None:
    """Return the device from which the starting device moved a seat, if it has no other by now."""
    kinds = actions.Sit | actions.LeaveSeat
    moves = [e for e in log.entries if isinstance(e.action, kinds) and e.action.player == player]
    if (
        len(moves) > 1
        and moves[-1].author == HOST
        and isinstance(sit := moves[-2].action, actions.Sit)
    ):
        devices = log.game.devices
        return None if devices.plays(devices.author(sit.device)) else sit.device
    return None


def _markers_to_move(before: Game, after: Game) -> tuple[int, ...]:
    points = {player.id: before.route_points(player) for player in before.players}
    return tuple(p.id for p in after.players if after.route_points(p) != points.get(p.id, 0))
