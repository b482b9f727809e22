"""The second half of a double tap, sent before the screen has changed and after."""

from contextlib import closing

import pytest

from companion.board.geometry import cars
from companion.history.library import Library
from companion.rules import actions as act
from companion.rules.options import Options
from companion.storage.sql_store import SqlStore
from companion.table.store import GameKind
from tests.drivers.wire import Wire
from tests.games.positions import position, track
from tests.games.tables import finished

pytestmark = pytest.mark.anyio


@pytest.fixture
def games(server):
    with closing(SqlStore(server.data_dir)) as store:
        yield Library(store)


@pytest.fixture(params=["before the redraw", "after it"])
def twice(request):
    async def twice(page, first, second, then):
        await page.button(first)
        await page.pause()
        await page.event(button := await page.button(first), "click")
        if request.param == "after it":
            await page.sees(then)
            button = await page.button(second)
        await page.event(button, "click")
        await page.sees(then)
        await page.quiet_for(0.3)

    return twice


async def test_undo_under_people_undoes_once(server, games, twice):
    for name in ("Fox", "Owl", "Elk"):
        await finished(games, (name, "red", "brest-paris"), ("", "blue", "dieppe-paris"))
    page = await Wire(server).visit(server.link.replace("/?", "/people?"))
    for name in ("Owl", "Elk"):
        await page.tap(name, then="Or merge")
        await page.tap("Merge with Fox", then=f"{name} now counts")
    await twice(page, "Undo", "Undo", then="Owl now counts")
    assert [person.name for person in await games.history.people()] == ["Fox", "Elk"]
    await page.close()


async def test_a_ticket_and_undo_count_once(server, games, twice):
    table = await games.start_like(GameKind.FINISHED, position(red="", blue=""))
    page = await Wire(server).visit(server.link.replace("/?", f"/game/{table.id}/tickets?"))
    await twice(page, "Paris–Wien", "Paris–Wien", then="Red holds")
    await page.tap("Players step", then="Who is playing?")
    await page.tap("Green", then="Green joins")
    await twice(page, "Undo", "Undo", then="Undone: Green")
    await table.reload()
    assert table.view().length == 2 + 3
    await page.close()


async def test_a_double_tap_on_a_colour_seats_one_player(server, games):
    table = await games.start_like(GameKind.FINISHED, position(red="", blue=""))
    page = await Wire(server).visit(server.link.replace("/?", f"/game/{table.id}/players?"))
    green = await page.button("Green")
    for _ in range(2):
        await page.event(green, "click")
    await page.tap("Map step", then="Green, ")
    await table.reload()
    assert table.view().length == 2 + 1
    await page.close()


async def test_a_double_tap_on_the_map_claims_one_track(server, games):
    table = await games.start_like(
        GameKind.PLAY_ALONG, position(red="", blue="", green="", black="")
    )
    await table.act(act.FollowTurns(True))
    page = await Wire(server).visit(server.link.replace("/?", f"/game/{table.id}/map?"))
    surface = page.find("GestureDetector", lambda control: control.get("on_tap_up"))["_i"]
    for _ in range(2):
        await page.touch(surface, cars(track("Paris-Frankfurt"))[1].middle)
    await page.under_more("Log", then="Log, newest first")
    await table.reload()
    assert len(table.view().game.owners) == 1
    await page.close()


async def test_two_players_caught_up_to_their_last_trains_bring_a_question(server, games):
    table = await games.start_like(GameKind.PLAY_ALONG, position(red="", blue="", green=""))
    await table.act(act.SetOptions(Options("europe", trains=5)))
    for player, route in ((1, "brest-paris"), (2, "berlin-wien")):
        await table.act(act.Claim(player, route, out_of_turn=True))
    page = await Wire(server).visit(server.link.replace("/?", f"/game/{table.id}/map?"))
    await page.tap("The last round is due", then="Who was first down to 2 trains")
    assert not page.shows("Green was first")
    await page.tap("Blue was first", then="Tap whoever")
    await page.tap("Done", then="Still to play: Green, Red and Blue.")
    await page.close()
