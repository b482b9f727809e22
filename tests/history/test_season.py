"""Seasons, streaks, filters, what is notable, and a game's date, place and note."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.files.bg_stats import Finisher, play_link
from companion.history.merging import Keep
from companion.history.season import Feat, Season, notable, results_by_person
from companion.history.selection import Filter
from companion.rules import actions as act
from companion.rules.details import Details
from companion.rules.refusals import BadDetails
from companion.table.store import GameKind
from tests.games.positions import BOARD
from tests.games.tables import finished
from tests.support.stores import fresh_library, imported

pytestmark = pytest.mark.anyio

# From the winner down: worth 21, 15, 7, 4 and 1.
ROUTES = "petrograd-stockholm", "palermo-smyrna", "palermo-roma", "brest-paris", "dieppe-paris"
MAY = datetime(2019, 5, 4, 12, tzinfo=UTC)


async def played(library, *names, routes=ROUTES, date=None):
    table = await finished(library, *zip(names, BOARD.player_colors, routes, strict=False))
    if date:
        await table.act(act.Describe(Details(date)))
    return table


async def feats(library, table):
    history = library.history
    game = next(game for game in await history.finished() if game.id == table.id)
    found = notable(game.summary, (await history.past_of(table.id)).games)
    return [(each.feat, each.who.given_name, each.amount) for each in found]


async def test_what_is_notable_is_true_of_the_day_it_was_played(library):
    low = ROUTES[2:]
    tables = [await played(library, "Fox", "Owl", routes=low) for _ in range(3)]
    tables.append(await played(library, "Owl", "Fox", routes=(ROUTES[0], ROUTES[3])))
    assert [await feats(library, table) for table in tables] == [
        [],
        [(Feat.WINS_RUNNING, "Fox", 2)],
        [(Feat.WINS_RUNNING, "Fox", 3)],
        [
            (Feat.FIRST_WIN, "Owl", 3),
            (Feat.BEST_SCORE, "Owl", 43),
            (Feat.LONGEST_PATH, "Owl", 8),
            (Feat.RUN_ENDED, "Fox", 3),
        ],
    ]
    await tables[3].act(act.Describe(Details(MAY)))
    assert await feats(library, tables[3]) == []


async def test_a_season_counts_those_beaten_and_streaks_skip_games_not_played(library):
    for names in (("Fox", "Owl"), ("Elk", "Owl", ""), ("Fox", "Elk"), ("Owl", "Fox", "Elk", "")):
        await played(library, *names)
    table = results_by_person(await library.history.finished())
    assert [
        (f.who.given_name, round(100 * f.beaten), f.wins, f.streak, f.longest_streak) for f in table
    ] == [
        ("Fox", 89, 2, 0, 2),
        ("Owl", 50, 1, 1, 1),
        ("Elk", 44, 1, 0, 1),
    ]


async def test_a_season_ranks_by_how_well_and_not_by_how_often_or_by_one_lucky_game(library):
    regulars = [("Owl", "Elk"), ("Elk", "Owl"), ("Owl", "Elk")] * 3
    for names in (*regulars, *[("Fox", "Owl")] * 3, ("Bee", "Elk")):
        await played(library, *names)
    season = Season(await library.history.finished())
    table = [(r.who.given_name, season.places.get(r.person)) for r in season.table]
    assert table == [("Fox", 1), ("Owl", 2), ("Elk", 3), ("Bee", None)]


async def test_a_tied_record_names_each_holder_once(library):
    for names in (("Fox", "Owl"), ("Elk", "Fox"), ("Fox", "Elk")):
        await played(library, *names)
    record = (await library.history.statistics()).records[0]
    assert [who.given_name for who, _date in record.holders] == ["Fox", "Elk"]


async def test_history_lists_games_that_were_begun_and_finds_them_by_any_word(library):
    first, second = await played(library, "Émile", "Owl"), await played(library, "Fox", "Owl")
    await second.act(act.Describe(Details(MAY, "Łódź", "100% rain")))
    await library.rematch(first.id)
    people = {person.name: person.id for person in await library.history.people()}
    await library.history.rename(people["Fox"], "Vixen")
    wanted = {"": [first, second], "emi": [first], "owl łÓdź": [second], "vixen": [second]}
    wanted |= {"%": [], "RAIN fox": [second], "rain emile": []}
    for text, tables in wanted.items():
        assert [g.id for g in await library.history.find(text, 9)] == [t.id for t in tables], text


async def test_filters_pick_games_and_a_selection_of_all_agrees_with_the_sums(library):
    await played(library, "Fox", "Owl", date=MAY)
    await played(library, "Elk", "Owl", "Fox", date=datetime.now(UTC) - timedelta(40))
    await played(library, "Elk", "Owlet")
    history = library.history
    ids = {person.name: person.id for person in await history.people()}
    await history.merge(ids["Owlet"], ids["Owl"])
    games = await history.finished()
    picks = {
        Filter(year=2019): [0],
        Filter(days=30): [2],
        Filter(group=frozenset({ids["Elk"], ids["Owl"]})): [1, 2],
        Filter(players=2, days=365): [2],
        Filter(board="isle"): [],
    }
    assert {f: [games.index(game) for game in f.pick(games)] for f in picks} == picks
    assert await history.statistics(games=games) == await history.statistics()
    some = await history.statistics(games=games[1:])
    assert [(c.name, c.wins, c.games) for c in some.careers] == [
        ("Elk", 2, 2),
        ("Owl", 0, 2),
        ("Fox", 0, 1),
    ]


async def test_nobody_drops_out_for_being_ninth(library):
    for first in range(0, 15, 5):
        await played(library, *(f"Team {n}" for n in range(first, first + 5)))
    found = await library.history.statistics()
    assert (len(found.careers), len(found.rivalries)) == (15, 30)


async def test_details_leave_a_game_finished_and_travel_with_it(library):
    old = await played(library, "Fox", "Owl")
    before = await library.archive.export(old.id, "host")
    playing = await library.start_like(GameKind.PLAY_ALONG, old.view().game)
    await old.act(act.Describe(Details(MAY, "=Café <b>", "A note")))
    assert old.view().game.is_final
    assert (await library.history.latest()).id == playing.id

    with fresh_library() as other:
        await imported(other, before[0])
        content, _ = await library.archive.export(old.id, "host")
        (question,) = (await other.archive.import_file(content)).questions
        await other.archive.restorer.settle(question, Keep.INCOMING)
        copies = [(await each.history.games(9))[-1] for each in (library, other)]
    for game in copies:
        assert (game.id, game.started, game.place, game.note) == (
            old.id,
            MAY,
            "=Café <b>",
            "A note",
        )


@pytest.mark.parametrize(
    "bad",
    [
        {"place": "x" * 61},
        {"note": "\ud800"},
        {"date": MAY.replace(year=1900)},
        {"date": MAY.replace(tzinfo=None)},
    ],
)
async def test_details_that_cannot_be_stored_are_refused(library, bad):
    table = await played(library, "Fox", "Owl")
    with pytest.raises(BadDetails):
        await table.act(act.Describe(replace(Details(MAY), **bad)))


async def test_the_link_for_bg_stats_keeps_names_as_text(library):
    game = (await played(library, "Fox", "Owl")).view().game
    link = urlsplit(
        play_link(
            "id",
            MAY,
            game,
            "Europe",
            [Finisher("a", "A&b=#c+ ü", 43, 1), Finisher("b", "Owl", -2, 2)],
        )
    )
    ((key, (data,)),) = parse_qs(link.query).items()
    play = json.loads(data)
    assert (link.netloc, link.path, key, link.fragment) == (
        "app.bgstatsapp.com",
        "/createPlay.html",
        "data",
        "",
    )
    assert (play["playDate"], play["game"]["bggId"], play["game"]["noPoints"]) == (
        "2019-05-04 12:00:00",
        14996,
        False,
    )
    assert play["players"][0] == {
        "name": "A&b=#c+ ü",
        "sourcePlayerId": "a",
        "score": 43,
        "rank": 1,
        "winner": True,
        "startPlayer": False,
    }
