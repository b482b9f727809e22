"""On the phone alone: a hand against the board's photo, and the strategy against a warm start."""

import argparse
import random
import subprocess
import sys
import tempfile
import threading
from collections import defaultdict
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from tests.drivers.chromium import launch_options
from tests.drivers.phone import Phone, device
from tests.drivers.phone_storage import wait_for_snapshot
from tests.drivers.speed_ups import KEEPS_STORAGE
from tests.drivers.static_host import StaticHost
from tests.photos.hands import card_of, photograph
from tests.photos.rendering import jpeg_of
from tests.walks.flows import FOUR_PLAYERS, HOME, give_photo, open_example, seat_players
from tests.walks.photo import answer_questions, confirm
from tools.benchmarks.phone import shown, tap_at_once
from tools.benchmarks.photo import WITH_THE_CAMERA

BLUE = FOUR_PLAYERS.players[1]
START, BOARD, HAND = "A warm start", "The board's photo", "A hand of six"
MEMORY = "The most memory that the hand adds, in MB"


def now(phone):
    return phone.page.evaluate("performance.now()") / 1000


def megabytes():
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


@contextmanager
def watching_memory(added):
    samples, done = [megabytes()], threading.Event()

    def watch():
        while not done.wait(0.15):
            samples.append(megabytes())

    (thread := threading.Thread(target=watch)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
    added.append(max(samples) - samples[0])


def timed_tap(phone, button, then):
    phone.button(button).scroll_into_view_if_needed()
    phone.page.wait_for_timeout(1000)
    tapped = tap_at_once(phone, button)
    return shown(phone, then) - tapped


def photos(phone, laps, board, hand):
    phone.tap("Score a finished game…", then="With no photo")
    give_photo(phone, board, after=WITH_THE_CAMERA)
    given = now(phone)
    laps[BOARD].append(shown(phone, "Is this what you see?") - given)
    answer_questions(phone, FOUR_PLAYERS)
    confirm(phone, FOUR_PLAYERS)
    phone.tap("On to the tickets")
    with watching_memory(laps[MEMORY]):
        give_photo(phone, hand, "Photograph a hand", after=WITH_THE_CAMERA)
        given = now(phone)
        laps[HAND].append(shown(phone, "Blue: 6 tickets") - given)
    phone.tap("Done")
    phone.tap("Home", then=HOME)


def strategy(phone, laps):
    """The plan is for five open tickets on an empty board, the most that is exact."""
    open_example(phone)
    phone.tap("Results step")
    phone.tap("Skip to the end", then="Rematch")
    laps["A review"].append(timed_tap(phone, "Red, 115 points…", "Score sheet"))
    phone.tap("Back", then="Rematch")
    phone.tap("Home", then=HOME)
    seat_players(phone, "Play along", "Red")
    for button in ("Let the app play a colour…", "Its best…", "The app plays Black"):
        phone.tap(button)
    phone.tap("Play", then="Red drew cards")
    laps["The rival's first move"].append(timed_tap(phone, "Red drew cards", "Black "))
    phone.tap("What now?", then="Search by city")
    for ticket in FOUR_PLAYERS.players[0].tickets:
        phone.tap(f"{ticket.name},…", then=f"holds {ticket.name}")
    laps["A plan for five tickets"].append(timed_tap(phone, "Done", "These ways take"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    options, laps = parser.parse_args(), defaultdict(list)
    board = jpeg_of(FOUR_PLAYERS)
    hand = photograph(random.Random(3), list(map(card_of, BLUE.tickets)), (2400, 1800))
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        site, settings = Path(name, "site"), {**launch_options(timed=True), **device()}
        build = [sys.executable, "-m", "companion", "build-web", site]
        subprocess.run(build, check=True, capture_output=True)

        def browser():
            launch = playwright.chromium.launch_persistent_context
            context = launch(Path(name, "profile"), **settings)
            context.add_init_script(KEEPS_STORAGE)
            return closing(context)

        with StaticHost(site) as host, browser() as context:
            (phone := Phone(context, host.link)).has_the_ticket_reader()
            wait_for_snapshot(phone)
        for _ in range(options.rounds):
            with browser() as context:
                laps[START].append(shown(phone := Phone(context, host.link), HOME))
                photos(phone, laps, board, hand)
                strategy(phone, laps)
    for measure, values in laps.items():
        print(f"{measure}: {median(values):.2f}")


if __name__ == "__main__":
    main()
