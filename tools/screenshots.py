"""Photograph every screen at every size, light and dark: `python -m tools.screenshots`."""

import argparse
import tempfile
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.chromium import launch_options
from tests.support.phone import PHONE, SIZES, open_phone
from tests.support.server import Server
from tests.support.tour import tour


def photograph(phone, stem, options):
    phone.scale_text(options.text / 100)
    for (width, height), scheme in product(options.sizes, options.themes):
        phone.page.emulate_media(color_scheme=scheme)
        phone.turn_to((width, height))
        phone.screenshot(options.folder / f"{width}x{height}-{scheme}" / f"{stem}.png")
    phone.scale_text(1)
    phone.turn_to(PHONE)
    phone.page.wait_for_timeout(300)


def main():
    def size(text):
        return tuple(map(int, text.split("x")))

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("build", "screenshots"))
    parser.add_argument("--sizes", type=size, nargs="+", default=SIZES, metavar="WxH")
    parser.add_argument("--themes", nargs="+", choices=("light", "dark"), default=("light", "dark"))
    parser.add_argument("--text", type=int, default=100, help="the size of text, in per cent")
    parser.add_argument("--only", nargs="+", metavar="STOP", help="see tests/support/tour.py")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as pw:
        browser = pw.chromium.launch(**launch_options())
        stops = tour(server, lambda link: open_phone(browser, link))
        for number, (name, phone) in enumerate(stops, start=1):
            if not options.only or name in options.only:
                photograph(phone, f"{number:02}-{name}", options)
                print(name, flush=True)


if __name__ == "__main__":
    main()
