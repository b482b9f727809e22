"""Looking back: the games that were played, and the people who played them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from companion.board import Color
from companion.files.backup import Identity
from companion.history.people import Person, Roster, people_in
from companion.history.selection import Filter, Selection
from companion.history.statistics import Statistics, statistics
from companion.history.store import ListedGame, Store
from companion.history.tally import Sum
from companion.rules import refusals
from companion.rules.referee import check_name

_RECENT = 10


@dataclass(frozen=True)
class Past:
    """What came before a game."""

    people: tuple[str, ...] = ()  # each seat's person, or empty
    games: Sequence[ListedGame] = ()  # the earlier ones of those people
    season: Sequence[ListedGame] = ()  # everyone's earlier games of its year


class History:
    """Everyone appears under their present name."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def latest(self) -> ListedGame | None:
        latest = await self._store.latest()
        return _renamed(latest, await self._store.roster()) if latest else None

    async def games(self, limit: int, person: str | None = None) -> list[ListedGame]:
        roster = await self._store.roster()
        games = await self._store.history(limit, roster.ids_of(person) if person else None)
        return [_renamed(game, roster) for game in games]

    async def find(self, text: str, limit: int) -> list[ListedGame]:
        """Return the games that were begun, and have each word in a name, the place or the note."""
        roster = await self._store.roster()
        names = {identity: roster.name(identity) for identity in roster.identities}
        return [_renamed(game, roster) for game in await self._store.find(text, names, limit)]

    async def deleted(self, limit: int) -> list[ListedGame]:
        roster = await self._store.roster()
        return [_renamed(game, roster) for game in await self._store.deleted(limit)]

    async def last_group(self, but: str | None) -> dict[Color, str]:
        """Return who played each colour in the latest game that has names, other than this one."""
        games = (game for game in await self.games(_RECENT) if game.id != but)
        groups = ({s.color: s.name for s in game.summary.seats if s.name} for game in games)
        return next(filter(None, groups), {})

    async def people(self) -> list[Person]:
        """Return everyone who has a seat under a name, the most frequent first."""
        sums = await self._store.sums(Sum.SEATS, Sum.FINISHED)
        return people_in(sums, await self._store.roster())

    async def finished(self, people: Sequence[str] | None = None) -> list[ListedGame]:
        """Return the games that count, oldest first; given `people`, those with any of them."""
        roster = await self._store.roster()
        ids = None if people is None else {i for person in people for i in roster.ids_of(person)}
        return [_renamed(game, roster) for game in await self._store.finished(ids)]

    async def past_of(self, game_id: str) -> Past:
        saved, roster = await self._store.load(game_id), await self._store.roster()
        if (
            not (saved and any(saved.people))
            or not saved.kind.is_kept
            or saved.log.game.options.rivals
        ):
            return Past()
        people = tuple(roster.person(person or "") for person in saved.people)
        every = Filter().pick(await self.finished())
        earlier = [g for g in every if (g.started, g.id) < (saved.started, saved.id)]
        named = set(filter(None, people))
        theirs = [g for g in earlier if any(seat.person in named for seat in g.summary.seats)]
        return Past(people, theirs, Filter(saved.started.astimezone().year).pick(earlier))

    async def statistics(
        self, sums_only: bool = False, games: Sequence[ListedGame] | None = None
    ) -> Statistics:
        """Sum up all finished games, or these."""
        source = self._store if games is None else Selection(games)
        return await statistics(source, await self._store.roster(), sums_only)

    async def met_by(self, person: str) -> set[str]:
        """Return the people who sat in a game with this one, and so cannot be merged with them."""
        roster = await self._store.roster()
        met = await self._store.meetings(roster.ids_of(roster.person(person)))
        return {roster.person(person), *(roster.person(other) for _theirs, other in met)}

    async def as_they_count_now(self, people: Iterable[str]) -> frozenset[str]:
        """Follow any merges, and leave out whoever has no finished game any more."""
        counted = {person.id for person in await self.people() if person.games}
        return frozenset(map((await self._store.roster()).person, people)) & counted

    # Each of these changes may raise a `Refusal`, and returns what `put_back` needs to undo it.

    async def rename(self, person: str, name: str) -> Identity:
        if not name:
            raise refusals.NameEmpty
        check_name(name)
        roster = await self._store.roster()
        listed = {other.id for other in await self.people()}
        if listed.intersection(roster.named(name, but=[person])):
            raise refusals.NameInUse
        return await self._change(roster.identities[person], name=name)

    async def merge(self, person: str, into: str) -> Identity:
        roster = await self._store.roster()
        if roster.person(into) in await self.met_by(person):
            raise refusals.PlayedTogether
        return await self._change(roster.identities[person], merged_into=into)

    async def split(self, identity: str) -> Identity:
        roster = await self._store.roster()
        return await self._change(roster.identities[identity], merged_into=None)

    async def put_back(self, before: Identity) -> None:
        now = (await self._store.roster()).identities[before.id]
        if before.merged_into and not now.merged_into:
            await self.merge(before.id, before.merged_into)  # they may have met since
        else:
            await self._change(now, name=before.name, merged_into=before.merged_into)

    async def _change(self, before: Identity, **changes: Any) -> Identity:
        after, tick = before._replace(**changes), timedelta(microseconds=1)
        # Another device's clock may be ahead, and this change must still be the later one.
        if after.name != before.name:
            after = after._replace(named_at=max(datetime.now(UTC), before.named_at + tick))
        if after.merged_into != before.merged_into:
            after = after._replace(merged_at=max(datetime.now(UTC), before.merged_at + tick))
        await self._store.save_people([after])
        return before


def _renamed(game: ListedGame, roster: Roster) -> ListedGame:
    seats = tuple(
        seat._replace(name=roster.name(seat.person, seat.name), person=roster.person(seat.person))
        for seat in game.summary.seats
    )
    return replace(game, summary=replace(game.summary, seats=seats))
