"""Bringing games into a store, a few at a time, from a file or from a copy of the database."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from uuid import NAMESPACE_OID, uuid4, uuid5

from companion.board import Color
from companion.files.action_json import to_text
from companion.files.backup import BadGame, Extras, Identity
from companion.history.merging import differences, merge_logs
from companion.history.people import Roster, name_key
from companion.history.store import DamagedGame, Store
from companion.rules.events import Event
from companion.table.store import SavedGame

BATCH = 25  # games to a transaction, during which other tables wait


@dataclass
class Progress:
    """Shared between long work and the screen that shows it."""

    done: int = 0
    total: int = 0
    cancelled: bool = False

    async def step(self) -> None:
        self.done += 1
        await asyncio.sleep(0)  # taps get their turn


@dataclass(frozen=True)
class Incoming:
    game: SavedGame
    withheld: Collection[Color] = ()


@dataclass(frozen=True)
class Conflict:
    """Two copies of one game that differ."""

    stored: SavedGame
    incoming: SavedGame
    only_stored: Sequence[Event]
    only_incoming: Sequence[Event]


class Keep(Enum):
    STORED = auto()
    INCOMING = auto()  # the stored copy goes to the bin
    BOTH = auto()


@dataclass
class Restored:
    added: int = 0  # new games, and those that were completed or taken out of the bin
    known: int = 0
    conflicts: list[Conflict] = field(default_factory=list)  # left as they were
    failed: list[BadGame | DamagedGame] = field(default_factory=list)
    missing: int = 0  # from a backup that was cut short
    lessons: Mapping[str, int] = field(default_factory=dict)


class Restorer:
    def __init__(self, store: Store, changed: Callable[[str], Awaitable[None]]) -> None:
        """`changed` is called with the id of each game that was written."""
        self._store, self._changed = store, changed

    async def restore(
        self,
        games: AsyncIterator[Incoming | BadGame | DamagedGame],
        extras: Extras,
        progress: Progress,
    ) -> Restored:
        """What was brought in before a cancel or an error stays."""
        report, before = Restored(lessons=extras.lessons), await self._store.roster()
        if newcomers := _newcomers(before, extras.people or ()):
            await self._store.save_people(newcomers)
        batch: dict[str, Incoming] = {}
        async for item in games:
            if not isinstance(item, Incoming):
                report.failed.append(item)
            else:
                if len(batch) == BATCH or item.game.id in batch:
                    await self._take(batch, report)
                    batch = {}
                batch[item.game.id] = item
            await progress.step()
            if progress.cancelled:
                break
        await self._take(batch, report)
        if extras.people is None and extras.names:
            await self._follow_names(extras.names, before)
        return report

    async def settle(self, conflict: Conflict, keep: Keep) -> None:
        stored, incoming = conflict.stored, conflict.incoming
        if keep is Keep.BOTH:
            await self._store.put_games([replace(incoming, id=_second_id(incoming))])
        elif keep is Keep.INCOMING:
            # Read again, since it may have been played on while the question stood.
            now = next(iter(await self._store.read_games([stored.id])), stored)
            old = replace(now if isinstance(now, SavedGame) else stored, id=str(uuid4()))
            await self._store.put_games([old, incoming])
            await self._store.set_deleted(old.id, True)
            await self._changed(stored.id)

    async def _take(self, batch: Mapping[str, Incoming], report: Restored) -> None:
        found = {game.id: game for game in await self._store.read_games(list(batch))}
        binned = await self._store.deleted_among(list(found)) if found else set()
        written = {}
        for game_id, item in batch.items():
            stored = found.get(game_id)
            if not isinstance(stored, SavedGame):
                written[game_id] = item.game
                continue
            if log := merge_logs(stored.log, item.game.log):
                stored = written[game_id] = replace(stored, log=log)
            if conflict := await self._conflict(stored, item):
                report.conflicts.append(conflict)
            elif game_id not in written and game_id not in binned:
                report.known += 1
        if changed := binned.union(written):
            await self._store.put_games(list(written.values()), binned)
        report.added += len(changed)
        for game_id in changed:
            await self._changed(game_id)

    async def _conflict(self, stored: SavedGame, item: Incoming) -> Conflict | None:
        if stored.log == item.game.log:
            return None
        sides = differences(stored.log.game, item.game.log.game, item.withheld)
        if not any(sides) or await self._store.read_games([_second_id(item.game)]):
            return None
        return Conflict(stored, item.game, *sides)

    async def _follow_names(self, names: Mapping[str, str], before: Roster) -> None:
        """Apply an older backup's renames and merges to the people whom it has brought in."""
        groups = defaultdict(list)
        roster = await self._store.roster()
        for identity in roster.identities.values():
            if identity.id not in before.identities and name_key(identity.name) in names:
                groups[names[name_key(identity.name)]].append(identity)
        for name, members in groups.items():
            if known := roster.named(name):
                head = roster.identities[roster.person(known[0])]
            else:
                await self._store.save_people([head := members[0]._replace(name=name)])
            ids = roster.ids_of(head.id)
            for member in members:
                if member.id != head.id and member.id not in await self._store.seated_with(ids):
                    await self._store.save_people([member._replace(merged_into=head.id)])
                    ids.add(member.id)


def _second_id(game: SavedGame) -> str:
    """Name a copy that is kept beside the stored one, so that its file is recognised next time."""
    moves = [to_text(entry.action) for entry in game.log.entries]
    return str(uuid5(NAMESPACE_OID, "".join([game.id, *moves])))


def _newcomers(roster: Roster, identities: Sequence[Identity]) -> list[Identity]:
    """Someone new who has the name of a person here is merged with them, and can be split off."""
    taken = {roster.person(identity.id) for identity in identities}
    newcomers, theirs = [], Roster(identities)
    merged_there = {theirs.person(i.id): i.id for i in identities if i.id in roster.identities}
    for identity in (i for i in identities if i.id not in roster.identities):
        namesakes = [] if identity.merged_into else roster.named(identity.name, but=taken)
        if identity.id in merged_there:
            namesakes = [merged_there[identity.id]]
        if namesakes:
            taken.add(roster.person(namesakes[0]))
        newcomers.append(identity._replace(merged_into=namesakes[0]) if namesakes else identity)
    return newcomers
