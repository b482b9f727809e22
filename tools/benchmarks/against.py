"""The served app's start and tap, in this checkout and in an earlier commit, in one run."""

import argparse
import asyncio
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.drivers.chromium import launch_options
from tests.drivers.phone import open_phone
from tests.drivers.server import Server
from tests.drivers.wire import Wire
from tools.benchmarks.taps import taps_in_turn
from tools.benchmarks.versions import ROOT, check_out, turns


async def starts(versions, folder, rounds):
    laps = defaultdict(list)
    for number, name in enumerate(turns(versions, rounds + 1)):
        start = time.perf_counter()
        with Server(folder / f"games-{name}", cwd=versions[name]) as server:
            page = await Wire(server).visit(server.link)
            await page.sees("History")
            if number >= len(versions):  # the first round only writes the bytecode
                laps[name].append(1000 * (time.perf_counter() - start))
            await page.close()
    return laps


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--rounds", type=int, default=20)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        versions = {"then": check_out(options.commit, folder / "then"), "now": ROOT}
        laps = {"Launch to Home": asyncio.run(starts(versions, folder, options.rounds))}
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            **launch_options(timed=True)
        )
        phones = {
            name: open_phone(
                browser, stack.enter_context(Server(folder / name / "games", cwd=source)).link
            )
            for name, source in versions.items()
        }
        laps["Tap to frame"] = taps_in_turn(phones, options.rounds)
    for measure, times in laps.items():
        then, now = median(times["then"]), median(times["now"])
        print(f"{measure}: {now:.0f} ms against {then:.0f} ms, ratio {now / then:.2f}")


if __name__ == "__main__":
    main()
