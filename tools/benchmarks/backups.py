"""Restoring and backing up years of games, in this checkout and in an earlier commit.

Meanwhile another table keeps tapping, and its longest wait is noted.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from companion.files.export import Export, export_line
from tests.games.bad_files import backup_of
from tools.benchmarks.history import saved_games
from tools.benchmarks.versions import ROOT, check_out, turns

# It runs in both versions, whose internal names differ.
_RUN = """
import asyncio, json, pathlib, sys, tempfile, time
from companion.rules import actions
from companion.storage.sql_store import SqlStore
try:
    from companion.history.library import Library
    from companion.board import featured_board
    board, restore = [featured_board()], "import_file"
except ImportError:
    from companion.table.library import Library
    board, restore = [], "take_in"

async def timed(table, work):
    task, longest, start = asyncio.ensure_future(work), 0, time.perf_counter()
    done = []
    task.add_done_callback(lambda _: done.append(time.perf_counter() - start))
    while (due := time.perf_counter() + 0.3) and not (await asyncio.wait([task], timeout=0.3))[0]:
        await table.act(actions.Rename(1, str(due)))
        longest = max(longest, time.perf_counter() - due)
    task.result()
    return [done[0], longest]

async def main(folder):
    library = Library(SqlStore(pathlib.Path(folder)))
    table, content = await library.start_example(*board), pathlib.Path(sys.argv[1]).read_bytes()
    restoring = await timed(table, getattr(library.archive, restore)(content))
    print(json.dumps(restoring + await timed(table, library.archive.back_up("host"))))

with tempfile.TemporaryDirectory() as folder:
    asyncio.run(main(folder))
"""
MEASURES = ("Restore", "A tap's longest wait in it", "Backup", "A tap's longest wait in it")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    exports = (Export(game.id, game.started, game.log) for game in saved_games(options.games))
    lines = [export_line(export).encode() for export in exports]
    with tempfile.TemporaryDirectory() as folder:
        (backup := Path(folder, "backup")).write_bytes(gzip.compress(backup_of(*lines)))
        versions = {"then": check_out(options.commit, Path(folder, "then")), "now": ROOT}
        laps = {name: [] for name in versions}
        for name in turns(versions, options.rounds):
            settings = {"cwd": versions[name], "env": os.environ | {"PYTHONPATH": ""}}
            output = subprocess.check_output([sys.executable, "-c", _RUN, backup], **settings)
            laps[name].append(json.loads(output))
    then, now = (map(median, zip(*laps[name], strict=True)) for name in versions)
    for measure, old, new in zip(MEASURES, then, now, strict=True):
        print(f"{measure}: {new:.2f} s against {old:.2f} s, {old / new:.1f} times faster")


if __name__ == "__main__":
    main()
