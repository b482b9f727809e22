"""What a page is told when the server's disk or its own timing lets it down."""

import sys

import pytest

from tests.support.server import Server
from tests.support.wire import CALL, Wire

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


async def test_a_full_disk_is_named_and_the_app_goes_on_once_there_is_room(tmp_path):
    with Server(tmp_path, (sys.executable, "-c", SHORT_OF_SPACE)) as server:
        page = await Wire(server).visit(server.link)
        await page.tap("Example game", then="Red, ")
        await page.tap("Home", then="56 routes so far")
        (tmp_path / "full").touch()
        await page.tap("Example game", then="the disk is full. Free some space and try again")
        await page.tap("OK")
        await page.tap("History", then="56 routes so far")
        await page.tap("Back")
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
        await page.tap("Example game")
        for _ in range(3):
            await page.event(1, "resize", {"width": 844.0, "height": 390.0})
        page.socket.transport.abort()
    page = await Wire(server).visit(server.link)
    await page.tap("History", then="56 routes so far")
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
    for button in ("Example game", "Results step", "Skip to the end", "Share"):
        await page.tap(button)
    await page.tap("Share as a picture", then="Share or download")
    await page.tap("Share or download", then="No picture was made")
    await page.close()
