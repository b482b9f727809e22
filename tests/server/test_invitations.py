import asyncio
from contextlib import AsyncExitStack

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from companion.server.gate import MAX_GUEST_MESSAGE, MAX_PAGES_PER_INVITATION
from tests.drivers.wire import Wire
from tests.support.forked_server import ForkedServer

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("data")) as server:
        yield server
    assert server.errors == ""


@pytest.fixture
async def visit(server):
    async with AsyncExitStack() as stack:

        async def visit(link):
            wire = await Wire(server).visit(link)
            stack.push_async_callback(wire.close)
            return wire

        yield visit


async def new_game(server, visit, *colors):
    host = await visit(server.link)
    await host.play_along(*colors)
    return host, await host.invitation()


async def test_an_invitation_opens_its_own_game_and_nothing_else(server, visit):
    other, _ = await new_game(server, visit, "Black", "Yellow")
    host, link = await new_game(server, visit, "Red")
    guest = await visit(link)
    await guest.tap("Play as Blue", then="Blue, 45 trains left")
    for route in ("/", "/history", "/set-up", other.route.partition("?")[0]):
        await guest.close()
        await guest.connect(route)
        await guest.until(lambda: guest.route.split("/")[:3] == host.route.split("/")[:3])
        assert not any(guest.shows(text) for text in ("Yellow", "History", "Home"))


async def test_a_wrong_or_old_link_gets_a_clear_page(server, visit):
    host, link = await new_game(server, visit, "Red")
    seated = await visit(link)
    await seated.tap("Play as Blue", then="Blue, 45 trains left")
    async with httpx.AsyncClient(trust_env=False) as client:
        for wrong in (link[:-2], link.replace("_1_", "_2_"), f"{server.origin}/?invite=é"):
            reply = await client.get(wrong)
            assert (reply.status_code, "invitation is not valid" in reply.text) == (403, True)

    await host.tap("Everyone on their own phone", then="_1_")
    await host.tap("New link", then="_2_")
    await (await visit(link)).sees("This invitation is old")
    await seated.close()
    await (await seated.connect("/")).sees("Blue, 45 trains left")


async def test_a_seat_outlasts_a_restart(server, visit):
    _, link = await new_game(server, visit, "Red")
    guest = await visit(link)
    await guest.tap("Play as Blue")
    await guest.tap("What now?")
    await guest.tap("Paris–Wien", then="Blue holds Paris")
    server.kill()
    server.start()
    await (await guest.connect(guest.route)).sees("Paris–Wien. Needs 8 more trains")


async def test_a_double_tap_counts_once(server, visit):
    host, _ = await new_game(server, visit, "Red", "Blue", "Green")
    await host.tap("Map step", then="Catch up")
    await host.under_more("Settings", then="Follow every turn")
    await host.tap("Follow every turn", then="Red drew cards")
    await asyncio.gather(host.tap("Red drew cards"), host.tap("Red drew cards"))
    await host.under_more("Log", then="Log, newest first")
    assert {text for text in host.words() if text.endswith("draws cards")} == {"Red draws cards"}


async def test_too_many_pages_are_refused_until_one_closes(server, visit):
    _, link = await new_game(server, visit)
    guests = [await visit(link) for _ in range(MAX_PAGES_PER_INVITATION)]
    with pytest.raises(InvalidStatus):
        await visit(link)
    async with httpx.AsyncClient(follow_redirects=True, trust_env=False) as client:
        reply = await client.get(link)
        assert (reply.status_code, "limit of 16 pages" in reply.text) == (503, True)
        await guests[0].close()
        assert any([(await client.get(link)).is_success for _ in range(20)])


async def test_a_guests_oversized_message_closes_the_connection(server, visit):
    _, link = await new_game(server, visit)
    guest = await visit(link)
    await guest.socket.send(bytes(MAX_GUEST_MESSAGE + 1))
    await guest.socket.wait_closed()
    assert guest.socket.close_code == 1009
