"""Moving games out of a store as files, and in again."""

import json
from collections.abc import Awaitable, Callable, Iterable, Iterator
from itertools import groupby

from companion.files.backup import BackupWriter, Upload
from companion.files.record import Record, record_json
from companion.files.spreadsheet import csv_file
from companion.table.bookmark import Bookmark
from companion.table.exports import record_for
from companion.table.people import Names
from companion.table.store import Kind, SavedGame, Store
from companion.table.summary import Seat

_PAST_THE_REVEAL = 99


class Archive:
    def __init__(self, store: Store, changed: Callable[[str], Awaitable[None]]) -> None:
        """`changed` hears the id of each game that an import has added or completed."""
        self._store = store
        self._changed = changed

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
            return map(_saved, upload.records())

        changed, known = await self._store.merge(games, upload.names)
        for game_id in changed:
            await self._changed(game_id)
        return len(changed), known

    async def results_csv(self) -> bytes:
        names = Names(await self._store.names())
        games = groupby(await self._store.outcomes(), lambda outcome: outcome.game)
        rows: list[list[str | int]] = [["date", "game", "player", *Seat._fields[1:]]]
        rows += (
            [f"{started.astimezone():%Y-%m-%d %H:%M}", number, names.of(seat.name), *seat[1:]]
            for number, (_, outcomes) in enumerate(games, start=1)
            for _, started, seat in outcomes
        )
        return csv_file(rows)


def _saved(record: Record) -> SavedGame:
    game = record.log.game
    kind = Kind.PLAY_ALONG if game.options.play_along else Kind.FINISHED
    place = Bookmark("results", reveal_step=_PAST_THE_REVEAL) if game.revealed else Bookmark("map")
    return SavedGame(record.id, kind, record.date, record.log, place)
