"""Databases as earlier code wrote them. The fixtures are never regenerated."""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.rules import actions as act
from companion.storage.sql_store import FILE_NAME, SqlStore
from companion.table.bookmark import Bookmark
from companion.table.library import Library

pytestmark = pytest.mark.anyio

FIXTURES = Path(__file__).parent / "fixtures"


async def test_games_scored_under_schema_1_open_unchanged(tmp_path):
    shutil.copy(FIXTURES / "schema-1.sqlite3", tmp_path / FILE_NAME)
    with closing(SqlStore(tmp_path)) as store:
        library = Library(store)
        unfinished, example = [
            await library.open(game.id) for game in await library.history.games(9)
        ]
        assert [score.total for score in example.view().result.players] == [115, 139, 112, 122]
        assert unfinished.bookmark() == Bookmark("map", 2, by_list=True, line_city="london")
        result = unfinished.view().result
        assert [(s.name, s.color, s.total) for s in result.players] == [
            ("Röd", "red", 6),
            ("Black", "black", 24),
        ]
        assert [waiver.rule for waiver in result.waivers] == ["closed-twin"]
        assert await unfinished.act(act.Undo(21)) == "Undone: Black claims Dieppe–London"


async def test_a_schema_2_database_opens_whole_and_gets_its_sums(tmp_path):
    original = dump(shutil.copy(FIXTURES / "schema-2.sqlite3", tmp_path / FILE_NAME))
    with closing(SqlStore(tmp_path)) as store:
        library = Library(store)
        listed = await library.history.games(9)
        shared, *finished = [await library.open(game.id) for game in listed]
        assert [[s.total for s in table.view().result.players] for table in finished] == [
            [16, 37],
            [26, 13],
            [115, 139, 112, 122],
        ]
        assert (shared.author("guest"), shared.bookmark().hide_scores) == ("guest", True)
        found = await library.history.statistics()
    assert [(c.name, c.games, c.wins, c.recent_totals) for c in found.careers[:2]] == [
        ("Fox", 2, 1, (26, 16)),
        ("Owl", 2, 1, (13, 37)),
    ]
    assert dump(tmp_path / "games.before-schema-3.sqlite3") == original
    rows = [line for line in original[1:] if line.startswith("INSERT")]
    assert set(rows) <= set(dump(tmp_path / FILE_NAME))


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return [*database.execute("PRAGMA user_version"), *database.iterdump()]


async def test_a_migration_first_makes_a_copy_and_an_interrupted_one_loses_nothing(tmp_path):
    original = dump(shutil.copy(FIXTURES / "schema-1.sqlite3", tmp_path / FILE_NAME))
    # The process dies with the tables half rebuilt, and a tiny cache has spilled that to the file.
    dying = (
        "import os, pathlib, sys; from companion.storage import summaries, sql_store\n"
        "real = summaries.write\n"
        "def die(session, *args):\n"
        "    session.connection().exec_driver_sql('PRAGMA cache_size = 1')\n"
        "    real(session, *args); os._exit(9)\n"
        "summaries.write = die; sql_store.SqlStore(pathlib.Path(sys.argv[1]))"
    )
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", dying, tmp_path)
    assert await process.wait() == 9
    assert dump(tmp_path / "games.before-schema-3.sqlite3") == original

    with closing(SqlStore(tmp_path)) as store:
        listed = await Library(store).history.games(9)
    assert [[seat.total for seat in game.summary.seats] for game in listed] == [
        [0, 0],
        [115, 139, 112, 122],
    ]
    assert dump(tmp_path / "games.before-schema-3.sqlite3") == original


@pytest.mark.parametrize(
    ("name", "totals"), [("game-format-1.json", [6, 24]), ("backup-format-1.jsonl.gz", [6, 24])]
)
async def test_files_in_format_1_open_whole(library, name, totals):
    assert await library.archive.take_in((FIXTURES / name).read_bytes()) == (1, 0)
    table = await library.open((await library.history.latest()).id)
    assert [score.total for score in table.view().result.players] == totals
    assert table.log_lines()[-1].number == 21
