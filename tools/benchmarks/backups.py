"""Restoring and backing up years of games.

Meanwhile another table keeps tapping, and its longest wait is noted.
"""

import argparse
import asyncio
import gzip
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from companion.board import featured_board
from companion.files.export import Export, export_line
from companion.history.library import Library
from companion.rules import actions
from companion.storage.sql_store import SqlStore
from tests.games.bad_files import backup_of
from tools.benchmarks.history import saved_games

MEASURES = ("Restore", "A tap's longest wait in it", "Backup", "A tap's longest wait in it")
BETWEEN_TAPS = 0.3


async def timed(table, work):
    task, longest, start, ends = asyncio.ensure_future(work), 0, time.perf_counter(), []
    task.add_done_callback(lambda _task: ends.append(time.perf_counter()))
    while True:
        due = time.perf_counter() + BETWEEN_TAPS
        if (await asyncio.wait([task], timeout=BETWEEN_TAPS))[0]:
            task.result()
            return ends[0] - start, longest
        await table.act(actions.Rename(1, str(due)))
        longest = max(longest, time.perf_counter() - due)


async def one_round(backup, games):
    with tempfile.TemporaryDirectory() as folder, closing(SqlStore(Path(folder))) as store:
        library = Library(store)
        table = await library.start_example(featured_board())
        restoring = await timed(table, library.archive.import_file(backup))
        backing_up = await timed(table, library.archive.back_up("host"))
        assert len(await library.history.finished()) == games
        return *restoring, *backing_up


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    exports = (Export(game.id, game.started, game.log) for game in saved_games(options.games))
    backup = gzip.compress(backup_of(*(export_line(export).encode() for export in exports)))
    laps = [asyncio.run(one_round(backup, options.games)) for _ in range(options.rounds)]
    for measure, times in zip(MEASURES, zip(*laps, strict=True), strict=True):
        print(f"{measure}: {median(times):.2f} s")


if __name__ == "__main__":
    main()
