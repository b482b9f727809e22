"""Databases as earlier code wrote them. The fixtures are never regenerated."""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.board import Card
from companion.history.library import Library
from companion.history.summary import Seat
from companion.rules import actions as act
from companion.rules.turns import expected
from companion.storage.schema import VERSION
from companion.storage.sql_store import FILE_NAME, SqlStore
from companion.table.attempt import TunnelAttempt
from companion.table.bookmark import Bookmark, Stage
from companion.table.screen_id import ScreenId
from companion.table.store import StoreError
from companion.table.view import Viewer
from companion.wording.events import narrate
from harness.games.positions import BOARD
from tests.support.stores import imported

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
        assert unfinished.bookmark() == Bookmark(ScreenId.MAP, 2, by_list=True, line_city="london")
        result = unfinished.view().result
        assert [(s.name, s.color, s.total) for s in result.players] == [
            ("Röd", "red", 6),
            ("Black", "black", 24),
        ]
        assert [waiver.rule for waiver in result.waivers] == ["closed-twin"]
        assert narrate(await unfinished.act(act.Undo(21))) == "Undone: Black claims Dieppe–London"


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
    assert dump(tmp_path / "games.before-schema-6.sqlite3") == original
    assert games_in(tmp_path / FILE_NAME) == games_in(FIXTURES / "schema-2.sqlite3")


async def test_a_schema_3_database_opens_whole_with_its_bookmarks(tmp_path):
    original = dump(shutil.copy(FIXTURES / "schema-3.sqlite3", tmp_path / FILE_NAME))
    with closing(SqlStore(tmp_path)) as store:
        library = Library(store)
        listed = await library.history.games(9)
        shared, stopped, example, imported = [await library.open(game.id) for game in listed]
        found = await library.history.statistics()
    assert [s.total for s in example.view().result.players] == [115, 139, 112, 122]
    assert (stopped.bookmark().stage, imported.bookmark().stage) == (
        Stage.BONUSES,
        Stage.SCORE_SHEET,
    )
    assert shared.view().game.options.ticket_points == (("angora-paris", 13),)
    assert [t.points for t in shared.view(Viewer("guest", 2)).game.players[1].tickets] == [13]
    assert [
        narrate(line.event) for line in shared.log_lines() if line.corrected or line.waived
    ] == [
        "Fox claims Dieppe–London",
        "Blue claims Dieppe–London",
    ]
    assert shared.bookmark().tips_given == "ferry closed-twin"
    offer = (Card.RED, Card.RED, Card.LOCOMOTIVE)
    assert shared.bookmark("guest").attempt == TunnelAttempt(
        3, "paris-zurich", 2, 1, offer, (Card.BLUE,)
    )
    assert [(c.name, c.wins) for c in found.careers] == [("Owl", 1), ("Fox", 0)]
    assert (found.games, sum(times for _, times in found.routes[BOARD])) == (2, 58)
    assert dump(tmp_path / "games.before-schema-6.sqlite3") == original
    assert games_in(tmp_path / FILE_NAME) == games_in(FIXTURES / "schema-3.sqlite3")


async def test_games_recorded_turn_by_turn_under_schema_5_open_replay_and_continue(tmp_path):
    shutil.copy(FIXTURES / "schema-5.sqlite3", tmp_path / FILE_NAME)
    with closing(SqlStore(tmp_path)) as store:
        library = Library(store)
        behind, ending, ended = [await library.open(g.id) for g in await library.history.games(9)]
        assert ended.view().game.is_final
        assert [score.total for score in ended.view().result.players] == [8, 38, 12]
        assert narrate(ended.replay()[1][1]) == "Owl draws cards"
        assert (ending.view().game.turns.following, ending.view().game.turns.waiting) == (
            True,
            (1, 2),
        )
        for player in (1, 2):
            await ending.act(act.DrawCards(player))
        assert not ending.view().game.in_play
        await behind.act(act.CatchUp(False))
        assert expected(behind.view().game).given_name == "Owl"


async def test_bookmarks_from_before_drafts_were_kept_open_under_schema_6(tmp_path):
    shutil.copy(FIXTURES / "schema-6.sqlite3", tmp_path / FILE_NAME)
    with closing(SqlStore(tmp_path)) as store:
        library = Library(store)
        shared, photo, ended = [await library.open(g.id) for g in await library.history.games(9)]
        assert (await library.history.latest()).id == shared.id
    assert shared.bookmark("phone") == Bookmark(ScreenId.LOG, map_turns=2)
    assert expected(shared.view().game).given_name == "Fox"
    assert photo.bookmark() == Bookmark(ScreenId.RESULTS, stage=Stage.TICKETS, beat=3)
    assert [score.total for score in photo.view().result.players] == [115, 139, 112, 122]
    assert ended.view().game.is_final


def games_in(path):
    """Every stored value, but for the sums and the names, which become people."""
    queries = (
        "SELECT * FROM entries",
        "SELECT id, kind, started, touched, options, bookmark, deleted, players, routes FROM games",
        f"SELECT game_id, seat, {', '.join(Seat._fields[1:-1])} FROM seats",
    )
    with closing(sqlite3.connect(path)) as database:
        return [set(database.execute(query)) for query in queries]


def schema(path):
    """Each table's kind, columns, keys and indexes, however its SQL was spelled."""
    with closing(sqlite3.connect(path)) as database:

        def ask(pragma, name):
            return database.execute(f"SELECT * FROM pragma_{pragma}(?)", [name]).fetchall()

        tables = database.execute("SELECT name, wr FROM pragma_table_list WHERE schema = 'main'")
        return {
            (name, without_rowid): (
                ask("table_xinfo", name),
                ask("foreign_key_list", name),
                {index[1:]: ask("index_xinfo", index[1]) for index in ask("index_list", name)},
            )
            for name, without_rowid in tables.fetchall()
        }


@pytest.mark.parametrize("version", range(1, VERSION))
def test_a_migrated_database_has_the_schema_of_a_new_one(tmp_path, version):
    for name in ("new", "old"):
        (tmp_path / name).mkdir()
    shutil.copy(FIXTURES / f"schema-{version}.sqlite3", tmp_path / "old" / FILE_NAME)
    for name in ("new", "old"):
        SqlStore(tmp_path / name).close()
    new = schema(tmp_path / "new" / FILE_NAME)
    assert {name for name, _ in new} >= {"games", "entries", "seats", "sums", "people"}
    assert schema(tmp_path / "old" / FILE_NAME) == new


async def test_a_later_column_does_not_break_the_earlier_steps(tmp_path):
    shutil.copy(FIXTURES / "schema-1.sqlite3", tmp_path / FILE_NAME)
    next_version = (
        "import pathlib, sys, sqlalchemy; from companion.storage import schema\n"
        "for row in (schema.GameRow, schema.SeatRow):\n"
        "    row.extra = sqlalchemy.Column(sqlalchemy.Text)\n"
        "schema.VERSION += 1; from companion.storage import migrations, sql_store\n"
        "steps = [f'ALTER TABLE {name} ADD COLUMN extra TEXT' for name in ('games', 'seats')]\n"
        "migrations._STEPS[schema.VERSION - 1] = steps\n"
        "sql_store.SqlStore(pathlib.Path(sys.argv[1]))"
    )
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", next_version, tmp_path)
    assert await process.wait() == 0
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        assert database.execute("SELECT max(total), max(extra) FROM seats").fetchone() == (
            139,
            None,
        )


@pytest.mark.parametrize("version", range(1, VERSION))
async def test_a_damaged_game_stays_listed_through_a_migration(tmp_path, version):
    shutil.copy(FIXTURES / f"schema-{version}.sqlite3", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        database.execute("UPDATE entries SET action = '{' WHERE number = 3")
    with closing(SqlStore(tmp_path)) as store:
        oldest = (await Library(store).history.games(9))[-1]
        names = [seat.who.stored_name for seat in oldest.summary.seats]
        named = {4: ["Fox", "Owl"], 5: ["Fox", "Owl", "Green"]}
        assert names == named.get(version, ["Red", "Blue", "Green", "Yellow"])
        with pytest.raises(StoreError, match="damaged"):
            await store.load(oldest.id)


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return [*database.execute("PRAGMA user_version"), *database.iterdump()]


async def test_a_migration_first_makes_a_copy_and_an_interrupted_one_loses_nothing(tmp_path):
    original = dump(shutil.copy(FIXTURES / "schema-1.sqlite3", tmp_path / FILE_NAME))
    # The process dies with the tables half rebuilt, and a tiny cache has spilled that to the file.
    dying = (
        "import os, pathlib, sys; from companion.storage import summaries, sql_store\n"
        "real = summaries.replace_rows\n"
        "def die(session, *args):\n"
        "    session.connection().exec_driver_sql('PRAGMA cache_size = 1')\n"
        "    real(session, *args); os._exit(9)\n"
        "summaries.replace_rows = die; sql_store.SqlStore(pathlib.Path(sys.argv[1]))"
    )
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", dying, tmp_path)
    assert await process.wait() == 9
    assert dump(tmp_path / "games.before-schema-6.sqlite3") == original

    with closing(SqlStore(tmp_path)) as store:
        listed = await Library(store).history.games(9)
    assert [[seat.total for seat in game.summary.seats] for game in listed] == [
        [0, 0],
        [115, 139, 112, 122],
    ]
    assert dump(tmp_path / "games.before-schema-6.sqlite3") == original


@pytest.mark.parametrize(
    ("name", "totals"), [("game-format-1.json", [6, 24]), ("backup-format-1.jsonl.gz", [6, 24])]
)
async def test_files_in_format_1_open_whole(library, name, totals):
    assert await imported(library, (FIXTURES / name).read_bytes()) == (1, 0)
    table = await library.open((await library.history.latest()).id)
    assert [score.total for score in table.view().result.players] == totals
    assert table.log_lines()[-1].number == 21
