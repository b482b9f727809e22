"""Moving games out of a store as files, and in again."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from companion.files.backup import MAX_GAMES, BackupWriter, BadGame, Extras, Upload
from companion.files.export import Export, export_json
from companion.files.spreadsheet import Rows
from companion.history.copies import Copies
from companion.history.merging import Incoming
from companion.history.people import Roster, name_key
from companion.history.restoring import BATCH, Progress, Restored, Restorer, Source
from companion.history.results_table import results_table
from companion.history.store import DamagedGame, Store
from companion.table.secrets import SecretFilter
from companion.table.store import GameKind, SavedGame, StoreError

_REMIND_AFTER_GAMES, _REMIND_AFTER = 5, timedelta(days=30)


@dataclass
class Backup:
    files: list[bytes] = field(default_factory=list)  # several, if one would be too large to read
    games: int = 0
    incomplete: int = 0  # those with tickets that this device may not have
    damaged: list[DamagedGame] = field(default_factory=list)
    began: datetime = field(default_factory=lambda: datetime.now(UTC))


@dataclass(frozen=True)
class LastBackup:
    time: datetime | None = None
    games_since: int = 0

    @property
    def is_due(self) -> bool:
        old = self.time is not None and datetime.now(UTC) - self.time > _REMIND_AFTER
        return self.games_since >= (1 if old else _REMIND_AFTER_GAMES)


class Archive:
    def __init__(self, store: Store, changed: Callable[[str], Awaitable[None]]) -> None:
        """`changed` is called with the id of each game that an import has added or completed."""
        self._store = store
        self.restorer = Restorer(store, changed)
        self.copies = Copies(store)

    async def export(self, game_id: str, device: str) -> tuple[bytes, Export] | None:
        """Return a game file as this device may have it."""
        if (saved := await self._store.load(game_id)) is None:
            return None
        export = replace(_export(saved, device), people=())
        readable = json.dumps(export_json(export), ensure_ascii=False, indent=1)
        return readable.encode(), export

    async def back_up(
        self, device: str, lessons: Mapping[str, int] = {}, progress: Progress | None = None
    ) -> Backup:
        """Write every game that can be read. After a cancel there is no file."""
        backup, writer, progress = Backup(), BackupWriter(), progress or Progress()
        roster, names = await _roster(self._store), dict[str, str]()
        extras = Extras(
            list(roster.identities.values()), names, lessons, await _in_the_bin(self._store)
        )
        async for saved in _games_in(self._store, progress):
            if progress.cancelled:
                return Backup()
            if isinstance(saved, DamagedGame):
                backup.damaged.append(saved)
            else:
                if writer.is_full:
                    backup.files.append(writer.finish(extras))
                    writer = BackupWriter()
                writer.add(export := _export(saved, device))
                names.update(_renames(saved, roster))
                backup.games += 1
                backup.incomplete += bool(export.withheld)
            await progress.step()
        backup.files.append(writer.finish(extras))
        return backup

    async def note_backup(self, backup: Backup) -> None:
        """Call it once the files have been handed over."""
        with suppress(StoreError):  # a damaged database can be backed up, but not written to
            await self._store.note_backup(backup.began)

    async def last_backup(self) -> LastBackup:
        return LastBackup(*await self._store.last_backup())

    async def import_file(
        self, content: bytes, progress: Progress | None = None, despite_damage: bool = False
    ) -> Restored:
        """Import a game file or a backup. After a `GameFileError` nothing has changed."""
        upload, progress = Upload(content, despite_damage), progress or Progress()
        for _step in upload.check():
            await asyncio.sleep(0)  # taps get their turn
        progress.total = upload.count
        source = Source.BACKUP if upload.is_backup else Source.GAME_FILE

        async def games() -> AsyncIterator[Incoming | BadGame]:
            for game in upload.games():
                yield (
                    game
                    if isinstance(game, BadGame)
                    else Incoming(_saved(game), game.withheld, game.dated)
                )

        restored = await self.restorer.restore(games(), upload.extras, source, progress)
        return replace(restored, missing=upload.missing)

    async def import_copy(self, name: str, progress: Progress | None = None) -> Restored:
        """Bring in the games of a copy of the database."""
        progress = progress or Progress()
        async with self._store.open_copy(name) as copy:
            found = _games_in(copy, progress, with_bin=True)
            games = (Incoming(g) if isinstance(g, SavedGame) else g async for g in found)
            people = list((await _roster(copy)).identities.values())
            return await self.restorer.restore(games, Extras(people), Source.COPY, progress)

    async def results(self) -> Rows:
        return results_table(await self._store.outcomes(), await self._store.roster())


async def _games_in(
    store: Store, progress: Progress, with_bin: bool = False
) -> AsyncIterator[SavedGame | DamagedGame]:
    ids = await store.game_ids(with_bin)
    progress.total = len(ids)
    for start in range(0, len(ids), BATCH):
        for game in await store.read_games(ids[start : start + BATCH]):
            yield game


async def _roster(store: Store) -> Roster:
    with suppress(StoreError):
        return await store.roster()
    return Roster()  # the games can do without, and go by their own names


async def _in_the_bin(store: Store) -> dict[str, datetime]:
    with suppress(StoreError):
        return {game.id: game.deleted for game in await store.deleted(MAX_GAMES) if game.deleted}
    return {}


def _renames(saved: SavedGame, roster: Roster) -> Iterator[tuple[str, str]]:
    """For other programs, which know people by name alone."""
    for player, person in zip(saved.log.game.players, saved.people, strict=False):
        if (name := roster.name(person, player.given_name)) != player.given_name:
            yield name_key(player.given_name), name


def _export(saved: SavedGame, device: str) -> Export:
    log, game = saved.log, saved.log.game
    # On one device alone, the entries of players who have left are that device's too.
    alone = game.keeps_secrets and not game.devices.shared
    players = range(log.next_player_id) if alone else [player.id for player in game.players]
    secrets = SecretFilter(log, game.devices.author(device), players)
    withheld = tuple(player.color for player in game.people if secrets.hides_tickets_of(player))
    return Export(saved.id, saved.started, secrets.log(), withheld, saved.people)


def _saved(export: Export) -> SavedGame:
    game = export.log.game
    kind = GameKind.PLAY_ALONG if game.options.play_along else GameKind.FINISHED
    kind = GameKind.SCORE_PAD if game.pad else kind
    return SavedGame(export.id, kind, export.date, export.log, export.people)
