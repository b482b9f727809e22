import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from companion.board import Color
from companion.history.library import Library
from companion.rules import actions as act
from companion.rules.rule import Rule
from companion.storage import database
from companion.storage.sql_store import FILE_NAME, SqlStore
from companion.table.store import GameKind, StoreError
from tests.games.positions import BOARD

pytestmark = pytest.mark.anyio


def sql(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


async def test_a_game_comes_back_whole(tmp_path, library):
    table = await library.start_example(BOARD)
    await table.act(act.Rename(1, "'); DROP TABLE games;--"))
    await table.act(act.Claim(1, "brest-paris"), [Rule.TRAINS])
    for name, text in (("screen", '"map"'), ("screen", '"log"'), ("map", "{}"), ("map", None)):
        await table.set_bookmark("host", name, text, shared=False)

    with closing(SqlStore(tmp_path)) as store:
        saved, bookmarks = await store.load(table.id), await store.bookmarks(table.id)
    assert saved.log.game == table.view().game
    assert saved.log.entries[-1].waived == (Rule.TRAINS,)
    assert bookmarks == {"host": {"screen": '"log"'}}
    assert sql(tmp_path, "PRAGMA user_version") == [(7,)]


def newer(folder):
    sql(folder, "PRAGMA user_version = 99")


def foreign(folder):
    (folder / FILE_NAME).unlink()
    sql(folder, "CREATE TABLE recipes (name)")


def not_a_database(folder):
    (folder / FILE_NAME).write_text("shopping list\n" * 100)


def cut_short(folder):
    (folder / FILE_NAME).write_bytes((folder / FILE_NAME).read_bytes()[:-5000])


def scribbled(folder):
    whole = (folder / FILE_NAME).read_bytes()
    (folder / FILE_NAME).write_bytes(whole[:-4096] + b"\xff" * 4096)


def table_dropped(folder):
    sql(folder, "DROP TABLE entries")


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (newer, "newer version"),
        (foreign, "another program"),
        (not_a_database, "damaged"),
        (cut_short, "damaged"),
        (table_dropped, "damaged"),
    ],
)
async def test_a_newer_or_damaged_database_is_named_and_left_untouched(tmp_path, harm, message):
    with closing(SqlStore(tmp_path)) as store:
        await Library(store).start_example(BOARD)
    harm(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(StoreError, match=message):
        SqlStore(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE entries SET action = '{' WHERE number = 9",
        """UPDATE entries SET action = '{"type": "claim", "player": 1, "track": "x"}'""",
        "DELETE FROM entries WHERE number = 9",
    ],
)
async def test_one_damaged_game_leaves_the_others_readable(tmp_path, store, library, harm):
    broken = await library.start_example(BOARD)
    sql(tmp_path, harm)
    sound = await library.start_example(BOARD)
    with pytest.raises(StoreError, match="damaged"):
        await store.load(broken.id)
    assert (await store.load(sound.id)).log.game == sound.view().game


async def test_a_locked_database_is_named_and_nothing_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0.01)
    with closing(SqlStore(tmp_path)) as store:
        table = await Library(store).start(GameKind.FINISHED, BOARD)
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
            other.execute("BEGIN EXCLUSIVE")
            with pytest.raises(StoreError, match="locked by another program"):
                await table.act(act.AddPlayer(1, Color.RED))
        assert table.view().game.players == ()
        await table.act(act.AddPlayer(1, Color.RED))
        assert len((await store.load(table.id)).log.entries) == 1


async def test_a_full_disk_is_named_and_loses_nothing(store, library):
    table = await library.start_example(BOARD)
    # SQLite reports this limit exactly as it reports a full disk.
    event.listen(store._engine, "begin", lambda c: c.exec_driver_sql("PRAGMA max_page_count = 1"))

    async def fill():
        for number in range(1000):
            await table.act(act.Rename(1, str(number)))

    with pytest.raises(StoreError, match="disk is full"):
        await fill()
    assert (await store.load(table.id)).log.game == table.view().game


async def test_a_damaged_page_is_caught_before_the_first_write(tmp_path):
    with closing(SqlStore(tmp_path)) as store:
        await Library(store).start_example(BOARD)
    scribbled(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with closing(SqlStore(tmp_path)) as store, pytest.raises(StoreError, match="damaged"):
        await Library(store).start(GameKind.FINISHED, BOARD)
    assert (tmp_path / FILE_NAME).read_bytes() == before
