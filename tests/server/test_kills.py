"""The kill test of `scripts/load`, on a sound store and on broken ones."""

import sys

import pytest

from tests.walks.kills import is_saved_before_it_is_told
from tools.benchmarks import load

pytestmark = pytest.mark.anyio

_BROKEN = """
import dataclasses, companion.cli
from companion.rules import actions as act
from companion.storage import rows
real = rows.add_entries
def stored(action):
    return {}
rows.add_entries = lambda session, game, entries: real(
    session, game, [entry._replace(action=stored(entry.action)) for entry in entries]
)
companion.cli.main()
"""


async def test_a_sound_store_loses_nothing():
    assert await load.main(rounds=0, kills=2) == 0


async def test_a_store_that_gives_everything_to_the_first_player_fails_the_run(capsys):
    kinds = "act.Claim | act.BuildStation | act.HoldTicket"
    fault = f"dataclasses.replace(action, player=1) if isinstance(action, {kinds}) else action"
    command = sys.executable, "-c", _BROKEN.format(fault)
    assert await load.main(command, rounds=0, kills=10) == 1
    assert "differs:" in capsys.readouterr().out


_PUT_OFF = """
import asyncio
from companion.storage.sql_store import SqlStore
at_once = SqlStore.append
async def next_tick(*given):
    asyncio.ensure_future(at_once(*given))
SqlStore.append = next_tick
"""


async def test_a_save_that_is_put_off_for_one_tick_is_caught():
    assert not await is_saved_before_it_is_told(_PUT_OFF)
