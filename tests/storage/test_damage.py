"""A damaged page or entry costs only the games on it."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from companion.history.library import Library
from companion.storage import FILE_NAME
from companion.storage.mirrored import MirroredStore
from companion.storage.sql_store import SqlStore
from companion.table.store import Damaged, GameKind
from tests.games.positions import BOARD
from tests.storage.test_earlier_formats import FIXTURES
from tests.storage.test_mirrored import Blocks
from tests.support.stores import backup_file, fresh_library, imported
from tools.benchmarks.history import saved_games

pytestmark = pytest.mark.anyio

GAMES, PAGE = 60, 4096


@pytest.fixture
async def path(tmp_path):
    with closing(SqlStore(tmp_path)) as store:
        await store.put_games(list(saved_games(GAMES)))
        await Library(store).archive.copies.keep_todays()
    return tmp_path / FILE_NAME


def zero_a_page(path, table):
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT pageno FROM dbstat WHERE name = ? AND pagetype = 'leaf' ORDER BY ncell DESC"
        (page,) = database.execute(query, [table]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


@pytest.mark.parametrize(
    ("table", "most_lost"),
    [("entries", 2), ("games", 8), ("seats", 0), ("people", 0), ("sqlite_autoindex_games_1", 0)],
)
async def test_a_backup_has_what_is_readable_and_names_the_rest(path, table, most_lost):
    zero_a_page(path, table)
    before = path.read_bytes()
    with closing(SqlStore(path.parent)) as store, fresh_library() as elsewhere:
        backup = await Library(store).archive.back_up("host")
        assert await imported(elsewhere, *backup.files) == (GAMES - len(backup.damaged), 0)
        with pytest.raises(Damaged):
            await Library(store).start(GameKind.FINISHED, BOARD)
    assert min(most_lost, 1) <= len(backup.damaged) <= most_lost
    assert all(game.seats for game in backup.damaged)
    assert path.read_bytes() == before


@pytest.mark.parametrize("byte", [b"\xff", b"{"])
async def test_one_changed_byte_costs_one_game_and_a_copy_brings_it_back(path, byte):
    path.write_bytes(path.read_bytes().replace(b'"hold-ticket"', byte + b'hold-ticket"', 1))
    with closing(SqlStore(path.parent)) as store:
        archive = Library(store).archive
        backup = await archive.back_up("host")
        assert (backup.games, len(backup.damaged)) == (GAMES - 1, 1)
        restored = await archive.import_copy((await archive.copies.all())[0].name)
        assert (restored.added, restored.known) == (1, GAMES - 1)
        assert (await archive.back_up("host")).damaged == []


@pytest.mark.parametrize("on_a_phone", [False, True])
async def test_starting_afresh_and_then_the_last_copy_bring_back_every_game(
    path, on_a_phone, tmp_path_factory
):
    zero_a_page(path, "entries")
    blocks, name = Blocks(), f"games.copy-{date.today()}.sqlite3"
    blocks.revision, blocks.blocks = 1, {0: path.read_bytes()}
    await blocks.keep(name, path.with_name(name).read_bytes())
    with closing(SqlStore(path.parent)) as store:
        library = Library(
            MirroredStore(tmp_path_factory.mktemp("tab"), blocks) if on_a_phone else store
        )
        archive = library.archive
        assert await archive.copies.is_damaged()
        lost = len((await archive.import_copy(await archive.copies.set_aside())).failed)
        assert (await archive.import_copy(name)).added == lost > 0
        assert not await archive.copies.is_damaged()
        assert (await library.history.statistics()).games == GAMES
        assert [copy.occasion for copy in await archive.copies.all()] == ["damaged", "copy"]


async def test_three_days_of_copies_are_kept_and_the_one_from_before_a_migration(tmp_path):
    shutil.copy(FIXTURES / "schema-3.sqlite3", tmp_path / FILE_NAME)
    for day in range(1, 5):
        (tmp_path / f"games.copy-2020-01-0{day}.sqlite3").touch()
    with closing(SqlStore(tmp_path)) as store:
        archive = Library(store).archive
        await archive.copies.keep_todays()
        found = await archive.copies.all()
        assert [copy.mark for copy in found] == [str(date.today()), "2020-01-04", "2020-01-03", "7"]
        restored = await archive.import_copy(found[-1].name)
    assert (restored.added, restored.known, restored.questions) == (0, 3, [])


async def test_a_damaged_database_of_an_older_version_is_still_backed_up(tmp_path):
    zero_a_page(shutil.copy(FIXTURES / "schema-4.sqlite3", tmp_path / FILE_NAME), "sums")
    with closing(SqlStore(tmp_path)) as store, fresh_library() as elsewhere:
        assert await imported(elsewhere, await backup_file(Library(store))) == (6, 0)
