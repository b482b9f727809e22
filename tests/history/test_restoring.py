"""Whatever the app writes it reads back, and one bad game never holds up the others."""

import asyncio
import gzip
import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings

from companion.board import Color
from companion.files import backup
from companion.history.archive import LastBackup
from companion.history.merging import Keep
from companion.history.restoring import Progress
from companion.rules import actions as act
from companion.rules.details import Details
from companion.rules.options import Options
from companion.rules.refusals import Refusal
from companion.rules.rule import WAIVABLE
from companion.table.store import GameKind
from companion.table.view import Viewer
from companion.wording.events import narrate
from tests.games.positions import BOARD, CASES, random_piece
from tests.support.stores import backup_file, fresh_library, imported, person
from tests.support.strategies import randoms
from tools.benchmarks.history import saved_games

pytestmark = pytest.mark.anyio

DEVICES = ("laptop", "one", "two", "three")


async def test_the_backup_with_a_ticket_in_two_hands_restores(library):
    assert await imported(library, (CASES / "refused-backup.jsonl.gz").read_bytes()) == (10, 0)
    games = [(await library.open(g.id))._log.game for g in await library.history.games(10)]
    assert [game.trains for game in games if game.disputed_tickets] == [43]


async def anything(table, rng):
    """One step by any device: joining, taking over, a move, a revision or a change of set-up."""
    device = rng.choice(DEVICES)
    author, log = table.author(device), table._log
    game = log.game
    if rng.random() < 0.12 and game.devices.shared:
        await table.join(device, rng.choice([*BOARD.player_colors, None]))
        for color, asking in list(table.presence.requests.items()):
            await table.answer_request(color, asking, True, Viewer())
        await (table.take_over(device) if rng.random() < 0.2 else asyncio.sleep(0))
        return
    join = act.AddPlayer(log.next_player_id, rng.choice(BOARD.player_colors))
    if not game.players:
        await table.act(join)
        return
    player = rng.choice(game.players)
    viewer = Viewer(author, rng.choice([None, player.id]))
    view, piece = table.view(viewer), random_piece(rng, game, player)
    ticket = rng.choice([ticket.id for p in game.players for ticket in p.tickets] or ["paris-wien"])
    common = [piece, view.undo or piece, view.redo or piece, act.HoldTicket(player.id, ticket)]
    rare = [
        *(act.FollowTurns(True), act.TurnOf(player.id), act.DrawCards(player.id)),
        act.Claim(player.id, rng.choice(list(BOARD.tracks)), out_of_turn=True),
        act.Describe(Details(table.started, "Café", rng.choice(["", "“1”"]))),
        *(join, join, act.RemovePlayer(player.id), act.Recolor(player.id, join.color)),
        *(act.Rename(player.id, "Équipe"), act.DropTicket(player.id, ticket)),
        act.Correct(rng.randint(1, len(log.entries)), rng.choice([None, piece])),
        act.SetOptions(Options(BOARD.id, rng.choice(list(BOARD.variants)), rng.choice([None, 9]))),
        act.SetOptions(game.options.with_head_starts({player.color: rng.choice([0, 10])})),
        *[act.Share(device, game.devices.invitation + 1)] * 2,
        *(act.EndGame(), act.Reopen(), act.Reveal(), act.Finish(), act.Amend(), act.Amend()),
    ]
    await table.act(rng.choice(common if rng.random() < 0.6 else rare), WAIVABLE, viewer)


@settings(max_examples=10)
@given(randoms)
async def test_any_devices_backup_of_any_play_reads_back(rng):
    with fresh_library() as library:
        table = await library.start(rng.choice([GameKind.FINISHED, GameKind.PLAY_ALONG]), BOARD)
        for _ in range(3):
            for _ in range(50):
                with suppress(Refusal):
                    await anything(table, rng)
            if players := table.view().game.players:
                (content,) = (await library.archive.back_up(rng.choice(DEVICES))).files
                assert await imported(library, content) == (0, 1)
                with fresh_library() as elsewhere:
                    assert await imported(elsewhere, content) == (1, 0)
                    copies = (await elsewhere.open(table.id)).view().game.players
                assert [(p.who, p.routes, p.stations) for p in copies] == [
                    (p.who, p.routes, p.stations) for p in players
                ]


async def test_every_good_game_comes_in_and_each_bad_one_is_named(library, elsewhere, three_games):
    text = gzip.decompress(await backup_file(library))
    spoiled = text.replace(b'"palermo-roma"', b'"x"').replace(
        b'"Owlet","color"', b'"Owlet" "color"'
    )
    restored = await elsewhere.archive.import_file(spoiled)
    second, third = restored.failed
    assert (restored.added, second.label, second.cause[:14]) == (1, "Game 2", "not valid JSON")
    assert third.label.endswith('"Fox", "=1+1"')
    assert "log entry 2" in third.cause
    part = text[: text.rindex(b"\n", 0, -1) + 1]
    with pytest.raises(backup.DamagedBackup):
        await elsewhere.archive.import_file(part)
    cut_short = await elsewhere.archive.import_file(part, despite_damage=True)
    assert (cut_short.added, cut_short.known, cut_short.missing) == (1, 1, 1)


async def test_nothing_is_taken_from_a_damaged_backup_until_that_is_asked_for(library):
    content = (CASES / "damaged-backup.jsonl.gz").read_bytes()
    with pytest.raises(backup.DamagedBackup):
        await library.archive.import_file(content)
    assert (await library.history.games(9), await library.history.people()) == ([], [])
    assert (await library.archive.import_file(content, despite_damage=True)).added > 0


async def test_padding_is_never_stepped_through(library, elsewhere, three_games, monkeypatch):
    content, reads, read = await backup_file(library), [], gzip._PaddedFile.read
    monkeypatch.setattr(gzip._PaddedFile, "read", lambda *args: reads.append(1) or read(*args))
    assert await imported(elsewhere, content.ljust(backup.MAX_BACKUP_BYTES, b"\0")) == (3, 0)
    for stuffing in (bytes(1_000_000), gzip.compress(b"") * 50_000):
        with pytest.raises(ValueError, match="over the limit"):
            await elsewhere.archive.import_file(content + stuffing + gzip.compress(b"\n"))
    assert len(reads) < 1000


async def test_more_games_than_one_file_takes_make_several(
    library, elsewhere, three_games, monkeypatch
):
    monkeypatch.setattr(backup, "MAX_GAMES", 2)
    files = (await library.archive.back_up("host")).files
    assert [await imported(elsewhere, content) for content in files] == [(2, 0), (1, 0)]


@pytest.fixture
async def corrected(library, elsewhere, three_games):
    """Both have the first game. Each has since changed it in its own way."""
    game_id = three_games[0].id
    await imported(elsewhere, (await library.archive.export(game_id, "host"))[0])
    for where, route in ((library, "lisboa-madrid"), (elsewhere, "palermo-roma")):
        table = await where.open(game_id)
        for move in (act.Amend(), act.Claim(2, route), act.Finish()):
            await table.act(move)
    return (await elsewhere.archive.export(game_id, "host"))[0]


@pytest.mark.parametrize(
    ("keep", "totals", "binned"),
    [(Keep.STORED, [27], []), (Keep.INCOMING, [30], [27]), (Keep.BOTH, [27, 30], [])],
)
async def test_copies_that_differ_are_shown_and_either_or_both_kept(
    library, three_games, corrected, keep, totals, binned
):
    restored = await library.archive.import_file(corrected)
    (conflict,) = restored.questions
    assert (restored.added, restored.known) == (0, 0)
    assert [
        list(map(narrate, side)) for side in (conflict.only_stored, conflict.only_incoming)
    ] == [
        ["Owl claims Lisboa–Madrid"],
        ["Owl claims Palermo–Roma"],
    ]
    await library.archive.restorer.settle(conflict, keep)
    owls = await library.history.games(9, await person(library, "Owl"))
    assert sorted(game.summary.seats[1].total for game in owls) == totals
    assert [game.summary.seats[1].total for game in await library.history.deleted(9)] == binned
    again = await library.archive.import_file(corrected)
    assert (again.added, again.questions) == (0, [])


async def test_a_file_corrected_by_hand_is_no_duplicate(library, three_games):
    data = json.loads((await library.archive.export(three_games[0].id, "host"))[0])
    del data["log"]
    assert await imported(library, json.dumps(data).encode()) == (0, 1)
    data["players"][0]["tickets"] = [["Paris", "Wien"]]
    (conflict,) = (await library.archive.import_file(json.dumps(data).encode())).questions
    assert list(map(narrate, conflict.only_incoming)) == ["Fox holds Paris–Wien"]


async def test_a_difference_gives_no_secret_ticket_away(library, elsewhere):
    table = await library.start(GameKind.PLAY_ALONG, BOARD)
    await table.act(act.AddPlayer(1, Color.RED))
    await imported(elsewhere, await backup_file(library))
    await (await elsewhere.open(table.id)).act(act.Claim(1, "brest-paris"))
    await table.act(act.HoldTicket(1, "paris-wien"))
    (conflict,) = (await library.archive.import_file(await backup_file(elsewhere))).questions
    assert list(map(narrate, conflict.only_stored)) == ["A change to a player’s tickets"]


async def test_long_work_lets_other_tables_tap_and_can_be_stopped(library, elsewhere, store):
    await store.put_games(list(saved_games(80)))
    content, table = await backup_file(library), await elsewhere.start_example(BOARD)
    progress = Progress()
    restoring = asyncio.create_task(elsewhere.archive.import_file(content, progress))
    while progress.done < 30:
        await table.act(act.Rename(1, str(progress.done)))
        await asyncio.sleep(0)
    progress.cancelled = True
    added = (await restoring).added
    assert 30 <= added == progress.done < progress.total == 80
    assert await imported(elsewhere, content) == (80 - added, added)
    assert (await library.archive.back_up("host", progress=Progress(cancelled=True))).files == []


async def test_a_backup_is_due_after_five_games_or_a_month(library, three_games):
    assert await library.archive.last_backup() == LastBackup(None, 3)
    await library.archive.note_backup(made := await library.archive.back_up("host"))
    assert await library.archive.last_backup() == LastBackup(made.began, 0)
    long_ago = datetime.now(UTC) - timedelta(days=31)
    cases = [(None, 4), (None, 5), (made.began, 4), (long_ago, 0), (long_ago, 1)]
    assert [LastBackup(*case).is_due for case in cases] == [False, True, False, False, True]


async def test_games_from_a_backup_need_no_backup(library, elsewhere, three_games):
    await imported(elsewhere, await backup_file(library))
    assert (await elsewhere.archive.last_backup()).games_since == 0


async def test_a_file_past_a_limit_is_told_that_limit(library, elsewhere, three_games):
    table = three_games[0]
    await table.act(act.Describe(Details(table.started, "", "short")))
    data = json.loads((await library.archive.export(table.id, "host"))[0])
    with pytest.raises(ValueError, match="a note 500"):
        await elsewhere.archive.import_file(json.dumps(data).replace("short", "x" * 501).encode())
    data["log"] += [data["log"][1]] * 5000
    with pytest.raises(ValueError, match=r"5,?000 entries at most"):
        await elsewhere.archive.import_file(json.dumps(data).encode())
