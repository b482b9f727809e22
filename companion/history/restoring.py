"""Bringing games into a store, a few at a time, from a file or from a copy of the database."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from uuid import uuid4

from companion.files.backup import LONG_AGO, BadGame, Extras
from companion.history import merging
from companion.history.merging import Conflict, Deletion, Incoming, Keep, Question
from companion.history.people import Roster, name_key
from companion.history.store import DamagedGame, Store
from companion.rules.devices import HOST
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


class Source(Enum):
    GAME_FILE = auto()
    BACKUP = auto()
    COPY = auto()  # of the database. What is in the Bin stays there


@dataclass
class Restored:
    added: int = 0  # new games, and those that were completed
    known: int = 0
    in_bin: int = 0
    questions: list[Question] = field(default_factory=list)  # those games were left as they were
    renamed: list[tuple[str, str]] = field(default_factory=list)  # also by a merge or a split
    failed: list[BadGame | DamagedGame] = field(default_factory=list)
    missing: int = 0  # from a backup that was cut short
    lessons: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Answer:
    """A settled question, with what it takes to undo that."""

    question: Question
    before: SavedGame
    extra: str | None = None  # the id of a second copy that it made
    follow_up: Conflict | None = None


class Restorer:
    """It applies the rules of `merging`."""

    def __init__(self, store: Store, changed: Callable[[str], Awaitable[None]]) -> None:
        """`changed` is called with the id of each game that was written."""
        self._store, self._changed = store, changed

    async def restore(
        self,
        games: AsyncIterator[Incoming | BadGame | DamagedGame],
        extras: Extras,
        source: Source,
        progress: Progress,
    ) -> Restored:
        """What was brought in before a cancel or an error stays."""
        report, before = Restored(lessons=extras.lessons), await self._store.roster()
        await self._save(merging.merge_people(before, extras.people or ()))
        batch: dict[str, Incoming] = {}
        async for item in games:
            if not isinstance(item, Incoming):
                report.failed.append(item)
            else:
                if len(batch) == BATCH or item.game.id in batch:
                    await self._take(batch, source, before, report)
                    batch = {}
                batch[item.game.id] = item
            await progress.step()
            if progress.cancelled:
                break
        await self._take(batch, source, before, report)
        await self._ask_about_deletions(extras, report)
        report.questions = [q for q in report.questions if not await self._is_settled(q, report)]
        if extras.people is None and extras.names:
            await self._follow_names(extras.names, before)
        await self.part_those_who_met()
        after = await self._store.roster()
        names = ((before.name(each), after.name(each)) for each in before.identities)
        report.renamed = sorted(
            {(old, new) for old, new in names if name_key(old) != name_key(new)}
        )
        return report

    async def settle(self, question: Question, keep: Keep) -> Answer:
        # Read again, since it may have been played on while the question stood.
        found = await self._store.read_games([question.stored.id])
        now = next((game for game in found if isinstance(game, SavedGame)), question.stored)
        answer = Answer(question, now)
        if keep is Keep.STORED:
            await self._decline(now.id, question.mark)
        elif isinstance(question, Deletion):
            answer = replace(answer, follow_up=await self._follow_deletion(question, now))
        elif keep is Keep.BOTH:
            first, second = merging.side_by_side(replace(question, stored=now))
            await self._put([first, second])
            answer = replace(answer, extra=second.id)
        else:
            await self._put([old := replace(now, id=str(uuid4())), question.incoming])
            await self._store.set_deleted(old.id, True)
            await self._decline(now.id, merging.second_id(now))
            answer = replace(answer, extra=old.id)
        if keep is not Keep.STORED:
            await self._decline(now.id, question.mark, declined=False)
        await self.part_those_who_met()
        return answer

    async def undo(self, answer: Answer) -> None:
        await self._put([answer.before])
        for mark in (answer.question.mark, merging.second_id(answer.before)):
            await self._decline(answer.before.id, mark, declined=False)
        if answer.extra:
            await self._store.erase(answer.extra)

    async def part_those_who_met(self) -> list[str]:
        """Return the names of those who were split off."""
        roster, parted = await self._store.roster(), []
        merged = {i.id for i in roster.identities.values() if i.merged_into}
        for one, other in sorted(await self._store.meetings(merged)):
            if roster.person(one) == roster.person(other):
                parted.append(merging.part(roster, one, other).name)
        await self._save(roster)
        return parted

    async def _take(
        self, batch: Mapping[str, Incoming], source: Source, before: Roster, report: Restored
    ) -> None:
        found = {game.id: game for game in await self._store.read_games(list(batch))}
        written, pairs = [], []
        for game_id, item in batch.items():
            stored = found.get(game_id)
            if not isinstance(stored, SavedGame):
                written.append(replace(item.game, in_backup=source is Source.BACKUP))
                report.added += not item.game.deleted
                report.in_bin += bool(item.game.deleted)
            elif stored.deleted and source is Source.COPY:
                report.in_bin += 1
            elif stored.deleted:
                report.questions.append(Deletion(stored, stored.deleted, item))
            else:
                pairs += merging.same_seats(stored, item.game)
                if isinstance(merged := merging.merge_game(stored, item), Conflict):
                    report.questions.append(merged)
                    continue
                written += [merged] if merged != stored else []
                report.added += merged.log != stored.log
                report.known += merged.log == stored.log
        if pairs:
            roster = await self._store.roster()
            for mine, theirs in pairs:
                if theirs in roster.identities and theirs not in before.identities:
                    merging.link(roster, mine, theirs)
            await self._save(roster)
        await self._put(written)

    async def _ask_about_deletions(self, extras: Extras, report: Restored) -> None:
        ids = list(extras.deleted)
        for start in range(0, len(ids), BATCH):
            for game in await self._store.read_games(ids[start : start + BATCH]):
                if isinstance(game, SavedGame) and not game.deleted:
                    report.questions.append(Deletion(game, extras.deleted[game.id]))

    async def _is_settled(self, question: Question, report: Restored) -> bool:
        """Tell whether it has been answered before, here or by keeping both copies there."""
        remembered = (await self._store.bookmarks(question.stored.id)).get(HOST, {})
        settled = f"declined {question.mark}" in remembered
        if not settled and isinstance(question, Conflict):
            first, second = merging.side_by_side(question)
            settled = bool(await self._store.read_games([second.id]))
            if settled and first is question.incoming:
                await self._put([first])
        if settled and isinstance(question, Deletion) and question.incoming:
            report.in_bin += 1
        else:
            report.known += settled and isinstance(question, Conflict)
        return settled

    async def _follow_deletion(self, question: Deletion, now: SavedGame) -> Conflict | None:
        await self._store.set_deleted(now.id, deleted=not question.incoming)
        await self._changed(now.id)
        if question.incoming:
            merged = merging.merge_game(replace(now, deleted=None), question.incoming)
            if isinstance(merged, Conflict):
                return merged
            await self._put([merged])
        return None

    async def _decline(self, game_id: str, mark: str, declined: bool = True) -> None:
        await self._store.set_bookmark(game_id, HOST, f"declined {mark}", "1" if declined else None)

    async def _put(self, games: Sequence[SavedGame]) -> None:
        if games:
            await self._store.put_games(games)
        for game in games:
            await self._changed(game.id)

    async def _save(self, roster: Roster) -> None:
        stored = (await self._store.roster()).identities
        if changed := [each for each in roster.identities.values() if stored.get(each.id) != each]:
            await self._store.save_people(changed)

    async def _follow_names(self, names: Mapping[str, str], before: Roster) -> None:
        """A backup from before people had ids tells its renames and merges by name."""
        groups = defaultdict(list)
        roster = await self._store.roster()
        for identity in roster.identities.values():
            if identity.id not in before.identities and name_key(identity.name) in names:
                groups[names[name_key(identity.name)]].append(identity)
        for name, members in groups.items():
            head = next(iter(roster.named(name)), None)
            if head is None:
                head = members[0].id
                roster.identities[head] = members[0]._replace(name=name, named_at=LONG_AGO)
            for member in members:
                if roster.person(member.id) != (person := roster.person(head)):
                    merged = member._replace(merged_into=person, merged_at=LONG_AGO)
                    roster.identities[member.id] = merged
        await self._save(roster)
