"""Two devices that exchange files end alike, and nothing changes unasked."""

import json
import sqlite3
from contextlib import suppress

import pytest
from hypothesis import given, settings

from companion.files.export import Export
from companion.history.merging import Conflict, Deletion, Keep, second_id
from companion.rules import actions as act
from companion.rules.refusals import Refusal
from companion.storage import copying
from companion.table.store import GameKind
from tests.games.tables import finished
from tests.support.stores import backup_file, fresh_library, games_by_name, imported, person
from tests.support.strategies import randoms

pytestmark = pytest.mark.anyio

NAMES = "Fox", "Owl", "Elk", "Yak", "Ant"
ROUTES = "lisboa-madrid", "palermo-roma", "palermo-smyrna", "berlin-wien", "roma-venezia"


async def results(library):
    return {
        game.id: [(seat.total, seat.rank) for seat in game.summary.seats]
        for game in await library.history.finished()
    }


async def records(library):
    games = await library.history.finished()
    names = {game.id: [seat.name for seat in game.summary.seats] for game in games}
    return await results(library), names, [p for p in await games_by_name(library) if p[1]]


async def correct(library, game_id, *moves):
    table = await library.open(game_id)
    await table.act(act.Amend())
    for move in moves:
        with suppress(Refusal):
            await table.act(move)
    await table.act(act.Finish())


async def change_something(library, rng):
    games = [game.id for game in await library.history.finished()]
    people = [each.id for each in await library.history.people()]
    kind = rng.choice(["play", "correct", "delete", "rename", "merge"]) if games else "play"
    with suppress(Refusal):
        if kind == "play":
            one, other = rng.sample(NAMES, 2)
            await finished(library, (one, "red", "brest-paris"), (other, "blue", "dieppe-paris"))
        elif kind == "correct":
            await correct(library, rng.choice(games), act.Claim(2, rng.choice(ROUTES)))
        elif kind == "delete":
            await library.set_deleted(rng.choice(games), True)
        elif kind == "rename":
            await library.history.rename(rng.choice(people), f"Name {rng.randrange(10**6)}")
        else:
            await library.history.merge(*rng.sample(people, 2))


async def send(source, target, rng):
    """Restore a backup, and give any of the answers that do not keep the devices apart."""
    before = await results(target)
    # Where the other device has kept both copies, the one here may move to its second id.
    moved = {game.id: second_id(game) for game in await target._store.read_games(list(before))}
    questions = (await target.archive.import_file(await backup_file(source))).questions
    after = await results(target)
    assert [n for n in before if before[n] not in (after.get(n), after.get(moved[n]))] == []
    while questions:
        question = questions.pop()
        both = isinstance(question, Conflict) and rng.random() < 0.5
        answer = await target.archive.restorer.settle(
            question, Keep.BOTH if both else Keep.INCOMING
        )
        questions += filter(None, [answer.follow_up])
    return before != await results(target)


@settings(max_examples=25)
@given(randoms)
async def test_two_devices_end_alike_whatever_they_did_in_whatever_order(rng):
    with fresh_library() as one, fresh_library() as other:
        for _ in range(16):
            here, there = rng.sample([one, other], 2)
            await (send(here, there, rng) if rng.random() < 0.35 else change_something(here, rng))
        here, there = rng.sample([one, other], 2)
        for _ in range(2):
            await send(here, there, rng)
            await send(there, here, rng)
        assert await records(one) == await records(other)
        assert (await one.archive.import_file(await backup_file(other))).questions == []


@pytest.fixture
async def game_id(library, elsewhere, three_games):
    """Fox beats Owl in it, and both devices have it."""
    await imported(elsewhere, await backup_file(library))
    return three_games[0].id


async def file_of(library, game_id):
    return (await library.archive.export(game_id, "host"))[0]


async def test_a_finished_result_changes_only_when_asked_and_that_can_be_undone(
    library, elsewhere, game_id
):
    before = await records(library)
    await correct(elsewhere, game_id, act.Claim(2, "palermo-smyrna"))
    (question,) = (await library.archive.import_file(await file_of(elsewhere, game_id))).questions
    assert await records(library) == before
    answer = await library.archive.restorer.settle(question, Keep.INCOMING)
    assert await results(library) == await results(elsewhere)
    await library.archive.restorer.undo(answer)
    assert (await records(library), await library.history.deleted(9)) == (before, [])


async def test_a_copy_that_was_only_reopened_leaves_the_game_finished(library, elsewhere, game_id):
    await (await elsewhere.open(game_id)).act(act.Amend())
    await library.archive.import_file(await file_of(elsewhere, game_id))
    assert game_id in await results(library)


async def test_a_corrected_name_takes_the_win_along(library, elsewhere, game_id):
    await correct(elsewhere, game_id, act.Rename(1, "Elk"))
    (question,) = (await library.archive.import_file(await file_of(elsewhere, game_id))).questions
    await library.archive.restorer.settle(question, Keep.INCOMING)
    careers = (await library.history.statistics()).careers
    assert {c.name: c.wins for c in careers if c.name in ("Elk", "Fox")} == {"Elk": 1, "Fox": 1}


async def test_a_corrected_date_is_a_difference(library, game_id):
    data = json.loads(await file_of(library, game_id)) | {"date": "2020-02-02"}
    (question,) = (await library.archive.import_file(json.dumps(data).encode())).questions
    await library.archive.restorer.settle(question, Keep.INCOMING)
    assert (await library.open(game_id)).started.year == 2020


@pytest.mark.parametrize("keep", [Keep.INCOMING, Keep.BOTH])
async def test_renames_and_merges_travel_and_split_nobody(library, elsewhere, game_id, keep):
    await elsewhere.history.merge(await person(elsewhere, "Owlet"), await person(elsewhere, "Owl"))
    await library.history.rename(await person(library, "Fox"), "Vixen")
    await correct(elsewhere, game_id, act.Claim(2, "palermo-smyrna"))
    (question,) = (await library.archive.import_file(await backup_file(elsewhere))).questions
    await library.archive.restorer.settle(question, keep)
    extra = keep is Keep.BOTH
    assert await games_by_name(library) == [("=1+1", 1), ("Owl", 2 + extra), ("Vixen", 3 + extra)]


async def test_a_deletion_is_asked_about_once_on_each_side(library, elsewhere, game_id):
    earlier = await backup_file(library)
    await library.set_deleted(game_id, True)
    for where, content in ((library, earlier), (elsewhere, await backup_file(library))):
        before = await results(where)
        (question,) = (await where.archive.import_file(content)).questions
        assert isinstance(question, Deletion)
        await where.archive.restorer.settle(question, Keep.STORED)
        assert (await where.archive.import_file(content)).questions == []
        assert await results(where) == before


async def test_the_bin_stays_the_bin_through_a_copy_and_a_fresh_start(library, three_games):
    binned = three_games[0].id
    await library.archive.copies.keep_todays()
    await library.set_deleted(binned, True)
    (copy,) = await library.archive.copies.all()
    await library.archive.import_copy(copy.name)
    assert binned not in await results(library)
    await library.archive.import_copy(await library.archive.copies.set_aside())
    assert [game.id for game in await library.history.deleted(9)] == [binned]
    assert len(await results(library)) == 2


def test_a_copy_that_is_cut_short_leaves_the_one_before(tmp_path, monkeypatch):
    class Dying(sqlite3.Connection):
        def backup(self, target):
            target.execute("CREATE TABLE half (x)")
            raise SystemExit

    copy, connect = tmp_path / "games.copy.sqlite3", sqlite3.connect
    copy.write_bytes(b"")
    monkeypatch.setattr(sqlite3, "connect", lambda path: connect(path, factory=Dying))
    with pytest.raises(SystemExit):
        copying.copy_database(tmp_path / "games.sqlite3", copy)
    assert (copying.copies_beside(tmp_path / "games.sqlite3"), copy.read_bytes()) == ([copy], b"")


async def test_a_game_in_the_bin_blocks_no_merge_and_parts_them_when_it_returns(
    library, three_games
):
    fox, owl = await person(library, "Fox"), await person(library, "Owl")
    await library.set_deleted(three_games[0].id, True)
    await library.history.merge(owl, fox)
    assert await library.history.as_they_count_now([owl]) == {fox}
    assert await library.set_deleted(three_games[0].id, False) == ["Owl"]


@pytest.mark.parametrize("kind", [kind for kind in GameKind if not kind.is_kept])
async def test_a_game_that_is_not_kept_is_in_no_backup(library, elsewhere, kind):
    own = await finished(library, ("Fox", "red", "brest-paris"), ("Owl", "blue", "dieppe-paris"))
    await library.start_like(kind, own.view().game)
    assert await imported(elsewhere, await backup_file(library)) == (1, 0)


async def test_a_result_that_was_only_looked_at_blocks_no_merge(library, elsewhere, three_games):
    theirs = await finished(
        elsewhere, ("Owl", "red", "brest-paris"), ("Owlet", "blue", "dieppe-paris")
    )
    await library.receive(Export(theirs.id, theirs.started, theirs._log))
    owl, owlet = await person(library, "Owl"), await person(library, "Owlet")
    await library.history.merge(owlet, owl)
    assert await library.archive.restorer.part_those_who_met() == []
    assert await library.history.as_they_count_now([owlet]) == {owl}
