from collections import Counter
from contextlib import suppress
from datetime import timedelta
from itertools import permutations

import pytest
from hypothesis import given, settings

from companion import score
from companion.board import Category, Color
from companion.history.people import name_key
from companion.rules import actions as act
from companion.rules.options import Options
from companion.rules.refusals import Refusal
from companion.storage import lookups, rows
from companion.table.store import GameKind
from companion.wording.players import name_of
from tests.games.positions import BOARD, random_piece
from tests.games.tables import random_table
from tests.support.refusals import reason
from tests.support.stores import fresh_library
from tests.support.strategies import randoms

pytestmark = pytest.mark.anyio


async def test_statistics_leave_out_examples_and_unfinished_games(library, three_games):
    await (await library.start(GameKind.FINISHED, BOARD)).act(act.AddPlayer(1, Color.RED, "Fox"))
    found = await library.history.statistics()
    fox = found.careers[0]
    assert (found.games, fox.name, fox.games, fox.wins, fox.recent_totals) == (
        3,
        "Fox",
        3,
        2,
        (26, 16, 29),
    )
    assert fox.sources == pytest.approx(
        {Category.ROUTES: 5, Category.TICKETS: 0, Category.STATIONS: 12, Category.BONUSES: 20 / 3}
    )
    assert {(r.second.name, r.ahead, r.behind) for r in found.rivalries} == {
        ("Owl", 1, 0),
        ("Owlet", 0, 1),
        ("=1+1", 1, 0),
    }
    assert (found.records[0].holders[0][0].given_name, found.records[0].value) == ("Owlet", 37)
    assert (found.routes[BOARD][0][0].id, found.routes[BOARD][0][1]) == ("brest-paris", 3)


async def test_deleting_can_be_undone_until_the_game_is_purged(library, three_games, monkeypatch):
    first = three_games[0]
    await library.set_deleted(first.id, True)
    assert await library.open(first.id) is None
    assert "deleted" in reason(first.would_refuse(act.DrawCards(1)))
    assert (await library.history.statistics()).games == 2
    await library.set_deleted(first.id, False)
    assert (await library.history.statistics()).games == 3

    await library.set_deleted(first.id, True)
    await library.start(GameKind.FINISHED, BOARD)
    assert [game.id for game in await library.history.deleted(9)] == [first.id]
    for module in (rows, lookups):
        monkeypatch.setattr(module, "KEEP_DELETED", timedelta(0))
    assert await library.history.deleted(9) == []
    await library.start(GameKind.FINISHED, BOARD)
    await library.set_deleted(first.id, False)
    assert (await library.history.statistics()).games == 2


async def test_a_rematch_keeps_the_players_and_the_options(library, three_games):
    await three_games[0].act(act.Amend())
    await three_games[0].act(act.SetOptions(Options(BOARD.id, variant="1912-mega", trains=50)))
    game = (await library.start_like(GameKind.PLAY_ALONG, three_games[0].view().game)).view().game
    assert [(name_of(p), p.color, p.routes) for p in game.players] == [
        ("Fox", "red", ()),
        ("Owl", "blue", ()),
    ]
    assert game.options == Options(BOARD.id, variant="1912-mega", trains=50, play_along=True)


@settings(max_examples=4)
@given(randoms)
async def test_the_running_sums_agree_with_counting_every_game(rng):
    with fresh_library() as library:
        await check_the_running_sums(library, rng)


async def check_the_running_sums(library, rng):
    tables = [await random_table(library, rng, moves=25) for _ in range(6)]
    for table in tables * 8:
        game = table.view().game
        rename = act.Rename(rng.choice(game.players).id, rng.choice(["Fox", "FOX ", "Owl", ""]))
        if name_key(rename.name) in [name_key(player.given_name) for player in game.players]:
            rename = act.Rename(rename.player, "")  # or there would be two people of the name
        with suppress(Refusal):
            await table.act(act.Amend())
            await table.act(rng.choice([random_piece(rng, game), rename, act.Reopen()]))
            await table.act(act.EndGame())
            await table.act(rng.choice([act.Finish(), act.Finish(), act.FollowTurns(False)]))
        await library.set_deleted(table.id, rng.random() < 0.15)

    games = [table.view().game for table in tables if not table.deleted]
    results = [score(game).players for game in games if game.is_final]
    found = await library.history.statistics()
    assert found.games == len(results) > 0
    for career in found.careers:
        own = [s for result in results for s in result if name_key(s.name) == name_key(career.name)]
        assert (career.games, career.wins) == (len(own), sum(s.rank == 1 for s in own))
        assert career.recent_totals == tuple(s.total for s in own)
        assert career.tickets_completed == sum(s.tickets_completed for s in own)
        assert career.sources[Category.TICKETS] == sum(s.ticket_points for s in own) / len(own)
    pairs = (pair for result in results for pair in permutations(result, 2))
    ahead = Counter((name_key(a.name), name_key(b.name)) for a, b in pairs if a.rank < b.rank)
    for rivalry in found.rivalries:
        first, second = name_key(rivalry.first.name), name_key(rivalry.second.name)
        assert (rivalry.ahead, rivalry.behind) == (ahead[first, second], ahead[second, first])
    everyone = [s for result in results for s in result]
    assert found.records[0].value == max(s.total for s in everyone)
    assert sum(times for _, times in found.routes[BOARD]) == sum(
        len(s.player.routes) for s in everyone
    )
    seated = sum(person.games for person in await library.history.people())
    assert seated == sum(bool(s.player.given_name) for s in everyone)
