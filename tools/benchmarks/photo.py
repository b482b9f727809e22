"""The photo reader on a folder of labelled photos, on spoiled copies and renders, and on a phone.

Each photo is read by networks that were trained without its layout. Those are trained first if
they are missing, which needs `.[train]` and takes about an hour.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from companion.photo.codecs import encode
from tests.drivers.chromium import launch_options
from tests.drivers.phone import Phone, device
from tests.drivers.phone_storage import wait_for_snapshot
from tests.drivers.speed_ups import KEEPS_STORAGE
from tests.drivers.static_host import StaticHost
from tests.games.positions import BOARD
from tests.photos.labelled import fold_weights, read_labels
from tests.photos.measuring import measure, tables
from tests.photos.rendering import jpeg_of
from tests.walks.flows import FOUR_PLAYERS, give_photo
from tools.benchmarks.phone import shown
from tools.benchmarks.versions import ROOT, check_out, turns

WITH_THE_CAMERA = 3  # seconds from the tap to the photo
# A draft opens on the photo or, with nothing to ask, on the stations.
_DRAFT = """() => /Map of the board|Is this what you see/.test(
  document.querySelector("flt-semantics-host").innerHTML)"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--against", default="1a4302c", help="the commit to time a phone against")
    parser.add_argument("--rounds", type=int, default=5, help="on the phone; 0 leaves that out")
    parser.add_argument("--seed", type=int, default=1, help="of the spoiled copies and the renders")
    parser.add_argument(
        "--shipped", action="store_true", help="for photos new to the app's weights"
    )
    parser.add_argument("--errors", action="store_true", help="list each one")
    options = parser.parse_args()
    played = [photo for photo in read_labels(options.folder) if photo.routes]
    if not (options.shipped or all(fold_weights(photo.layout).exists() for photo in played)):
        train = [sys.executable, "-m", "tools.train_reader", options.folder, "--folds"]
        subprocess.run(train, check=True)

    results = measure(options.folder, options.shipped, options.seed)
    for kind, marked in results.items() if options.errors else ():
        for name, marks in marked:
            print(kind, name, marks)
    targets, kinds = tables(results).split("\n\n")
    print(targets)
    if options.rounds:
        photos = [encode(photo.pixels()) for photo in played if photo.board is BOARD]
        times = on_a_phone(photos or [jpeg_of(FOUR_PLAYERS)], options.against, options.rounds)
        now, then = median(times["now"]), median(times["then"])
        print(
            f"| Phone alone, photo to draft | {now:.2f} s; {now / then:.2f} times "
            f"{options.against}'s {then:.2f} s | at most twice |"
        )
    print(f"\n{kinds}")


def on_a_phone(photos, commit, rounds):
    """Each round is a new browser process for each version: a warm start, then its first photo."""
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, links, times = Path(name), {}, defaultdict(list)

        @contextmanager
        def opened(version, link):
            launch = playwright.chromium.launch_persistent_context
            settings = {**launch_options(timed=True), **device()}
            with closing(launch(folder / f"profile-{version}", **settings)) as context:
                context.add_init_script(KEEPS_STORAGE)
                yield Phone(context, link)

        for version, source in (("then", check_out(commit, folder / "then")), ("now", ROOT)):
            build = [sys.executable, "-m", "companion", "build-web", folder / f"site-{version}"]
            subprocess.run(build, cwd=source, check=True, capture_output=True)
            with StaticHost(build[-1]) as host, opened(version, host.link) as phone:
                phone.is_ready_offline()
                wait_for_snapshot(phone)
                links[version] = host.link
        for version in turns(links, rounds):
            with opened(version, links[version]) as phone:
                phone.tap("Score a finished game…", then="With no photo")
                give_photo(phone, photos[len(times[version]) % len(photos)], after=WITH_THE_CAMERA)
                given = phone.page.evaluate("performance.now()") / 1000
                phone.page.wait_for_function(_DRAFT, polling=15)
                times[version].append(shown(phone, "Back") - given)
    return times


if __name__ == "__main__":
    main()
