import asyncio
from contextlib import closing

import pytest

from companion.board import Color
from companion.history.library import Library
from companion.rules import actions as act
from companion.rules.refusals import Refusal
from companion.storage.sql_store import SqlStore
from companion.table.intent import track_to_claim
from companion.table.store import GameKind, Overtaken
from companion.wording.events import narrate
from companion.wording.players import name_of
from tests.games.positions import BOARD, CASES, position, track

pytestmark = pytest.mark.anyio


async def test_listeners_hear_of_an_action_only_once_it_is_saved(store, library, monkeypatch):
    table, events = await library.start_example(BOARD), []
    append = store.append

    async def noting(*args):
        events.append(("saving", name_of(table.view().game.players[0])))
        await append(*args)
        events.append(("saved", name_of(table.view().game.players[0])))

    monkeypatch.setattr(store, "append", noting)
    table.listeners.add(lambda _: events.append(("told", name_of(table.view().game.players[0]))))
    await table.act(act.Rename(1, "Crimson"))
    assert events == [("saving", "Red"), ("saved", "Red"), ("told", "Crimson")]


async def test_of_two_claims_at_once_one_wins(library):
    table = await library.start_example(BOARD)
    claims = [table.act(act.Claim(player, "brest-paris")) for player in (2, 3)]
    won, lost = await asyncio.gather(*claims, return_exceptions=True)
    assert narrate(won) == "Blue claims Brest–Paris"
    assert isinstance(lost, Refusal)


async def test_a_second_app_on_the_same_file_cannot_overwrite_the_first(tmp_path, library):
    table = await library.start_example(BOARD)
    with closing(SqlStore(tmp_path)) as store:
        twin = await Library(store).open(table.id)
        await table.act(act.Rename(1, "Crimson"))
        with pytest.raises(Overtaken):
            await twin.act(act.Rename(2, "Navy"))
        await twin.act(act.Rename(2, "Navy"))
        assert [name_of(p) for p in twin.view().game.players[:2]] == ["Crimson", "Navy"]


async def test_starting_another_game_loses_none(library):
    await library.archive.import_file((CASES / "four-players.json").read_bytes())
    first = await library.open((await library.history.latest()).id)
    second = await library.start(GameKind.FINISHED, BOARD)
    await second.act(act.AddPlayer(1, Color.BLACK))
    await library.start(GameKind.FINISHED, BOARD)  # nobody sat down, so it is not listed
    listed = await library.history.games(10)
    assert [game.id for game in listed] == [second.id, first.id]
    assert [seat.total for seat in listed[1].summary.seats] == [115, 139, 112, 122]
    assert await library.open(first.id) is first
    assert await library.open("no-such-game") is None


def test_what_a_tap_on_a_double_claims():
    taken, twin = track("Paris-Frankfurt"), track("Paris-Frankfurt", 1)
    four = position(red="", blue="Paris-Frankfurt", green="", yellow="")
    three = position(red="", blue="Paris-Frankfurt", green="")
    assert track_to_claim(four, four.players[0], taken) is twin
    assert track_to_claim(four, four.players[1], taken) is None
    assert track_to_claim(three, three.players[0], taken) is None
    assert track_to_claim(three, three.players[0], twin) is twin  # and the referee refuses it
