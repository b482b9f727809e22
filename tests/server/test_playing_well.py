"""A deal, its plan and the rival's turn, through the screens and below the browser."""

from contextlib import closing

import pytest

from companion.board import Color
from companion.board.geometry import cars
from companion.history.library import Library
from companion.rules import actions as act
from companion.rules.options import Options, Strength
from companion.storage.sql_store import SqlStore
from companion.table.store import GameKind
from companion.table.view import Viewer
from tests.drivers.wire import Wire
from tests.games.positions import position, track

pytestmark = pytest.mark.anyio


@pytest.fixture
async def table(server):
    with closing(SqlStore(server.data_dir)) as store:
        yield await Library(store).start_like(GameKind.PLAY_ALONG, position(red="", black=""))


async def test_a_kept_deal_is_undone_and_redone_in_one_tap_even_after_a_reload(server, table):
    async def held():
        await table.reload()
        return len(table.view(Viewer(player=1)).game.players[0].tickets)

    link = server.link.replace("/?", f"/game/{table.id}/tickets?")
    page = await Wire(server).visit(link)
    await page.tap("I am Red", then="Just dealt some?")
    await page.tap("Paris–Wien", then="Red holds")
    await page.tap("Just dealt some?", then="that you were dealt")
    for name in ("Brest–Marseille", "Brest–Venezia", "Berlin–Roma"):
        await page.tap(name)
    await page.tap("See 3 tickets", then="These ways take")
    await page.tap("Keep 3 tickets", then="Red holds")
    await page.close()
    await page.visit(link)
    await page.tap("I am Red", then="These ways take")
    assert await held() == 4
    await page.tap("Undo", then="Undone: a hand of tickets")
    assert await held() == 1
    await page.tap("Redo", then="Redone: a hand of tickets")
    assert await held() == 4
    await page.close()


async def test_a_persons_claim_does_not_take_the_rivals_turn_away(server, table):
    rivals = ((Color.BLACK, Strength.BEST),)
    await table.act(act.SetOptions(Options("europe", play_along=True, rivals=rivals)))
    await table.act(act.Claim(1, "brest-paris"))
    page = await Wire(server).visit(server.link.replace("/?", f"/game/{table.id}/map?"))
    await page.tap("Red, ", then="Tap the route that Red claims")
    await page.tap_map(cars(track("Paris-Frankfurt"))[1].middle)
    await page.sees("Black has not played yet")
    await page.tap("Add it as forgotten", then="Red claims Frankfurt–Paris")
    await page.sees("Let Black play")
    await table.reload()
    assert (len(table.view().game.owners), table.view().game.turns.to_play) == (2, 2)
    await page.close()


async def test_alone_with_the_app_nobody_is_asked_who_holds_the_phone(server, table):
    rivals = ((Color.BLACK, Strength.BEST),)
    await table.act(act.SetOptions(Options("europe", play_along=True, rivals=rivals, trains=5)))
    page = await Wire(server).visit(server.link.replace("/?", f"/game/{table.id}/map?"))
    await page.tap("What now?", then="Tap the tickets that Red holds")
    await page.tap("Just dealt some?", then="that you were dealt")
    await page.tap("Paris–Wien")
    await page.tap("See 1 ticket", then="Blocked: it needs 8 trains and you have 5")
    await page.close()
