"""A whole run of rough handling, with the checks that follow it."""

import random
import re
from contextlib import closing

from companion.history.library import Library
from companion.storage.sql_store import SqlStore
from tests.drivers.loops import run_in_thread
from tests.games import crowded
from tests.walks.monkey import Monkey


def handle_roughly(server, pick_up, seed, actions):
    """Return the monkey, and how many games were opened afterwards."""
    crowded.fill(server.data_dir)
    monkey = Monkey(random.Random(seed), server.link, pick_up)
    monkey.run(actions)

    phone = pick_up(link=server.link)
    phone.tap("History", then="Statistics")
    dated = re.compile(r"\d \w{3} \d{4}")  # any game, finished or not
    phone.press(phone.page.get_by_role("button", name=dated).first.tap)
    phone.page.wait_for_url("**/game/**")
    phone.sees_no("Statistics")
    phone.sees_no("Something went wrong")
    assert server.errors == "", server.errors
    return monkey, run_in_thread(_open_every_game(server.data_dir))


async def _open_every_game(folder):
    with closing(SqlStore(folder)) as store:
        library = Library(store)
        tables = [await library.open(game.id) for game in await library.history.games(1000)]
        assert all(table.view().game.players for table in tables)
        return len(tables)
