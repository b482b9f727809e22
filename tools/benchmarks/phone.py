"""The phone-only build, an earlier commit's and Flet's empty page, taking turns in one run."""

import argparse
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from uuid import uuid4

from playwright.sync_api import sync_playwright

from companion.files.export import Export, export_line, log_to
from companion.storage import FILE_NAME
from tests.drivers.chromium import launch_options
from tests.drivers.phone import Phone, device
from tests.drivers.phone_storage import store_database, wait_for_snapshot
from tests.drivers.speed_ups import KEEPS_STORAGE
from tests.drivers.static_host import LIKE_SAFARI, PREFIX, StaticHost
from tests.walks.flows import FOUR_PLAYERS, give_photo
from tools.benchmarks.baseline import LABEL, build_baseline
from tools.benchmarks.taps import taps_in_turn
from tools.benchmarks.versions import ROOT, check_out, turns

MAP = "Map of the board"
HOME = "Warm start to Home, against Flet's empty page"
CONTINUE = "Warm start, Continue, map drawn"
TAP = "A tap on a full map, against {commit}"
STATISTICS = "Statistics with 300 games, against {commit}"

_FILL = "import asyncio, pathlib, sys, {module} as h; "
_FILL += "asyncio.run(h.fill(pathlib.Path(sys.argv[1]), 300))"
_MARKS = """performance.getEntriesByType("mark")
  .map((mark) => [mark.name, mark.startTime + performance.timeOrigin])"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        launch = stack.enter_context(sync_playwright()).chromium.launch_persistent_context

        def browser(profile):
            settings = {**launch_options(timed=True), **device()}
            context = launch(folder / f"profile-{profile}", **settings)
            context.add_init_script(KEEPS_STORAGE)
            return closing(context)

        versions, hosts = {"then": check_out(options.commit, folder / "then"), "now": ROOT}, {}
        for name, source in versions.items():
            build = [sys.executable, "-m", "companion", "build-web", folder / f"site-{name}"]
            subprocess.run(build, cwd=source, check=True, capture_output=True)
            hosts[name] = stack.enter_context(StaticHost(build[-1]))
        build_baseline(folder / "empty", PREFIX)
        empty = stack.enter_context(StaticHost(folder / "empty"))
        # The earlier commit writes the games, since both can open those.
        found = next(versions["then"].glob("**/benchmarks/history.py")).relative_to(
            versions["then"]
        )
        fill = _FILL.format(module=".".join(found.with_suffix("").parts))
        subprocess.run([sys.executable, "-c", fill, folder], cwd=versions["then"], check=True)

        sizes = prepare(browser, hosts, (folder / FILE_NAME).read_bytes())
        laps, profile = starts(browser, hosts, empty.link, options.rounds)
        laps[STATISTICS] = statistics(browser, hosts, options.rounds)
        phones = {n: Phone(stack.enter_context(browser(n)), host.link) for n, host in hosts.items()}
        laps[TAP] = taps_in_turn(phones, 4 * options.rounds)
    report(options.commit, laps, sizes, profile)


def prepare(browser, hosts, many_games):
    """Make each profile's first visit. Return the megabytes before Home, and in all."""
    sizes = {}
    for name, host in hosts.items():
        for profile in (f"{name}-safari", name, f"{name}-years"):
            with browser(profile) as context:
                if profile.endswith("safari"):
                    context.add_init_script(LIKE_SAFARI)
                phone, sizes[profile] = first_visit(host, context)
                if profile == name:
                    import_a_full_game(phone)
                elif profile.endswith("years"):
                    store_database(phone, many_games)
                    phone.page.set_default_timeout(300_000)
                    phone.tap("History", then="won with")
                if not profile.endswith("safari"):
                    wait_for_snapshot(phone)
    return sizes


def first_visit(host, context):
    host.sent, before_home = [], []
    context.expose_function("homeShown", lambda: before_home.append(host.megabytes))
    # The page's start waits for the count, so nothing fetched afterwards can slip into it.
    context.add_init_script(
        """const remove = Element.prototype.remove;
        Element.prototype.remove = function () {
          remove.call(this);
          return this.id === "splash" ? homeShown() : undefined;
        };"""
    )
    phone = Phone(context, host.link)
    phone.is_ready_offline()
    shown(phone, "Score a finished game")
    return phone, (before_home[0], host.megabytes)


def import_a_full_game(phone):
    """Give Continue a full board to lead to, and open it."""
    log = log_to(FOUR_PLAYERS, datetime.now(UTC))
    content = export_line(Export(str(uuid4()), datetime.now(UTC), log)).encode()
    phone.tap("History")
    phone.tap("Your data")
    give_photo(phone, content, "Restore or import…", "game.json")
    phone.sees("Brought in 1 game")
    phone.tap("Back")
    phone.tap("Red, Blue…", then=MAP)


def starts(browser, hosts, empty, rounds):
    """Each start is a new browser process, timed from the start of its navigation."""
    laps, profile = {HOME: defaultdict(list), CONTINUE: defaultdict(list)}, defaultdict(list)
    for name in turns(["empty", *hosts], rounds + 1):
        with browser(name) as context:
            if name == "empty":
                laps[HOME][name].append(shown(Phone(context, empty), LABEL))
                continue
            phone = Phone(context, hosts[name].link)
            laps[HOME][name].append(shown(phone, "Score a finished game"))
            shown(phone, "Continue")
            tap_at_once(phone, "Continue…")
            laps[CONTINUE][name].append(shown(phone, MAP))
            began = phone.page.evaluate("performance.timeOrigin")
            for thread in (phone.page, phone.page.workers[0]) if name == "now" else ():
                for mark, time in thread.evaluate(_MARKS):
                    profile[mark].append((time - began) / 1000)
    for times in (*laps[HOME].values(), *laps[CONTINUE].values(), *profile.values()):
        del times[0]  # the first round only warms the caches
    return laps, profile


def statistics(browser, hosts, rounds):
    laps = defaultdict(list)
    for name in turns(hosts, rounds):
        with browser(f"{name}-years") as context:
            phone = Phone(context, hosts[name].link)
            phone.sees("won with")
            phone.tap("History", then="Statistics")
            phone.page.wait_for_timeout(1500)
            tapped = tap_at_once(phone, "Statistics")
            laps[name].append(shown(phone, "From 300 finished games") - tapped)
    return laps


def tap_at_once(phone, button):
    """`Phone.tap` looks only every half second, which would be counted against the app."""
    box = phone.button(button).bounding_box()
    now = phone.page.evaluate("performance.now()") / 1000
    phone.page.touchscreen.tap(box["x"] + 50, box["y"] + 20)
    return now


def shown(phone, text):
    """Return the page's age in seconds once the text is in a finished frame, with no cover on."""
    phone.sees(text)
    phone.page.wait_for_function("!document.querySelector('#splash, #loading')", polling=15)
    phone.settle()
    return phone.page.evaluate("performance.now()") / 1000


def report(commit, laps, sizes, profile):
    empty = median(laps[HOME]["empty"])
    print(f"| Phone alone | {commit} | Now |\n|---|---|---|")
    for measure in (HOME, CONTINUE, TAP, STATISTICS):
        then, now = (median(laps[measure][name]) for name in ("then", "now"))
        unit, to_ms = empty if measure in (HOME, CONTINUE) else then, 1 if measure is TAP else 1000
        cells = (f"{time / unit:.2f} ({to_ms * time:,.0f} ms)" for time in (then, now))
        print("|", " | ".join([measure.format(commit=commit), *cells]), "|")
    for place, row in enumerate(("before Home first shows", "before “Ready offline”")):
        then, now = (
            f"{sizes[name][place]:.1f} MB ({sizes[f'{name}-safari'][place]:.1f} with CanvasKit)"
            for name in ("then", "now")
        )
        print(f"| Fetched {row} | {then} | {now} |")
    marks = sorted((median(times), mark) for mark, times in profile.items())
    print(f"\nThe empty page took {empty:.2f} s. A warm start reaches:")
    print(*(f"{time:.2f} s ({time / empty:.2f}): {mark}" for time, mark in marks), sep="\n")


if __name__ == "__main__":
    main()
