import csv
import gzip
import io
import json
import tracemalloc
import unicodedata

import pytest
from hypothesis import given, settings

from companion import read_game, score
from companion.board import Color
from companion.files.json_text import GameFileError
from companion.files.report import result_json
from companion.files.spreadsheet import csv_file
from companion.rules import actions as act
from companion.rules.options import Options
from companion.table.store import GameKind
from companion.table.view import Viewer
from tests.games.bad_files import COSTLY, mangled
from tests.games.positions import BOARD, CASES
from tests.games.tables import random_table
from tests.support.stores import backup_file, fresh_library, imported, person
from tests.support.strategies import randoms

pytestmark = pytest.mark.anyio

FOUR = (CASES / "four-players.json").read_bytes()


async def test_the_csv_keeps_accents_and_formulas_as_text(library, three_games):
    await library.history.rename(await person(library, "Fox"), 'Zorro, "él"')
    content = csv_file(await library.archive.results())
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [(row["player"], row["total"]) for row in rows[-2:]] == [
        ('Zorro, "él"', "29"),
        ("'=1+1", "16"),
    ]


async def test_the_csv_names_each_person_once_and_has_the_rules(library, three_games):
    await three_games[1].act(act.Amend())
    rules = Options(BOARD.id, "1912-mega", 40, open_doubles=True, european_express=False)
    for move in (act.SetOptions(rules), act.Finish()):
        await three_games[1].act(move)
    text = (csv_file(await library.archive.results())).decode("utf-8-sig")
    foxes = list(csv.DictReader(io.StringIO(text)))[::2]
    assert [(r["player"], r["board"], r["variant"], r["house_rules"]) for r in foxes] == [
        ("Fox", "europe", "base", ""),
        ("Fox", "europe", "1912-mega", "trains=40 open_doubles no_european_express"),
        ("Fox", "europe", "base", ""),
    ]


@settings(max_examples=12)
@given(randoms)
async def test_export_then_import_gives_the_same_game_and_score(rng):
    with fresh_library() as library, fresh_library() as elsewhere:
        await check_export_then_import(library, elsewhere, await random_table(library, rng))


async def check_export_then_import(library, elsewhere, table):
    content, _ = await library.archive.export(table.id, "host")
    assert await imported(elsewhere, content) == (1, 0)
    assert await imported(elsewhere, content) == (0, 1)
    copy = await elsewhere.open(table.id)
    assert (copy.view(), copy.started, copy.log_lines()) == (
        table.view(),
        table.started,
        table.log_lines(),
    )

    def figures(game):
        players = result_json(score(game))["players"]
        return [{k: v for k, v in player.items() if isinstance(v, int | str)} for player in players]

    assert figures(read_game(content)) == figures(table.view().game)


async def test_a_plain_game_file_is_imported_once_however_it_was_saved(library):
    assert await imported(library, FOUR) == (1, 0)
    assert await imported(library, FOUR.decode().replace("Wien", "vienna").encode("utf-16")) == (
        0,
        1,
    )
    assert [seat.total for seat in (await library.history.latest()).summary.seats] == [
        115,
        139,
        112,
        122,
    ]


async def test_a_backup_restores_games_and_names_without_duplicates(
    library, elsewhere, three_games
):
    await library.history.merge(await person(library, "Owlet"), await person(library, "Owl"))
    content = await backup_file(library)
    assert json.loads(gzip.decompress(content).splitlines()[0])["names"]["owlet"] == "Owl"
    assert await imported(elsewhere, content) == (3, 0)
    assert await imported(elsewhere, gzip.decompress(content)) == (0, 3)
    assert await elsewhere.history.statistics() == await library.history.statistics()


async def test_a_bad_file_changes_nothing_and_says_why(library, elsewhere, three_games):
    content = await backup_file(library)
    text = gzip.decompress(content)
    edited = json.loads((await library.archive.export(three_games[0].id, "host"))[0])
    edited["players"][0]["routes"] = []
    bad = {
        content[:30]: "damaged or cut short",
        text + text.splitlines()[-1]: "should hold 3 games",
        csv_file(await library.archive.results()): "results for a spreadsheet. Pick a backup",
        b"\x89PNG\r\n\x1a\n": "it is a picture. Pick a backup",
        text.replace(b'backup":1', b'backup":2'): "update the app",
        gzip.compress(b"{}"): "not a backup",
        gzip.compress(b" " * 50_000_000, 1): "over the limit of 5 MB",
        bytes(30_000_001): "over the limit of 30 MB",
        json.dumps(edited).encode(): "tell different games",
    }
    for upload, message in bad.items():
        with pytest.raises(GameFileError, match=message):
            await elsewhere.archive.import_file(upload)
    assert await elsewhere.history.games(9) == []


@settings(max_examples=4)
@given(randoms)
async def test_a_mangled_export_or_backup_is_read_or_refused_in_one_line(rng):
    with fresh_library() as library, fresh_library() as elsewhere:
        await check_mangled_files(library, elsewhere, rng)


async def check_mangled_files(library, elsewhere, rng):
    table = await random_table(library, rng)
    export, _ = await library.archive.export(table.id, "host")
    refusals = []
    for _ in range(100):
        try:
            restored = await elsewhere.archive.import_file(mangled(rng, export))
            refusals += (game.label + game.cause for game in restored.failed)
        except GameFileError as error:
            refusals.append(str(error))
    assert all(text.isprintable() and len(text) < 400 for text in refusals)
    for listed in await elsewhere.history.games(200):
        opened = await elsewhere.open(listed.id)
        assert len(opened.log_lines()) >= len(opened.replay())


@pytest.mark.parametrize(
    "action",
    [
        {"type": "claim", "player": "1", "track": "brest-paris"},
        {"type": "claim", "player": 1, "track": "brest-paris", "colour": "black"},
        {"type": "claim", "player": 1},
        {"type": "catch-up", "on": "yes"},
        {"type": "recolor", "player": 1, "color": "mauve"},
        {"type": "set-options", "options": {"trains": 45.5}},
        {"type": "set-options", "options": {"speed": 1}},
        {"type": "correct", "entry": 1, "move": {"type": "undo", "entry": 1}},
        {"type": "correct", "entry": 1, "move": {"type": "start-with", "player": [1]}},
        {"type": "fly"},
    ],
    ids=str,
)
async def test_an_action_that_differs_from_its_declared_type_is_refused(library, action):
    join = {"type": "add-player", "player": 1, "color": "red"}
    log = [{"time": "2026-01-01", "by": "host", "action": entry} for entry in (join, action)]
    with pytest.raises(GameFileError, match="log entry 2 is not an action of this app"):
        await library.archive.import_file(json.dumps({"log": log}).encode())


async def test_options_in_a_log_need_not_name_the_board(library):
    joins = [{"type": "add-player", "player": n, "color": c} for n, c in ((1, "red"), (2, "blue"))]
    actions = [*joins, {"type": "set-options", "options": {"trains": 30}}]
    log = [{"time": "2026-01-01", "by": "host", "action": action} for action in actions]
    game = {"players": [{"color": "red"}, {"color": "blue"}], "options": {"trains": 30}, "log": log}
    assert await imported(library, json.dumps(game).encode()) == (1, 0)


@pytest.mark.parametrize("name", COSTLY)
async def test_a_costly_file_is_refused_in_one_line_and_bounded_memory(library, name):
    content = COSTLY[name]()
    tracemalloc.start()
    try:
        with pytest.raises(GameFileError, match=r"^.{1,400}$"):
            await library.archive.import_file(content)
        assert tracemalloc.get_traced_memory()[1] < 100_000_000
    finally:
        tracemalloc.stop()
    assert await library.history.games(1) == []


RESAVED = {
    "with a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "as UTF-16": lambda text: text.encode("utf-16"),
    "as big-endian UTF-16, unmarked": lambda text: text.encode("utf-16-be"),
    "with Windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "with blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "with no last line end": lambda text: text.rstrip().encode(),
    "with accents apart": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.mark.parametrize("how", RESAVED)
@pytest.mark.parametrize("kind", ["export", "backup"])
async def test_a_resaved_file_reads_the_same_as_a_clean_one(library, elsewhere, kind, how):
    await library.archive.import_file(FOUR)
    table = await library.open((await library.history.latest()).id)
    content, _ = await library.archive.export(table.id, "host")
    if kind == "backup":
        content = gzip.decompress(await backup_file(library))
    assert await imported(elsewhere, RESAVED[how](content.decode())) == (1, 0)
    assert (await elsewhere.open(table.id)).view() == table.view()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
async def test_a_backup_in_a_windows_code_page_is_refused(library, elsewhere, three_games, pack):
    text = gzip.decompress(await backup_file(library)).decode().replace("Fox", "Föx")
    with pytest.raises(GameFileError, match="save it as UTF-8"):
        await elsewhere.archive.import_file(pack(text.encode("cp1252")))


async def test_a_renamed_name_with_joined_emoji_comes_back(library, elsewhere, three_games):
    await library.history.rename(await person(library, "Owlet"), "👩\u200d🚀")
    await library.history.merge(await person(library, "👩\u200d🚀"), await person(library, "Owl"))
    assert await imported(elsewhere, await backup_file(library)) == (3, 0)


async def test_exports_leave_out_other_devices_tickets_until_the_reveal(library, elsewhere):
    table = await library.start(GameKind.PLAY_ALONG, BOARD)
    await table.act(act.AddPlayer(1, Color.RED))
    await table.act(act.Share("starter", 1))
    await table.join("guest", Color.BLUE)
    await table.act(act.HoldTicket(1, "berlin-roma"), viewer=Viewer("host", 1))
    blue = Viewer("guest", 2)
    for move in (act.HoldTicket(2, "paris-wien"), act.HoldTicket(2, "london-wien"), act.Undo(7)):
        await table.act(move, viewer=blue)
    await table.act(act.Claim(2, "brest-paris"), viewer=blue)

    early, record = await library.archive.export(table.id, "starter")
    written = await library.archive.back_up("starter")
    (backup,) = written.files
    assert (record.withheld, written.incomplete) == (("blue",), 1)
    for content in (early, gzip.decompress(backup)):
        assert b"berlin-roma" in content
        assert b"wien" not in content.lower()
    assert b"roma" not in (await library.archive.export(table.id, "guest"))[0].lower()
    assert "wien" not in repr(table.replay())

    await elsewhere.archive.import_file(early)
    await table.act(act.EndGame())
    await table.act(act.Reveal())
    assert await imported(elsewhere, (await library.archive.export(table.id, "starter"))[0]) == (
        1,
        0,
    )
    assert (await elsewhere.open(table.id)).view().game.players == table.view().game.players
