"""Photograph every screen at every size, light and dark: `python -m tools.screenshots`."""

import argparse
import tempfile
from functools import partial
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion.wording.language import ENGLISH
from tests.drivers.chromium import launch_options
from tests.drivers.phone import PHONE, SIZES, open_phone
from tests.drivers.server import Server
from tests.drivers.switching_server import COMMAND, switch
from tests.walks.room import CONTROLS, faults
from tests.walks.tour import tour

_LIST = "flt-semantics-host :has(> flt-semantics-scroll-overflow)"
_OVERLAP, _MOST_PAGES = 60, 4
_MOST_LOOKS = 20


def turn_and_wait(phone, size):
    """The server lays a turned screen out anew, which takes a busy machine several seconds."""
    phone.turn_to(size)
    before = None
    for _ in range(_MOST_LOOKS):
        if (now := (len(phone.frames), phone.page.evaluate(CONTROLS))) == before:
            return
        before = now
        phone.page.wait_for_timeout(400)
        phone.settle()


def photograph_the_rest(phone, path):
    """Go down the highest list that is longer than its frame. The last picture shows its end."""
    sizes = phone.page.locator(_LIST).evaluate_all(
        "lists => lists.map((list) => [list.clientHeight, list.scrollHeight, list.id])"
    )
    if long := [size for size in sizes if size[1] > size[0] + 1]:
        frame, whole, name = max(long)
        scroll = partial(phone.page.locator(f"#{name}").evaluate, "(l, to) => l.scrollTop = to")
        step = max(frame - _OVERLAP, _OVERLAP)
        places = [*range(step, whole - frame, step)[: _MOST_PAGES - 1], whole - frame]
        for page, place in enumerate(places, start=2):
            scroll(place)
            phone.screenshot(path.with_stem(f"{path.stem}+{page}"))
        scroll(0)


def photograph(phone, server, stem, options):
    phone.scale_text(options.text / 100)
    for language, (width, height), scheme in product(
        options.languages, options.sizes, options.themes
    ):
        phone.page.emulate_media(color_scheme=scheme)
        turn_and_wait(phone, (width, height))
        if options.languages != [ENGLISH]:
            switch(phone, server, language)
        path = options.folder / f"{language}-{width}x{height}-{scheme}" / f"{stem}.png"
        phone.screenshot(path)
        for fault in faults(phone):
            print(f"{path}: {fault}")
        if options.scrolled:
            photograph_the_rest(phone, path)
    if options.languages != [ENGLISH]:
        switch(phone, server, ENGLISH)
    phone.scale_text(1)
    turn_and_wait(phone, PHONE)


def main():
    def size(text):
        return tuple(map(int, text.split("x")))

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path("build", "screenshots"))
    parser.add_argument("--sizes", type=size, nargs="+", default=SIZES, metavar="WxH")
    parser.add_argument("--themes", nargs="+", choices=("light", "dark"), default=("light", "dark"))
    parser.add_argument("--text", type=int, default=100, help="the size of text, in per cent")
    parser.add_argument("--scrolled", action="store_true", help="also further down each list")
    parser.add_argument("--only", nargs="+", metavar="STOP", help="see tests/walks/tour.py")
    parser.add_argument("--languages", nargs="+", default=[ENGLISH], metavar="CODE")
    options = parser.parse_args()

    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, COMMAND) as server,
        sync_playwright() as pw,
    ):
        browser = pw.chromium.launch(**launch_options())
        stops = tour(server, lambda link: open_phone(browser, link))
        for number, (name, phone) in enumerate(stops, start=1):
            if not options.only or name in options.only:
                photograph(phone, server, f"{number:02}-{name}", options)
                print(name, flush=True)


if __name__ == "__main__":
    main()
