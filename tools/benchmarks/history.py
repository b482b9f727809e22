"""History, the statistics and start-up, with years of games stored."""

import asyncio
import json
import random
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from uuid import uuid4

from companion import read_game
from companion.files.export import log_to
from companion.rules.actions import Finish
from companion.storage import FILE_NAME
from companion.storage.sql_store import SqlStore
from companion.table.store import GameKind, SavedGame
from tests.drivers.server import Server
from tests.drivers.wire import Wire
from tests.games.positions import cases

ROUNDS = 9
NAMES = [f"Team {letter}" for letter in "ABCDEFGHIJ"]


def saved_games(count):
    rng, games = random.Random(1), [read_game(json.dumps(c["game"])) for c in cases("games")]
    for number in range(count):
        game, when = rng.choice(games), datetime.now(UTC) - timedelta(hours=9 * number)
        named = zip(game.players, rng.sample(NAMES, 5), strict=False)
        game = replace(game, players=tuple(replace(p, given_name=name) for p, name in named))
        log = log_to(game, when, Finish())
        yield SavedGame(str(uuid4()), GameKind.FINISHED, when, log)


async def fill(folder, count):
    with closing(SqlStore(folder)) as store:
        await store.put_games(list(saved_games(count)))


async def lap(wire, button, then):
    await wire.tap(button, then)
    return 1000 * (time.perf_counter() - wire.last_tap)


async def visit(folder, empty):
    """Return milliseconds from launch to Home, and from a tap to History and to the statistics."""
    start = time.perf_counter()
    with Server(folder) as server:
        wire = await Wire(server).visit(server.link)
        await wire.sees("History")
        launch = 1000 * (time.perf_counter() - start)
        await asyncio.sleep(0.3)
        laps = (
            launch,
            await lap(wire, "History", "People"),
            await lap(wire, "Statistics", " count" if empty else "Wins"),
        )
        await wire.close()
    return laps


async def main():
    with tempfile.TemporaryDirectory() as root:
        folders = {count: Path(root, str(count)) for count in (0, 500, 5000)}
        for count, folder in folders.items():
            folder.mkdir()
            await fill(folder, count)
        found = {count: [] for count in folders}
        for number in range(ROUNDS):  # in a new order each time, so that no size always goes first
            for count in random.Random(number).sample(list(folders), len(folders)):
                found[count].append(await visit(folders[count], empty=not count))
        for count, folder in folders.items():
            laps = found[count]
            launch, history, statistics = (median(times) for times in zip(*laps, strict=True))
            size = (folder / FILE_NAME).stat().st_size / 1e6
            print(f"{count} games, {size:.0f} MB: start-up {launch:.0f} ms, ", end="")
            print(f"History {history:.0f} ms, statistics {statistics:.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
