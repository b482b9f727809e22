import csv
import gzip
import io
import json
import random
from contextlib import closing, suppress
from datetime import timedelta

import pytest

from companion import read_game, score
from companion.files.json_text import GameFileError
from companion.files.report import result_json
from companion.rules import actions as act
from companion.rules.game import Color
from companion.rules.options import Options
from companion.rules.rule import WAIVABLE, Refusal
from companion.storage import sql_store
from companion.storage.sql_store import SqlStore
from companion.table.library import Library
from companion.table.store import Kind
from companion.table.view import Viewer
from tests.files.test_game_file import mutated
from tests.support.positions import BOARD, CASES, random_piece

pytestmark = pytest.mark.anyio

FOUR = (CASES / "four-players.json").read_bytes()


@pytest.fixture
def elsewhere(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    with closing(SqlStore(tmp_path / "elsewhere")) as store:
        yield Library(store)


async def finished(library, *players):
    """Play a game in which each player, given as (name, colour, route), claims one route."""
    table = await library.start(Kind.FINISHED)
    for seat, (name, color, route) in enumerate(players, start=1):
        await table.act(act.AddPlayer(seat, Color(color), name))
        await table.act(act.Claim(seat, route))
    await table.act(act.Reveal())
    return table


@pytest.fixture
async def three_games(library):
    await (await library.start_example()).act(act.Reveal())
    return [
        await finished(library, ("Fox", "red", "brest-paris"), ("Owl", "blue", "dieppe-paris")),
        await finished(
            library, ("FOX", "red", "brest-paris"), ("Owlet", "green", "palermo-smyrna")
        ),
        await finished(library, ("Fox", "black", "palermo-roma"), ("=1+1", "blue", "brest-paris")),
    ]


async def test_people_are_remembered_whatever_the_case_and_can_be_merged(library, three_games):
    people = await library.people()
    assert (people[0].name, people[0].color, people[0].games) == ("Fox", "red", 3)
    assert len(people) == 4

    before = await library.rename("Owlet", " owl".strip().title())
    assert [game.id for game in await library.history(9, "OWL")] == [
        t.id for t in three_games[1::-1]
    ]
    await library.rename("Owl", "Héron")
    assert {(p.name, p.games) for p in await library.people()} == {
        ("Fox", 3),
        ("Héron", 2),
        ("=1+1", 1),
    }
    await library.restore_names(before)
    assert "Owlet" in {person.name for person in await library.people()}


async def test_statistics_leave_out_examples_and_unfinished_games(library, three_games):
    await (await library.start(Kind.FINISHED)).act(act.AddPlayer(1, Color.RED, "Fox"))
    found = await library.statistics()
    fox = found.careers[0]
    assert (found.games, fox.name, fox.games, fox.wins, fox.recent_totals) == (
        3,
        "Fox",
        3,
        2,
        (26, 16, 29),
    )
    assert fox.sources == pytest.approx(
        {"Routes": 5, "Tickets": 0, "Stations": 12, "Express": 20 / 3}
    )
    assert {(r.second.name, r.ahead, r.behind) for r in found.rivalries} == {
        ("Owl", 1, 0),
        ("Owlet", 0, 1),
        ("=1+1", 1, 0),
    }
    assert (found.records[0].name, found.records[0].value) == ("Owlet", 37)
    assert (found.routes[0][0].id, found.routes[0][1]) == ("brest-paris", 3)


async def test_deleting_can_be_undone_until_the_game_is_purged(library, three_games, monkeypatch):
    first, second, _ = three_games
    await library.set_deleted(first.id, True)
    assert await library.open(first.id) is None
    assert "deleted" in first.objection(act.DrawCards(1)).reason
    assert (await library.statistics()).games == 2
    await library.set_deleted(first.id, False)
    assert (await library.statistics()).games == 3

    await library.set_deleted(first.id, True)
    monkeypatch.setattr(sql_store, "KEEP_DELETED", timedelta(0))
    await library.set_deleted(second.id, False)
    await library.set_deleted(first.id, False)
    assert (await library.statistics()).games == 2


async def test_a_rematch_keeps_the_players_and_the_options(library, three_games):
    await three_games[0].act(act.SetOptions(Options(variant="1912-mega", trains=50)))
    game = (await library.start(Kind.PLAY_ALONG, like=three_games[0].view().game)).view().game
    assert [(p.name, p.color, p.routes) for p in game.players] == [
        ("Fox", "red", ()),
        ("Owl", "blue", ()),
    ]
    assert game.options == Options(variant="1912-mega", trains=50, play_along=True)


async def test_the_csv_keeps_accents_and_formulas_as_text(library, three_games):
    await library.rename("Fox", 'Zorro, "él"')
    content = await library.results_csv()
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [(row["player"], row["total"]) for row in rows[-2:]] == [
        ('Zorro, "él"', "29"),
        ("'=1+1", "16"),
    ]


async def random_table(library, rng):
    table = await library.start(rng.choice([Kind.FINISHED, Kind.PLAY_ALONG]))
    options = Options(
        variant=rng.choice(list(BOARD.variants)),
        trains=rng.choice([None, 20, 60]),
        open_doubles=rng.random() < 0.5,
        european_express=rng.random() < 0.5,
        ticket_points=rng.choice([(), (("angora-paris", 13),)]),
    )
    await table.act(act.SetOptions(options))
    for seat, color in enumerate(rng.sample(list(Color), rng.randint(2, 5)), start=1):
        await table.act(act.AddPlayer(seat, color, rng.choice(["", f"Équipe {seat}"])))
    for _ in range(90):
        view, piece = table.view(), random_piece(rng, table.view().game)
        action = rng.choice(
            [piece] * 12 + [view.redo or piece, act.Correct(rng.randint(7, 40), None)]
        )
        if isinstance(action, act.HoldTicket) and action.ticket in repr(table._log.game.players):
            continue
        with suppress(Refusal):
            await table.act(action, WAIVABLE if rng.random() < 0.2 else ())
            if rng.random() < 0.1 and not isinstance(action, act.HoldTicket):
                await table.act(table.view().undo)
    await table.act(act.EndGame())
    return table


@pytest.mark.parametrize("seed", range(12))
async def test_export_then_import_gives_the_same_game_and_score(library, elsewhere, seed):
    table = await random_table(library, random.Random(seed))
    content, _ = await library.export(table.id, "host")
    assert await elsewhere.take_in(content) == (1, 0)
    assert await elsewhere.take_in(content) == (0, 1)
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
    assert await library.take_in(FOUR) == (1, 0)
    assert await library.take_in(FOUR.decode().replace("Wien", "vienna").encode("utf-16")) == (0, 1)
    assert [seat.total for seat in (await library.latest()).summary.seats] == [115, 139, 112, 122]


async def test_a_backup_restores_games_and_names_without_duplicates(
    library, elsewhere, three_games
):
    await library.rename("Owlet", "Owl")
    content, written = await library.back_up("host")
    assert (written.games, await elsewhere.take_in(content)) == (3, (3, 0))
    assert await elsewhere.take_in(gzip.decompress(content)) == (0, 3)
    assert await elsewhere.statistics() == await library.statistics()


async def test_a_bad_file_changes_nothing_and_says_why(library, elsewhere, three_games):
    content, _ = await library.back_up("host")
    text = gzip.decompress(content)
    edited = json.loads((await library.export(three_games[0].id, "host"))[0])
    edited["players"][0]["routes"] = []
    bad = {
        content[:-30]: "damaged or cut short",
        text[: text.rindex(b"\n", 0, -1) + 1]: "should hold 3 games",
        text.replace(
            b'"track":"palermo-roma"', b'"track":"x"'
        ): "game 3 of the backup: log entry 2",
        text.replace(b'backup":1', b'backup":2'): "update the app",
        gzip.compress(b"{}"): "not a backup",
        gzip.compress(b" " * 50_000_000, 1): "over the limit of 5 MB",
        bytes(30_000_001): "over the limit of 30 MB",
        json.dumps(edited).encode(): "tell different games",
    }
    for upload, message in bad.items():
        with pytest.raises(GameFileError, match=message):
            await elsewhere.take_in(upload)
    assert await elsewhere.history(9) == []


@pytest.mark.parametrize("seed", range(4))
async def test_a_mangled_export_or_backup_is_read_or_refused_in_one_line(library, elsewhere, seed):
    rng = random.Random(seed)
    table = await random_table(library, rng)
    export, _ = await library.export(table.id, "host")
    backup = gzip.decompress((await library.back_up("host"))[0])
    refusals = []
    for number in range(150):
        fresh = {**json.loads(export), "id": f"{number:032}"}
        raw = bytearray(backup)
        raw[rng.randrange(len(raw))] = rng.randrange(256)
        try:
            await elsewhere.take_in(
                json.dumps(mutated(rng, fresh)).encode() if number % 3 else bytes(raw)
            )
        except GameFileError as error:
            refusals.append(str(error))
    assert all(text.isprintable() and len(text) < 400 for text in refusals)
    for listed in await elsewhere.history(200):
        opened = await elsewhere.open(listed.id)
        assert len(opened.log_lines()) >= len(opened.replay())


async def test_exports_leave_out_other_devices_tickets_until_the_reveal(library, elsewhere):
    table = await library.start(Kind.PLAY_ALONG)
    await table.act(act.AddPlayer(1, Color.RED))
    await table.act(act.Share("starter", 1))
    await table.join("guest", Color.BLUE)
    await table.act(act.HoldTicket(1, "berlin-roma"), viewer=Viewer("host", 1))
    blue = Viewer("guest", 2)
    for move in (act.HoldTicket(2, "paris-wien"), act.HoldTicket(2, "london-wien"), act.Undo(7)):
        await table.act(move, viewer=blue)
    await table.act(act.Claim(2, "brest-paris"), viewer=blue)

    early, record = await library.export(table.id, "starter")
    backup, written = await library.back_up("starter")
    assert (record.withheld, written.incomplete) == (("blue",), 1)
    for content in (early, gzip.decompress(backup)):
        assert b"berlin-roma" in content
        assert b"wien" not in content.lower()
    assert b"roma" not in (await library.export(table.id, "guest"))[0].lower()
    assert "wien" not in repr(table.replay())

    await elsewhere.take_in(early)
    await table.act(act.EndGame())
    await table.act(act.Reveal())
    assert await elsewhere.take_in((await library.export(table.id, "starter"))[0]) == (1, 0)
    assert (await elsewhere.open(table.id)).view().game.players == table.view().game.players
