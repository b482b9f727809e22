"""A game's append-only log, and the position that it adds up to."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, reduce

from companion.rules import actions as act
from companion.rules.effects import apply
from companion.rules.game import Game, Options
from companion.rules.referee import play
from companion.rules.rule import Refusal, Rule


@dataclass(frozen=True)
class Entry:
    number: int
    time: datetime
    author: str
    action: act.Action
    waived: tuple[Rule, ...] = ()


@dataclass(frozen=True)
class Log:
    options: Options
    entries: tuple[Entry, ...] = ()

    @cached_property
    def game(self) -> Game:
        return reduce(apply, self.moves.values(), Game(self.options))

    @cached_property
    def moves(self) -> dict[int, act.Move]:
        """The moves that stand, by entry number, in order."""
        standing, _ = self._stacks
        return {e.number: e.action for e in standing if not isinstance(e.action, act.Revision)}

    @property
    def undoable(self) -> Entry | None:
        standing, _ = self._stacks
        return next((e for e in reversed(standing) if not isinstance(e.action, act.Reveal)), None)

    @property
    def redoable(self) -> Entry | None:
        _, undone = self._stacks
        return undone[-1] if undone else None

    @property
    def next_player_id(self) -> int:
        """An id that no player has had, so old entries never point at a newcomer."""
        added = (e.action.player for e in self.entries if isinstance(e.action, act.AddPlayer))
        return max(added, default=0) + 1

    def entry(self, number: int) -> Entry:
        return self.entries[number - 1]

    def verify(self) -> Game:
        """Replay a log that came from outside; `KeyError` or `ValueError` if it is broken."""
        if any(entry.number != n for n, entry in enumerate(self.entries, start=1)):
            raise ValueError("the entries are not numbered 1, 2, 3...")
        return self.game

    def record(
        self, action: act.Action, time: datetime, author: str, waived: Collection[Rule] = ()
    ) -> "Log":
        """Return the log with one more entry, or raise `Refusal`."""
        if isinstance(action, act.Undo | act.Redo):
            target = self.undoable if isinstance(action, act.Undo) else self.redoable
            if target is None or target.number != action.entry:
                raise Refusal(Rule.RECORD, "The game has changed since then.", "Try again.")
        else:
            play(self.game, action, waived)
        entry = Entry(len(self.entries) + 1, time, author, action, tuple(waived))
        return replace(self, entries=(*self.entries, entry))

    @cached_property
    def _stacks(self) -> tuple[list[Entry], list[Entry]]:
        """The entries that stand, and those that can be redone."""
        standing: dict[int, Entry] = {}
        undone: dict[int, Entry] = {}
        for entry in self.entries:
            match entry.action:
                case act.Undo(number):
                    undone[number] = standing.pop(number)
                case act.Redo(number):
                    standing[number] = undone.pop(number)
                case act.Reveal():
                    standing[entry.number] = entry
                case _:
                    standing[entry.number] = entry
                    undone.clear()
        return [standing[number] for number in sorted(standing)], list(undone.values())
