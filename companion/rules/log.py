"""A game's append-only log, and the position that it adds up to."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, reduce

from companion.rules import actions as act
from companion.rules.effects import apply
from companion.rules.game import Game
from companion.rules.options import Options
from companion.rules.referee import play
from companion.rules.rule import Refusal, Rule

MAX_ENTRIES = 5000


@dataclass(frozen=True)
class Entry:
    number: int
    time: datetime
    author: str
    action: act.Action
    waived: tuple[Rule, ...] = ()


class BreaksEntry(Refusal):
    """A revision would make another entry illegal."""

    def __init__(self, number: int, move: act.Move, cause: Refusal) -> None:
        super().__init__(cause.rule, cause.reason, cause.way_out, cause.about, cause.waives)
        self.number = number
        self.move = move


@dataclass(frozen=True)
class Log:
    options: Options
    entries: tuple[Entry, ...] = ()

    @cached_property
    def game(self) -> Game:
        return reduce(apply, self.moves.values(), Game(self.options))

    @cached_property
    def moves(self) -> dict[int, act.Move]:
        """The moves that stand, as corrected, by entry number and in order."""
        moves: dict[int, act.Move | None] = {}
        for entry in self.standing:
            if isinstance(entry.action, act.Correct):
                if entry.action.entry in moves:
                    moves[entry.action.entry] = entry.action.move
            elif not isinstance(entry.action, act.Undo | act.Redo):
                moves[entry.number] = entry.action
        return {number: move for number, move in moves.items() if move}

    @property
    def standing(self) -> list[Entry]:
        """The moves and corrections that have not been undone, oldest first."""
        return self._stacks[0]

    @property
    def undone(self) -> list[Entry]:
        """The entries that can be redone; the last was undone last."""
        return self._stacks[1]

    @property
    def next_player_id(self) -> int:
        """An id that no player has had, so old entries never point at a newcomer."""
        added = (e.action.player for e in self.entries if isinstance(e.action, act.AddPlayer))
        return max(added, default=0) + 1

    def entry(self, number: int) -> Entry:
        return self.entries[number - 1]

    def verify(self, check: Callable[[Game], None] = lambda game: None) -> Game:
        """Replay a log, with a check of each position. Raises `KeyError` or `ValueError`."""
        if any(entry.number != n for n, entry in enumerate(self.entries, start=1)):
            raise ValueError("the entries are not numbered 1, 2, 3...")
        game = Game(self.options)
        for move in self.moves.values():
            check(game := apply(game, move))
        self.__dict__["game"] = game  # spares `game` a replay
        return game

    def record(
        self, action: act.Action, time: datetime, author: str, waived: Collection[Rule] = ()
    ) -> "Log":
        """Return the log with one more entry, or raise `Refusal`."""
        entry = Entry(len(self.entries) + 1, time, author, action, tuple(waived))
        log = replace(self, entries=(*self.entries, entry))
        if not isinstance(action, act.Revision):
            log.__dict__["game"] = play(self.game, action, waived)  # spares `game` a replay
        elif self._can_revise(action):
            log._check_replay(since=self)
        else:
            raise Refusal(Rule.RECORD, "The game has changed since then.", "Try again.")
        return log

    def _can_revise(self, revision: act.Revision) -> bool:
        if isinstance(revision, act.Correct):
            found = revision.entry in self.moves and not isinstance(revision.move, act.Lasting)
        else:
            entries = self.standing if isinstance(revision, act.Undo) else self.undone
            found = any(entry.number == revision.entry for entry in entries)
        return found and not isinstance(self.entry(revision.entry).action, act.Lasting)

    def _check_replay(self, since: "Log") -> None:
        """Referee every move from the first that the last entry changed."""
        counted = {r for e in self.entries if isinstance(e.action, act.Revision) for r in e.waived}
        game, unchanged = Game(self.options), iter(since.moves.items())
        for number, move in self.moves.items():
            if next(unchanged, None) == (number, move):
                game = apply(game, move)
                continue
            unchanged = iter(())
            try:
                game = play(game, move, {*self.entry(number).waived, *counted})
            except Refusal as cause:
                raise BreaksEntry(number, move, cause) from None

    @cached_property
    def _stacks(self) -> tuple[list[Entry], list[Entry]]:
        standing: dict[int, Entry] = {}
        undone: dict[int, Entry] = {}
        for entry in self.entries:
            match entry.action:
                case act.Undo(number):
                    undone[number] = standing.pop(number)
                case act.Redo(number):
                    standing[number] = undone.pop(number)
                case _ if isinstance(entry.action, act.Lasting):
                    standing[entry.number] = entry
                case _:
                    standing[entry.number] = entry
                    undone = {n: e for n, e in undone.items() if e.author != entry.author}
        return [standing[number] for number in sorted(standing)], list(undone.values())
