"""Ten tables of five devices on the real websocket protocol; then fifty kills in mid-play."""

import asyncio
import json
import random
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from statistics import median, quantiles

import psutil

from companion.board.geometry import cars
from companion.storage.sql_store import FILE_NAME
from tests.drivers.server import COMMAND, Server
from tests.drivers.wire import Wire
from tests.games.positions import BOARD
from tests.walks.kills import is_saved_before_it_is_told, under_kills

TABLES, ROUNDS, KILLS = 10, 10, 50
LONG_GAME, SHORT_GAME = 40, 3  # claims; the first round fills the board, the rest churn pages
COLORS = ["Red", "Blue", "Green", "Yellow", "Black"]
SINGLES = [t for t in BOARD.tracks.values() if not (BOARD.twin(t) or t.tunnel) and t.length <= 4]


async def sit_down(server, guests=4):
    host = await Wire(server).visit(server.link)
    await host.tap("Play", then="Play along")
    await host.tap("Play along", then="Who is playing?")
    await host.tap("Red", then="Red joins")
    link, devices = await host.invitation(), [host]
    for color in COLORS[1 : 1 + guests]:
        devices.append(await Wire(server).visit(link))
        await devices[-1].tap(f"Play as {color}", then="Catch up")
    await host.tap("Map step", then="Catch up")
    return devices


async def claim(mover, track):
    """Tap a route, and return the time of that tap."""
    await mover.tap_map(cars(track)[0].middle)
    return mover.last_tap


async def play(devices, claims, rng):
    """One action a second, each table on a beat of its own."""
    beat, delays = time.perf_counter() + rng.random(), []
    for turn, track in enumerate(rng.sample(SINGLES, claims)):
        await asyncio.sleep(beat + turn + rng.uniform(0, 0.2) - time.perf_counter())
        arrivals = [device.arrival(f"claims {track.name}") for device in devices]
        start = await claim(devices[turn % len(devices)], track)
        delays.append(max(await asyncio.wait_for(asyncio.gather(*arrivals), 30)) - start)
    return delays


async def under_load(server, rng, rounds):
    delays, memory, process, busy = [], [], psutil.Process(server.process.pid), 0
    for round_number in range(rounds):
        tables = [await sit_down(server) for _ in range(TABLES)]
        claims = SHORT_GAME if round_number else LONG_GAME
        before = sum(process.cpu_times()[:2])
        for lap in await asyncio.gather(*(play(devices, claims, rng) for devices in tables)):
            delays += lap
        busy += sum(process.cpu_times()[:2]) - before
        memory.append(round(process.memory_info().rss / 1e6))
        await asyncio.gather(*(device.close() for devices in tables for device in devices))
        print(f"round {round_number + 1}: {memory[-1]} MB", flush=True)
    return {
        "actions": len(delays),
        "median_ms": round(1000 * median(delays)),
        "p95_ms": round(1000 * quantiles(delays, n=20)[-1]),
        "processor_ms_an_action": round(1000 * busy / len(delays)),
        "rss_by_round_mb": memory,
    }


async def peak_memory(process, stop):
    peak = 0
    while not stop.is_set():
        peak = max(peak, process.memory_info().rss)
        await asyncio.sleep(0.05)
    return round(peak / 1e6)


async def main(command=COMMAND, rounds=ROUNDS, kills=KILLS):
    """Return the exit status: 1 after any loss, damage or error in the server."""
    rng, figures = random.Random(1), {}
    with tempfile.TemporaryDirectory() as folder, Server(folder, command) as server:
        if rounds:
            stop = asyncio.Event()
            peak = asyncio.create_task(peak_memory(psutil.Process(server.process.pid), stop))
            figures = await under_load(server, rng, rounds)
            stop.set()
            figures["peak_mb"] = await peak
        moves, losses = await under_kills(server, rng, kills)
        with closing(sqlite3.connect(f"{folder}/{FILE_NAME}")) as database:
            (integrity,) = database.execute("PRAGMA integrity_check").fetchone()
        errors = server.errors
    print(errors, *(f"differs: {sorted(map(tuple, loss))}" for loss in losses), sep="\n")
    figures |= {"kills": kills, "moves_shown": moves, "lost": len(losses), "integrity": integrity}
    figures["saved_before_shown"] = in_time = await is_saved_before_it_is_told()
    print(json.dumps(figures))
    return int(bool(losses or errors or integrity != "ok" or not in_time))


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
