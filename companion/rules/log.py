"""A game's append-only log, and the position that it adds up to."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, cast, get_args

from companion.rules import actions as act
from companion.rules import refusals
from companion.rules.devices import HOST
from companion.rules.effects import apply, apply_all
from companion.rules.events import EnteredBy, Event, Unseated
from companion.rules.game import Game, Turns, Who
from companion.rules.options import Options
from companion.rules.referee import play
from companion.rules.rule import Rule

MAX_ENTRIES = 5000
MAX_TO_SCORE = 5500  # with the tickets and seats that scoring a full log takes
MAX_READ = 6200  # with the ending, and a drop for every ticket that could be disputed


class Entry(NamedTuple):
    number: int
    time: datetime
    author: str
    action: act.Action
    waived: tuple[Rule, ...] = ()
    turns: Turns | None = None  # as it left them, if it changed them. No correction touches this


@dataclass(frozen=True)
class Log:
    options: Options
    entries: tuple[Entry, ...] = ()

    @cached_property
    def game(self) -> Game:
        return self._with_turns(apply_all(Game(self.options), self.moves.values()))

    @cached_property
    def turn_entry(self) -> Entry | None:
        """The last entry in effect that changed the turns."""
        entries = self.in_effect if self._has_revisions else self.entries
        return next((entry for entry in reversed(entries) if entry.turns), None)

    def _with_turns(self, game: Game) -> Game:
        stored = self.turn_entry and self.turn_entry.turns
        return replace(game, turns=stored) if stored else game

    @cached_property
    def moves(self) -> dict[int, act.Move]:
        """The moves in effect, as corrected, by entry number and in order."""
        if not self._has_revisions:
            return cast(dict[int, act.Move], {e.number: e.action for e in self.entries})
        moves: dict[int, act.Move | None] = {}
        for entry in self.in_effect:
            if isinstance(entry.action, act.Correct):
                if entry.action.entry in moves:
                    moves[entry.action.entry] = entry.action.move
            elif not isinstance(entry.action, act.Undo | act.Redo):
                moves[entry.number] = entry.action
        return {number: move for number, move in moves.items() if move}

    @cached_property
    def _has_revisions(self) -> bool:
        return not {type(entry.action) for entry in self.entries}.isdisjoint(get_args(act.Revision))

    @property
    def in_effect(self) -> list[Entry]:
        """The moves and corrections that have not been undone, oldest first."""
        return self._stacks[0]

    @cached_property
    def corrections(self) -> dict[int, Entry]:
        """The last correction in effect, by the number of the entry that it corrects."""
        return {e.action.entry: e for e in self.in_effect if isinstance(e.action, act.Correct)}

    @property
    def undone(self) -> list[Entry]:
        """The entries that can be redone; the last was undone last."""
        return self._stacks[1]

    @property
    def next_player_id(self) -> int:
        """An id that no player has had, so old entries never point at a newcomer."""
        return max((join.player for join in self._joins()), default=0) + 1

    def _joins(self) -> Iterator[act.AddPlayer]:
        for entry in self.entries:
            if isinstance(entry.action, act.AddPlayer):
                yield entry.action
            elif isinstance(entry.action, act.SetPieces):
                yield from entry.action.newcomers

    def entry(self, number: int) -> Entry:
        return self.entries[number - 1]

    def event(self, action: act.Action) -> Event:
        """Gather the facts about an action of this log. Nothing secret is left out."""
        board = self.game.board
        match action:
            case act.Undo(number) | act.Redo(number):
                return Event(board, action, about=self.event(self.entry(number).action))
            case act.Correct(number, move):
                return Event(board, action, about=self.event(move or self._last_version(number)))
            case act.GiveRoute(to=player) | act.GiveStation(to=player):
                return Event(board, action, self._who(player))
        return Event(
            board, action, self._who(action.player) if isinstance(action, act.OfPlayer) else None
        )

    def entered_by(self, author: str) -> EnteredBy:
        """Identify an author by the player who sits, or last sat, at that device."""
        seat = self._last_seats.get(author)
        unseated = Unseated.STARTING_DEVICE if author == HOST else Unseated.GUEST
        return next((player.who for player in self.game.players if player.id == seat), unseated)

    @cached_property
    def _last_seats(self) -> dict[str, int]:
        sits = (entry.action for entry in self.entries if isinstance(entry.action, act.Sit))
        return {sit.device: sit.player for sit in sits}

    def _who(self, player_id: int) -> Who | None:
        """A player who has left keeps the name and the colour that they joined with."""
        for player in self.game.players:
            if player.id == player_id:
                return player.who
        joins = (join for join in self._joins() if join.player == player_id)
        return next((Who(join.color, join.name) for join in joins), None)

    def _last_version(self, number: int) -> act.Action:
        """Return what an entry said before it was removed."""
        corrections = (e.action for e in self.in_effect if isinstance(e.action, act.Correct))
        versions = [c.move for c in corrections if c.entry == number and c.move]
        return versions[-1] if versions else self.entry(number).action

    def verify(self, check: Callable[[Game], None] | None = None) -> Game:
        """Replay a log, with a check of each position. Raises `KeyError` or `ValueError`."""
        if [entry.number for entry in self.entries] != list(range(1, len(self.entries) + 1)):
            raise ValueError("the entries are not numbered 1, 2, 3...")
        if check is None:
            return self.game
        game = Game(self.options)
        for move in self.moves.values():
            check(game := apply(game, move))
        self.__dict__["game"] = game = self._with_turns(game)  # spares `game` a replay
        return game

    def record(
        self, action: act.Action, time: datetime, author: str, waived: Collection[Rule] = ()
    ) -> "Log":
        """Return the log with one more entry, or raise a `Refusal`."""
        entry = Entry(len(self.entries) + 1, time, author, action, tuple(waived))
        if isinstance(action, act.Revision):
            if not self.can_revise(action):
                raise refusals.Stale
            if isinstance(action, act.Correct) and not self._may_become(action.entry, action.move):
                raise refusals.WrongKindOfMove
            log = replace(self, entries=(*self.entries, entry))
            log._check_replay(since=self)
            return log
        game = play(self.game, action, waived)
        if self.options.play_along and (game.turns != self.game.turns or not self.entries):
            entry = entry._replace(turns=game.turns)
        log = replace(self, entries=(*self.entries, entry))
        log.__dict__["game"] = game  # spares `game` a replay
        return log

    def can_revise(self, revision: act.Revision) -> bool:
        if isinstance(revision, act.Correct):
            found = revision.entry in self.moves
        else:
            entries = self.in_effect if isinstance(revision, act.Undo) else self.undone
            found = any(entry.number == revision.entry for entry in reversed(entries))
        if not found or isinstance(action := self.entry(revision.entry).action, act.Permanent):
            return False
        if not isinstance(action, act.TurnSetting):
            return True
        if isinstance(action, act.EndGame) and self.game.revealed:
            return False  # only `Reopen` covers the tickets again, and everyone sees that
        # It would have no effect under a later entry that has the turn.
        latest = self.turn_entry.number if self.turn_entry else 0
        return revision.entry >= latest and not isinstance(revision, act.Correct)

    def _may_become(self, number: int, move: act.Move | None) -> bool:
        """A correction is as secret as its entry, so it stays on the same side of the cover."""
        pair = (self.entry(number).action, move)
        sides = {isinstance(each, act.TicketChange) for each in pair if each}
        return len(sides) == 1 and not isinstance(
            move, act.Permanent | act.TurnSetting | act.RivalTurn
        )

    def _check_replay(self, since: "Log") -> None:
        """Referee the moves again, from the first one that differs from those of `since`."""
        counted = {r for e in self.entries if isinstance(e.action, act.Revision) for r in e.waived}
        game, unchanged, as_before = Game(self.options), iter(since.moves.items()), True
        for number, move in self.moves.items():
            entry, turns = self.entry(number), game.turns
            as_before = as_before and next(unchanged, None) == (number, move)
            try:
                # The turn is stored, so what was said of it is not judged again.
                if as_before or isinstance(move, act.TurnSetting):
                    game = apply(game, move)
                else:
                    game = play(game, move, {*entry.waived, *counted})
            except refusals.Refusal as cause:
                raise refusals.BreaksEntry(number, since.event(move), cause) from None
            game = replace(game, turns=entry.turns or turns)

    @cached_property
    def _stacks(self) -> tuple[list[Entry], list[Entry]]:
        in_effect: dict[int, Entry] = {}
        undone: dict[int, Entry] = {}
        for entry in self.entries:
            match entry.action:
                case act.Undo(number):
                    undone[number] = in_effect.pop(number)
                case act.Redo(number):
                    in_effect[number] = undone.pop(number)
                case _ if isinstance(entry.action, act.Permanent):
                    in_effect[entry.number] = entry
                case _:
                    in_effect[entry.number] = entry
                    undone = {n: e for n, e in undone.items() if e.author != entry.author}
        return [in_effect[number] for number in sorted(in_effect)], list(undone.values())
