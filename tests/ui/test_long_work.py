import asyncio
import threading
from types import SimpleNamespace

import pytest

from companion.ui.shell.context import GameContext
from companion.ui.shell.device import Device
from companion.ui.shell.long_work import worked_out
from companion.ui.shell.overlays import Overlays
from companion.ui.shell.places import HOME
from companion.ui.shell.taps import Taps

pytestmark = pytest.mark.anyio


@pytest.fixture
def ui():
    taps, client = Taps(Overlays(), "en"), SimpleNamespace(device=Device())
    return GameContext(HOME, None, Overlays(), taps, SimpleNamespace(place=HOME), client)


def until(allowed):
    while not allowed.is_set():
        yield
    return "a plan"


async def test_short_work_is_in_the_first_frame(ui):
    (allowed := threading.Event()).set()
    assert worked_out(ui, "hand", lambda: until(allowed)) == "a plan"


async def test_a_tap_is_handled_while_long_work_goes_on_and_its_end_is_drawn(ui):
    allowed, drawn, frames = threading.Event(), asyncio.Event(), []

    def draw():
        ui.memo.next_frame()
        frames.append(worked_out(ui, "hand", lambda: until(allowed)))
        if frames[-1]:
            drawn.set()

    ui.taps.draw = draw
    draw()
    await ui.taps.run(lambda: None)
    assert frames == [None, None]
    allowed.set()
    await asyncio.wait_for(drawn.wait(), 30)
    assert frames[-1] == "a plan"


async def test_work_that_no_frame_wants_any_more_stops(ui):
    before = asyncio.all_tasks()
    assert worked_out(ui, "hand", lambda: until(threading.Event())) is None
    (task,) = asyncio.all_tasks() - before
    ui.memo.next_frame()
    await asyncio.wait_for(task, 30)
