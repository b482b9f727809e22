"""Random taps, backs, reloads and rotations in Chromium: `python -m tools.rough_handling`."""

import argparse
import sys
import tempfile

from playwright.sync_api import sync_playwright

from companion.ui.shell.screen_id import ScreenId
from tests.drivers.chromium import launch_options
from tests.drivers.phone import Phone, device
from tests.drivers.server import Server
from tests.drivers.speed_ups import hasten
from tests.walks.rough import handle_roughly


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--actions", type=int, default=2000)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as pw:
        browser = pw.chromium.launch(**launch_options())

        def pick_up(link):
            return Phone(hasten(browser.new_context(**device()), painted=True), link)

        try:
            monkey, games = handle_roughly(server, pick_up, options.seed, options.actions)
        finally:
            print(server.errors, end="", file=sys.stderr)
    print(", ".join(f"{times} {action}s" for action, times in monkey.done.most_common()))
    print(f"The browser did not confirm {monkey.unconfirmed} of the taps.")
    print(f"No error and no frozen page. All {games} games open.")
    screens = set(ScreenId) - {ScreenId.LINK}  # only the phone-only build makes result links
    if missed := screens - monkey.screens:
        sys.exit(f"Not reached: {', '.join(sorted(missed))}")
    print(f"All {len(screens)} screens were reached.")


if __name__ == "__main__":
    main()
