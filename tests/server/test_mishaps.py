"""What a page is told when the server's disk or its own timing lets it down."""

import random
import sqlite3
import sys
from contextlib import closing

import pytest

from companion.board.geometry import cars
from companion.storage import FILE_NAME
from tests.drivers.server import Server
from tests.drivers.wire import CALL, Wire
from tests.games import crowded
from tests.games.positions import track
from tests.walks.bursts import tap_in_bursts

pytestmark = pytest.mark.anyio

# SQLite reports its limit on pages exactly as it reports a full disk. A file switches it on.
SHORT_OF_SPACE = """
import pathlib, sys, sqlalchemy, companion.cli
full = pathlib.Path(sys.argv[-1], "full")
def limit(connection):
    connection.exec_driver_sql(f"PRAGMA max_page_count = {1 if full.exists() else 10**9}")
sqlalchemy.event.listen(sqlalchemy.Engine, "begin", limit)
companion.cli.main()
"""


def entries_stored(server):
    """The example has 87."""
    with closing(sqlite3.connect(server.data_dir / FILE_NAME)) as database:
        return database.execute("SELECT count(*) FROM entries").fetchone()[0]


async def test_a_full_disk_is_named_and_the_app_goes_on_once_there_is_room(tmp_path):
    with Server(tmp_path, (sys.executable, "-c", SHORT_OF_SPACE)) as server:
        page = await Wire(server).visit(server.link)
        await page.open_example()
        await page.tap("Home")
        await page.tap("Score a finished game", then="With no photo")
        (tmp_path / "full").touch()
        await page.tap("Example game", then="the disk is full. Free some space and try again")
        await page.tap("OK")
        (tmp_path / "full").unlink()
        await page.tap("Example game", then="Red, ")
        await page.close()
    assert server.errors == ""


async def test_an_answer_from_a_control_that_has_gone_keeps_the_connection(server):
    page = await Wire(server).visit(server.link)
    await page._send(CALL, {"control_id": 10**6, "call_id": "late", "result": None, "error": None})
    await page.tap("About", then="Credits")
    await page.close()


async def test_a_page_that_goes_in_the_middle_of_an_answer_leaves_no_error(server):
    for _ in range(5):
        page = await Wire(server).visit(server.link)
        await page.open_example()
        for _ in range(3):
            await page.event(1, "resize", {"width": 844.0, "height": 390.0})
        page.socket.transport.abort()
    page = await Wire(server).visit(server.link)
    await page.tap("History", then="No games yet")
    await page.close()
    assert server.errors == ""


async def test_a_picture_that_cannot_be_made_says_so(server):
    class Turned(Wire):
        async def _answer(self, call):
            if call["name"] != "capture":
                return await super()._answer(call)
            ids = {"control_id": call["control_id"], "call_id": call["call_id"]}
            return await self._send(CALL, {**ids, "result": None, "error": "It is gone"})

    page = await Turned(server).visit(server.link)
    await page.open_example()
    for button in ("Results step", "Skip to the end", "Share"):
        await page.tap(button)
    await page.tap("Share the picture", then="No picture was made")
    await page.close()


@pytest.mark.parametrize(
    ("step", "words"), [("Players", "Who played?"), ("Map", "By list"), ("Tickets", "holds")]
)
async def test_whatever_arrives_from_a_screen_that_was_just_left_does_nothing(server, step, words):
    page = await Wire(server).visit(server.link)
    await page.open_example()
    await page.tap(f"{step} step", then=words)
    home, undo = await page.button("Home"), await page.button("Undo")
    field = page.find("TextField")
    surface = page.find("GestureDetector", lambda control: control.get("on_tap_up"))

    await page.pause()
    await page.event(home, "click")
    await page.event(undo, "click")
    if field:
        await page.event(field["_i"], "change", "late")
    if surface:
        await page.touch(surface["_i"], (430, 480))
    await page.sees("Score a finished game")
    assert entries_stored(server) == 87
    await page.tap("About", then="Credits")
    assert not page.shows("Something went wrong")
    await page.close()


async def test_a_double_tap_starts_one_game(server):
    page = await Wire(server).visit(server.link)
    await page.tap("Score a finished game")
    example = await page.button("Example game")
    await page.pause()
    for _ in range(2):
        await page.event(example, "click")
    await page.sees("Red, ")
    await page.tap("Home", then="Score a finished game")
    assert entries_stored(server) == 87
    await page.close()


async def test_a_double_tap_removes_one_player_without_complaint(server):
    page = await Wire(server).visit(server.link)
    await page.open_example()
    await page.tap("Players step", then="Who played?")
    await page.tap("Change Red")
    remove = await page.button("Remove Red")
    await page.pause()
    for _ in range(2):
        await page.event(remove, "click")
    await page.tap("Map step", then="Blue, ")
    assert entries_stored(server) == 87 + 1
    assert not page.shows("Red,")
    await page.close()


async def test_minus_may_come_before_the_digits(server):
    page = await Wire(server).visit(server.link)
    for button in ("Score a finished game", "Score pad", "Red", "Blue", "Score pad step"):
        await page.tap(button)
    await page.tap("Totals only", then="Minus")
    await page.tap("Minus")
    await page.tap("7", then=": −7")
    await page.close()


async def test_a_result_says_why_it_does_not_count(server):
    page = await Wire(server).visit(server.link)
    await page.open_example()
    await page.tap("Results step")
    await page.tap("Skip to the end", then="This is an example")
    for button in ("Home", "Score a finished game", "Mark the map", "Red", "Blue", "Results step"):
        await page.tap(button)
    await page.tap("Skip to the end", then="No route is marked yet")
    await page.close()


async def test_the_set_up_guide_keeps_its_choices_for_its_board_and_seats_the_players(server):
    page = await Wire(server).visit(server.link)
    for button in ("Learn", "Set-up guide", "3 players"):
        await page.tap(button)
    await page.tap("Count out the trains", then="1 of ")
    await page.close()
    await page.connect(page.route)
    await page.sees("1 of ")
    for button in ("Back", "Board", "USA"):
        await page.tap(button)
    await page.tap("Set-up guide", then="0 of ")
    await page.tap("2 players")
    await page.tap("Play along", then="Change Blue")
    assert not page.shows("Change Green")
    await page.close()


async def test_a_guest_confirms_another_players_route_and_then_is_themselves_again(server):
    host = await Wire(server).visit(server.link)
    await host.play_along("Red")
    guest = await Wire(server).visit(await host.invitation())
    await guest.tap("Play as Blue", then="Catch up")
    await guest.tap("Red, ")
    await guest.tap_map(cars(track("Brest-Paris"))[1].middle)
    await guest.tap("Claim for Red", then="Red claims Brest–Paris")
    await guest.tap_map(cars(track("Dieppe-Paris"))[0].middle)
    await guest.sees("Blue claims Dieppe–Paris")
    for page in (host, guest):
        await page.close()


async def test_a_sheet_about_a_player_closes_when_another_window_removes_them_all(server):
    first = await Wire(server).visit(server.link)
    await first.play_along("Red", "Blue")
    second = Wire(server)
    second.cookies = first.cookies
    await second.connect(first.route.replace("players", "map"))
    await second.tap_map(cars(track("Brest-Paris"))[1].middle)
    await second.sees("Claim for Red")
    for button in ("Change Red", "Remove Red", "Change Blue", "Remove Blue"):
        await first.tap(button)
    await second.until(lambda: not second.shows("Claim for"))
    assert second.shows("Who is playing?")
    for page in (first, second):
        await page.close()


async def test_bursts_of_random_taps_cause_no_error(server):
    """`python -m tools.bursts` goes on for longer."""
    crowded.fill(server.data_dir)
    tried = await tap_in_bursts(server, random.Random(1), 100)
    assert tried.total() > 100
    assert server.errors == ""
