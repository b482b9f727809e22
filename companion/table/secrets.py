"""The one filter that keeps secret tickets back, from screens and from files."""

from collections.abc import Iterable
from dataclasses import replace

from companion.rules import actions as act
from companion.rules.events import Event
from companion.rules.game import Game, Player
from companion.rules.log import Entry, Log


class SecretFilter:
    """A log as one author may see it.

    While the game keeps secrets, a player's tickets pass only if they are `asked_for` and the
    author holds that player's seat.
    """

    def __init__(self, log: Log, author: str, asked_for: Iterable[int] = ()) -> None:
        self._log = log
        devices = log.game.devices
        rivals = {player.id for player in log.game.players if log.game.strength_of(player)}
        self._shown = {p for p in asked_for if devices.seat_holder(p) == author} - rivals

    def owner(self, action: act.Action) -> int | None:
        """Return the player whose secret the action is, or None if anyone may know of it."""
        if isinstance(action, act.Revision):
            return self.owner(self._log.entry(action.entry).action)
        if isinstance(action, act.TicketChange) and self._log.game.keeps_secrets:
            return action.player
        return None

    def hides(self, action: act.Action) -> bool:
        return self.owner(action) not in (None, *self._shown)

    def hides_tickets_of(self, player: Player) -> bool:
        return self._log.game.keeps_secrets and player.id not in self._shown

    def game(self) -> Game:
        game = self._log.game
        if not game.keeps_secrets:
            return game
        players = (p.without_secrets() if self.hides_tickets_of(p) else p for p in game.players)
        return replace(game, players=tuple(players))

    def event(self, action: act.Action) -> Event:
        return Event(self._log.game.board, None) if self.hides(action) else self._log.event(action)

    def log(self) -> Log:
        """Return the log for a file: secrets and devices' ids become `Withheld` entries."""
        if not (self._log.game.keeps_secrets or self._log.game.devices.shared):
            return self._log
        return Log(self._log.options, tuple(map(self._entry, self._log.entries)))

    def _entry(self, entry: Entry) -> Entry:
        # An undo says nothing by itself, and later entries may count on it.
        secret = self.hides(entry.action) and not isinstance(entry.action, act.Undo | act.Redo)
        if secret or isinstance(entry.action, act.Sharing):
            return entry._replace(action=act.Withheld(), waived=())
        return entry
