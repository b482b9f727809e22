"""Databases as earlier code wrote them. The fixtures are never regenerated."""

import asyncio
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion import score
from companion.board import Card
from companion.history.library import Library
from companion.history.summary import Seat
from companion.rules import actions as act
from companion.rules.turns import still_to_play, to_play
from companion.storage.schema import VERSION
from companion.storage.sql_store import FILE_NAME, SqlStore
from companion.table.attempt import TunnelAttempt
from companion.table.finale import Stage
from companion.table.store import StoreError
from companion.table.view import Viewer
from companion.ui.map.panel import QUARTER_TURNS
from companion.ui.screens.entry.switches import SWITCHES, MapSwitches
from companion.ui.screens.learn.coach_switch import COACH, Coach
from companion.ui.screens.photo.screen_state import AUDIT, DRAFT
from companion.ui.screens.results.step import STEP, FinaleStep
from companion.ui.shell.bookmarks import RECORDING, SCORES_HIDDEN, SCREEN, Recording
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.turns import ATTEMPT
from companion.wording.events import narrate
from tests.games.positions import BOARD
from tests.support.pages import client_of
from tests.support.stores import imported

pytestmark = pytest.mark.anyio

FIXTURES = Path(__file__).parent / "fixtures"
TURNS_BACKUP = "backup-format-1-turns.jsonl.gz"


async def test_games_scored_under_schema_1_open_unchanged(tmp_path):
    shutil.copy(FIXTURES / "schema-1.sqlite3", tmp_path / FILE_NAME)
    with closing(SqlStore(tmp_path)) as store:
        library = Library(store)
        unfinished, example = [
            await library.open(game.id) for game in await library.history.games(9)
        ]
        assert [score.total for score in example.view().result.players] == [115, 139, 112, 122]
        page = client_of(unfinished)
        assert (SCREEN.of(page), RECORDING.of(page)) == (ScreenId.MAP, Recording(2))
        assert SWITCHES.of(page) == MapSwitches(by_list=True, line_city="london")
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
        assert (shared.author("guest"), SCORES_HIDDEN.of(client_of(shared))) == ("guest", True)
        found = await library.history.statistics()
    assert [(c.name, c.games, c.wins, c.recent_totals) for c in found.careers[:2]] == [
        ("Fox", 2, 1, (26, 16)),
        ("Owl", 2, 1, (13, 37)),
    ]
    assert dump(tmp_path / "games.before-schema-7.sqlite3") == original
    assert games_in(tmp_path / FILE_NAME) == games_in(FIXTURES / "schema-2.sqlite3")


async def test_a_schema_3_database_opens_whole_with_its_bookmarks(tmp_path):
    original = dump(shutil.copy(FIXTURES / "schema-3.sqlite3", tmp_path / FILE_NAME))
    with closing(SqlStore(tmp_path)) as store:
        library = Library(store)
        listed = await library.history.games(9)
        shared, stopped, example, imported = [await library.open(game.id) for game in listed]
        found = await library.history.statistics()
    assert [s.total for s in example.view().result.players] == [115, 139, 112, 122]
    assert (STEP.of(client_of(stopped)).stage, STEP.of(client_of(imported)).stage) == (
        Stage.BONUSES,
        Stage.WINNER,
    )
    assert shared.view().game.options.ticket_points == (("angora-paris", 13),)
    assert [t.points for t in shared.view(Viewer("guest", 2)).game.players[1].tickets] == [13]
    assert [
        narrate(line.event) for line in shared.log_lines() if line.corrected or line.waived
    ] == [
        "Fox claims Dieppe–London",
        "Blue claims Dieppe–London",
    ]
    assert COACH.of(client_of(shared, shared.view().game.devices.host)).tips_given == {
        "ferry",
        "closed-twin",
    }
    offer = (Card.RED, Card.RED, Card.LOCOMOTIVE)
    assert ATTEMPT.of(client_of(shared, "guest")) == TunnelAttempt(
        3, "paris-zurich", 2, offer, (Card.BLUE,)
    )
    assert [(c.name, c.wins) for c in found.careers] == [("Owl", 1), ("Fox", 0)]
    assert (found.games, sum(times for _, times in found.routes[BOARD])) == (2, 58)
    assert dump(tmp_path / "games.before-schema-7.sqlite3") == original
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
        assert still_to_play(ending.view().game) == ()
        assert to_play(behind.view().game).given_name == "Owl"


async def test_bookmarks_from_before_drafts_were_kept_open_under_schema_6(tmp_path):
    shutil.copy(FIXTURES / "schema-6.sqlite3", tmp_path / FILE_NAME)
    with closing(SqlStore(tmp_path)) as store:
        library = Library(store)
        shared, photo, ended = [await library.open(g.id) for g in await library.history.games(9)]
        assert (await library.history.latest()).id == shared.id
    guest = client_of(shared, "phone")
    assert (SCREEN.of(guest), QUARTER_TURNS.of(guest)) == (ScreenId.LOG, 2)
    assert to_play(shared.view().game).given_name == "Fox"
    assert STEP.of(client_of(photo)) == FinaleStep(Stage.TICKETS, 3)
    assert [score.total for score in photo.view().result.players] == [115, 139, 112, 122]
    assert ended.view().game.is_final


@pytest.mark.parametrize("name", ["schema-6-turns.sqlite3", TURNS_BACKUP])
async def test_games_from_before_the_turn_was_stored_go_on_from_where_they_stood(tmp_path, name):
    """`turns.json` has what the release that wrote them made of these random games."""
    if name.endswith("sqlite3"):
        shutil.copy(FIXTURES / name, tmp_path / FILE_NAME)
    with closing(SqlStore(tmp_path)) as store:
        if name.endswith("gz"):
            await imported(Library(store), (FIXTURES / name).read_bytes())
        for game_id, expected in json.loads((FIXTURES / "turns.json").read_bytes()).items():
            saved = await store.load(game_id)
            game, players = saved.log.game, saved.log.game.players
            assert expected == {
                "date": saved.started.isoformat(),
                "entries": len(saved.log.entries),
                "pieces": [
                    sorted(x.id for x in (*p.routes, *p.stations, *p.tickets)) for p in players
                ],
                "totals": [each.total for each in score(game).players],
                "final": game.is_final,
                "in_play": game.in_play,
                "following": game.turns.following,
                "to_play": to_play(game).id if game.in_play else None,
                "waiting": list(still_to_play(game)),
            }
        assert (await imported(Library(store), (FIXTURES / TURNS_BACKUP).read_bytes()))[0] == 0
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        stored = "".join(action for (action,) in database.execute("SELECT action FROM entries"))
    assert not [word for word in ('"catch-up"', '"reveal"', '"late"') if word in stored]


async def test_every_part_of_a_schema_6_bookmark_is_kept(tmp_path):
    shutil.copy(FIXTURES / "schema-6-turns.sqlite3", tmp_path / FILE_NAME)
    with closing(SqlStore(tmp_path)) as store:
        library = Library(store)
        page = client_of(await library.open((await library.history.games(99))[-1].id))
    assert RECORDING.of(page) == Recording(1, stations=True, catching_up=True)
    assert SWITCHES.of(page) == MapSwitches(True, True, "paris")
    assert COACH.of(page) == Coach(True, frozenset({"ferry", "tunnel"}))
    assert (QUARTER_TURNS.of(page), SCORES_HIDDEN.of(page)) == (2, True)
    assert ATTEMPT.of(page) == TunnelAttempt(3, "paris-zurich", 1)
    assert (DRAFT.of(page).found.owners, AUDIT.of(page).answered) == (
        {"brest-paris": "red"},
        ("wien",),
    )


def games_in(path):
    """Every stored value that no migration converts."""
    queries = (
        "SELECT game_id, number, time, author, waived FROM entries",
        """SELECT game_id, number, fullkey, atom FROM entries, json_tree(action)
            WHERE atom NOT IN ('reveal', 'finish')
            AND key NOT IN ('depots', 'stations_break_ties', 'box', 'advice')""",
        "SELECT id, kind, started, touched, options, deleted, players, routes FROM games",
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
        named = {4: ["Fox", "Owl"], 6: ["Fox", "Owl"], 5: ["Fox", "Owl", "Green"]}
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
    assert dump(tmp_path / "games.before-schema-7.sqlite3") == original

    with closing(SqlStore(tmp_path)) as store:
        listed = await Library(store).history.games(9)
    assert [[seat.total for seat in game.summary.seats] for game in listed] == [
        [0, 0],
        [115, 139, 112, 122],
    ]
    assert dump(tmp_path / "games.before-schema-7.sqlite3") == original


@pytest.mark.parametrize(
    ("name", "totals"), [("game-format-1.json", [6, 24]), ("backup-format-1.jsonl.gz", [6, 24])]
)
async def test_files_in_format_1_open_whole(library, name, totals):
    assert await imported(library, (FIXTURES / name).read_bytes()) == (1, 0)
    table = await library.open((await library.history.latest()).id)
    assert [score.total for score in table.view().result.players] == totals
    assert table.log_lines()[-1].number == 21
