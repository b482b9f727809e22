"""The rules for bringing two devices' records together. They give the same end in either order.

Games
1. A game that is not here comes in.
2. A copy that is older than the one here changes nothing.
3. A copy that goes further completes the one here, unless it would change a finished game.
4. Any other difference is a question, and so is a game that one side has deleted.
5. An answer is remembered, and can be undone. A copy that is replaced goes to the Bin.

People
6. Of two names for one person, and of two merges or splits, the later one holds.
7. A newcomer is merged with whoever has their name here, or their seat in the same game.
8. Two who turn out to have sat in one game are not one person, so that merge is undone.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import Enum, auto
from uuid import NAMESPACE_OID, uuid5

from companion.board import Color
from companion.files.action_json import to_text
from companion.files.backup import LONG_AGO, Identity
from companion.history.comparing import differences, is_older, merge_logs
from companion.history.people import Roster, carried_over
from companion.history.summary import Seat
from companion.rules.events import Event
from companion.table.store import SavedGame


@dataclass(frozen=True)
class Incoming:
    game: SavedGame
    withheld: Collection[Color] = ()
    dated: bool = True  # the file says when it was played


@dataclass(frozen=True)
class Conflict:
    """Two copies of one game that differ."""

    stored: SavedGame
    incoming: SavedGame
    only_stored: list[Event]
    only_incoming: list[Event]

    @property
    def mark(self) -> str:
        return second_id(self.incoming)


@dataclass(frozen=True)
class Deletion:
    """A game that one side has deleted: this one, if there is an `incoming` copy."""

    stored: SavedGame
    time: datetime
    incoming: Incoming | None = None

    @property
    def mark(self) -> str:
        return self.time.isoformat()


Question = Conflict | Deletion


class Keep(Enum):
    STORED = auto()
    INCOMING = auto()
    BOTH = auto()  # only of a conflict


def merge_game(stored: SavedGame, item: Incoming) -> SavedGame | Conflict:
    """Return the game as it should now be stored, or the question to ask."""
    incoming = item.game
    merged = merge_logs(stored.log, incoming.log)
    log = merged or (stored.log if is_older(incoming.log, stored.log) else incoming.log)
    # A date that was corrected in the app is an entry. One that was corrected in the file is not.
    redated = item.dated and not log.game.details
    started = log.game.details.date if log.game.details else stored.started
    theirs = replace(stored, log=log, started=incoming.started if redated else started)
    theirs = replace(theirs, people=_people(theirs, stored, incoming))
    sides = differences(stored, theirs, item.withheld)
    if not any(sides):
        return theirs if merged else replace(stored, people=_people(stored, stored, incoming))
    if merged and not stored.log.game.is_final:
        return theirs
    return Conflict(stored, theirs, *sides)


def _seats(game: SavedGame) -> list[Seat]:
    people = (*game.people, *[None] * len(game.log.game.players))
    pairs = zip(game.log.game.players, people, strict=False)
    return [Seat(p.given_name, p.color, person=person or "") for p, person in pairs]


def _seat_people(game: SavedGame, *copies: SavedGame) -> Iterator[tuple[str | None, ...]]:
    """Yield, for each seat of the game, the person whom each copy has under that name."""
    return zip(*(carried_over(_seats(game), _seats(copy)) for copy in copies), strict=True)


def _people(game: SavedGame, *copies: SavedGame) -> tuple[str | None, ...]:
    return tuple(min(filter(None, ids), default=None) for ids in _seat_people(game, *copies))


def same_seats(stored: SavedGame, incoming: SavedGame) -> list[tuple[str, str]]:
    """Return the pairs of identities that the two copies give to one seat."""
    return [(a, b) for a, b in _seat_people(stored, stored, incoming) if a and b and a != b]


def second_id(game: SavedGame) -> str:
    """Name a copy by its content, so that it is the same on every device."""
    moves = [to_text(entry.action) for entry in game.log.entries]
    return str(uuid5(NAMESPACE_OID, "".join([game.id, game.started.isoformat(), *moves])))


def side_by_side(conflict: Conflict) -> tuple[SavedGame, SavedGame]:
    """Return both copies: the one that keeps the id, and the other under its second."""
    first, other = conflict.stored, conflict.incoming
    # One that goes further must keep the id, since by rule 2 its device will never give it up.
    goes_further = is_older(first.log, other.log) and first.log.entries != other.log.entries
    if (goes_further or second_id(other) < second_id(first)) and not first.log.game.devices.shared:
        first, other = other, first
    return first, replace(other, id=second_id(other))


def merge_people(here: Roster, theirs: Iterable[Identity]) -> Roster:
    """Rule 6, and rule 7 for names."""
    file = Roster(theirs)
    merged = dict(here.identities)
    for other in file.identities.values():
        mine = merged.get(other.id, other)
        name = max(mine, other, key=lambda each: (each.named_at, each.name))
        merge = max(mine, other, key=lambda each: (each.merged_at, each.merged_into or ""))
        merged[other.id] = name._replace(merged_into=merge.merged_into, merged_at=merge.merged_at)
    roster = _without_circles(Roster(merged.values()))
    for newcomer in sorted(file.identities.keys() - here.identities.keys()):
        known_there = set(map(roster.person, file.identities))
        is_new = here.identities.keys().isdisjoint(roster.ids_of(newcomer))
        if roster.person(newcomer) == newcomer and is_new:
            for namesake in roster.named(roster.name(newcomer), but=known_there)[:1]:
                link(roster, newcomer, namesake)
    return roster


def link(roster: Roster, one: str, other: str) -> None:
    """Merge two people. The one who was renamed last keeps their name."""
    people = {roster.identities[roster.person(each)] for each in (one, other)}
    *merged, head = sorted(people, key=lambda person: (person.named_at, person.id))
    for person in merged:
        _set_merge(roster, person, head.id)


def part(roster: Roster, one: str, other: str) -> Identity:
    """Undo the latest merge that joins two identities, and return who is split off."""
    between = set(roster.chain(one)) ^ set(roster.chain(other))
    latest = max((roster.identities[each] for each in between), key=lambda i: (i.merged_at, i.id))
    _set_merge(roster, latest, None)
    return latest


def _without_circles(roster: Roster) -> Roster:
    """Two devices may have merged the same people in opposite directions."""
    for identity in list(roster.identities):
        head = roster.identities[roster.person(identity)]
        if head.merged_into in roster.identities:
            _set_merge(roster, head, None)
    return roster


def _set_merge(roster: Roster, person: Identity, into: str | None) -> None:
    """What the app decides is only just later than what it replaces, so any player overrules it."""
    time = max(person.merged_at, LONG_AGO) + timedelta(microseconds=1)
    roster.identities[person.id] = person._replace(merged_into=into, merged_at=time)
