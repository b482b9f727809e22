"""All the games in a store: starting and opening them, looking back, and moving them in and out."""

import asyncio
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from uuid import uuid4
from weakref import WeakValueDictionary

from companion.files.backup import BackupWriter, Upload
from companion.files.game_file import read_game
from companion.files.record import Record, log_to, record_json, set_up_like
from companion.files.spreadsheet import csv_file
from companion.resources import DATA
from companion.rules.devices import HOST
from companion.rules.game import Color, Game
from companion.rules.log import Log
from companion.rules.options import Options
from companion.table.bookmark import Bookmark
from companion.table.exports import record_for
from companion.table.people import Names, Person, name_key
from companion.table.statistics import Statistics, statistics
from companion.table.store import Kind, Listing, SavedGame, Store
from companion.table.summary import Seat, Summary
from companion.table.table import Table

_PAST_THE_REVEAL = 99


class Library:
    def __init__(self, store: Store) -> None:
        self._store = store
        # A table stays in memory only while a page holds it.
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._opening = asyncio.Lock()

    async def start(self, kind: Kind, like: Game | None = None) -> Table:
        """Start a game, empty or with the players and options of another."""
        log = Log(Options(play_along=kind is Kind.PLAY_ALONG))
        for move in set_up_like(like or Game()):
            log = log.record(move, datetime.now(UTC), HOST)
        return await self._create(kind, log, Bookmark("map" if log.game.players else "players"))

    async def start_example(self) -> Table:
        """Start a fresh copy of the example game, with everything already entered."""
        game = read_game((DATA / "example-game.json").read_bytes())
        return await self._create(Kind.EXAMPLE, log_to(game, datetime.now(UTC)), Bookmark("map"))

    async def _create(self, kind: Kind, log: Log, bookmark: Bookmark) -> Table:
        saved = SavedGame(str(uuid4()), kind, datetime.now(UTC), log, bookmark)
        await self._store.create(saved, Summary.of(log.game))
        table = self._open[saved.id] = Table(self._store, saved)
        return table

    async def open(self, game_id: str) -> Table | None:
        async with self._opening:
            table = self._open.get(game_id)
            if table is None and (saved := await self._store.load(game_id)):
                table = self._open[game_id] = Table(self._store, saved)
            return None if table is None or table.deleted else table

    async def set_deleted(self, game_id: str, deleted: bool) -> None:
        await self._store.set_deleted(game_id, deleted)
        if table := self._open.get(game_id):
            table.deleted = deleted

    async def latest(self) -> Listing | None:
        latest = await self._store.latest()
        return _renamed(latest, await self._names()) if latest else None

    async def history(self, limit: int, person: str | None = None) -> list[Listing]:
        names = await self._names()
        games = await self._store.history(limit, names.keys_of(person) if person else None)
        return [_renamed(game, names) for game in games]

    async def people(self) -> list[Person]:
        """Return everyone who has played, the most frequent first."""
        names = await self._names()
        colors: dict[str, Counter[str]] = {}
        spellings: dict[str, Counter[str]] = {}
        for typed, color, games in await self._store.appearances():
            name = names.of(typed)
            colors.setdefault(name_key(name), Counter())[color] += games
            spellings.setdefault(name_key(name), Counter())[name] += games
        people = (
            Person(
                spellings[key].most_common(1)[0][0],
                Color(played.most_common(1)[0][0]),
                played.total(),
            )
            for key, played in colors.items()
        )
        return sorted(people, key=lambda person: -person.games)

    async def rename(self, old: str, new: str) -> dict[str, str]:
        """Rename a person, or merge two. Return what `restore_names` needs to undo it."""
        names = await self._names()
        changes = names.renaming(old, new)
        await self._store.set_names(changes)
        return {key: names.shown.get(key, "") for key in changes}

    async def restore_names(self, before: dict[str, str]) -> None:
        await self._store.set_names(before)

    async def _names(self) -> Names:
        return Names(await self._store.names())

    async def statistics(self) -> Statistics:
        return statistics(await self._store.outcomes(), await self._names())

    async def export(self, game_id: str, device: str) -> tuple[bytes, Record] | None:
        """Return a game file as this device may have it."""
        if (saved := await self._store.load(game_id)) is None:
            return None
        record = record_for(saved, device)
        return json.dumps(record_json(record), ensure_ascii=False, indent=1).encode(), record

    async def back_up(self, device: str) -> tuple[bytes, BackupWriter]:
        def write(games: Iterable[SavedGame]) -> BackupWriter:
            writer = BackupWriter()
            for saved in games:
                writer.add(record_for(saved, device))
            return writer

        writer = await self._store.scan(write)
        return writer.finish(await self._store.names()), writer

    async def take_in(self, content: bytes) -> tuple[int, int]:
        """Import a game file or a backup. Return how many games were new, and how many were not.

        After a `GameFileError` nothing has changed.
        """
        upload = Upload(content)

        def games() -> Iterator[SavedGame]:
            for record in upload.records():
                game = record.log.game
                kind = Kind.PLAY_ALONG if game.options.play_along else Kind.FINISHED
                done = Bookmark("results", reveal_step=_PAST_THE_REVEAL)
                yield SavedGame(
                    record.id,
                    kind,
                    record.date,
                    record.log,
                    done if game.revealed else Bookmark("map"),
                )

        changed, known = await self._store.merge(games, upload.names)
        for table in [self._open[game_id] for game_id in changed if game_id in self._open]:
            await table.reload()
        return len(changed), known

    async def results_csv(self) -> bytes:
        names = await self._names()
        heading: list[str | int] = ["date", "game", "player", *Seat._fields[1:]]
        rows: Iterable[list[str | int]] = (
            [
                f"{datetime.fromisoformat(game.started).astimezone():%Y-%m-%d %H:%M}",
                number,
                names.of(seat.name),
                *seat[1:],
            ]
            for number, game in enumerate(await self._store.outcomes(), start=1)
            for seat in game.seats
        )
        return csv_file([heading, *rows])


def _renamed(game: Listing, names: Names) -> Listing:
    seats = tuple(seat._replace(name=names.of(seat.name)) for seat in game.summary.seats)
    return replace(game, summary=replace(game.summary, seats=seats))
