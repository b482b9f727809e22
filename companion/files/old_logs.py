"""Converting a log of an earlier release, where it is read. Nothing else knows of such logs.

Those releases stored no turn, but worked it out again after every move. `_Turns` does that one
last time, so a game goes on from where it stood. Never change it to follow today's rules.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.files.action_json import decode
from companion.rules import actions as act
from companion.rules.effects import apply
from companion.rules.game import Game, Turns
from companion.rules.log import Entry, Log
from companion.rules.turns import out_of_trains, round_after


@dataclass(frozen=True)
class _CatchUp(act.Withheld):
    """It held the turns for the whole table."""

    on: bool


def decode_any(data: Mapping[str, Any], board: str, strict: bool = True) -> act.Action:
    """Like `decode`, for an action of any release. Pass its log through `upgrade`."""
    if data["type"] == "catch-up" and isinstance(data["on"], bool):
        return _CatchUp(data["on"])
    return decode(_renamed(data), board, strict)


def _renamed(data: Mapping[str, Any]) -> dict[str, Any]:
    fields = {"out_of_turn" if name == "late" else name: v for name, v in dict(data).items()}
    if fields.get("move"):
        fields["move"] = _renamed(fields["move"])
    return fields | {"type": "finish"} if fields["type"] == "reveal" else fields


def upgrade(log: Log) -> Log:
    """Return a log as this release would have written it. Its entries keep their numbers."""
    # Today the first entry of a game in Play along always has the turn.
    if log.options.play_along and log.entries and log.entries[0].turns is None:
        log = _with_turns(log)
    # Opening the results used to finish a game, even one with nothing to score.
    only_looked_at = log.game.is_final and not log.game.can_be_finished

    def converted(entry: Entry) -> Entry:
        if isinstance(entry.action, _CatchUp):
            return entry._replace(action=act.Withheld())
        finishes = only_looked_at and isinstance(entry.action, act.Finish)
        return entry._replace(action=act.Reveal()) if finishes else entry

    entries = tuple(map(converted, log.entries))
    return log if entries == log.entries else Log(log.options, entries)


def _with_turns(log: Log) -> Log:
    game, old, last = Game(log.options), _Turns(), Turns()
    stored = {1: last}
    for number, move in log.moves.items():
        old.follow(game := apply(game, move), move)
        if (now := old.as_stored(game)) != last:
            stored[number] = last = now
    return Log(log.options, tuple(e._replace(turns=stored.get(e.number)) for e in log.entries))


@dataclass
class _Turns:
    first: int | None = None
    last_mover: int | None = None
    low: tuple[int, ...] = ()  # in the order that they got there
    trigger: int | None = None
    waiting: tuple[int, ...] = ()
    catching_up: bool = False
    over: bool = False
    following: bool | None = None

    def follow(self, game: Game, move: act.Move) -> None:
        match move:
            case act.StartWith(player):
                self.first = player
            case _CatchUp(on):
                self.catching_up = on
            case act.FollowTurns(on):
                self.following = on
            case act.TurnOf(player) if not self.over:
                self.last_mover = round_after(game, player)[-2:][0]
                if self.waiting and self.trigger:
                    order = round_after(game, self.trigger)
                    self.waiting = order[order.index(player) :]
            case act.EndGame():
                self.over, self.catching_up = True, False
            case act.Reopen():
                self.over, self.trigger = False, self.trigger if self.waiting else None
            case _ if isinstance(move, act.Turn) and act.is_turn(move):
                self._take_turn(move.player)
        if isinstance(move, act.DrawCards) and self.following is None:
            self.following = True
        self._watch_trains(game)

    def _take_turn(self, player: int) -> None:
        if not (self.over or self.catching_up):
            self.last_mover = player
            if player in self.waiting:
                self.waiting = self.waiting[self.waiting.index(player) + 1 :]
                self.over = not self.waiting

    def _watch_trains(self, game: Game) -> None:
        few = out_of_trains(game)
        self.low = tuple(dict.fromkeys(p for p in (*self.low, *few) if p in few))
        if self.over:
            self.waiting = tuple(p.id for p in game.players if p.id in self.waiting)
        elif self.trigger and self.trigger in self.low:
            self.waiting = tuple(p for p in round_after(game, self.trigger) if p in self.waiting)
        elif self.low and not self.catching_up:
            self.trigger, self.waiting = self.low[0], round_after(game, self.low[0])
        else:
            self.trigger, self.waiting = None, ()

    def as_stored(self, game: Game) -> Turns:
        order = self.waiting
        if self.last_mover and any(player.id == self.last_mover for player in game.players):
            order = order or round_after(game, self.last_mover)
        return Turns(
            first=self.first,
            to_play=next(iter(order), None),
            trigger=self.trigger,
            waiting=self.waiting,
            over=self.over,
            following=bool(self.following),
        )
