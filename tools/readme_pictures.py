"""Make the README's pictures from the running app: `python -m tools.readme_pictures`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.wording.players import name_of
from harness.drivers.chromium import launch_options
from harness.drivers.phone import PHONE, TABLET, open_phone
from harness.drivers.server import Server
from harness.photos.rendering import jpeg_of
from harness.walks.flows import FOUR_PLAYERS, choose, give_photo, pick_tickets
from harness.walks.photo import answer_questions, confirm, see_who_won

IMAGES = Path(__file__).parent.parent / "docs" / "images"
GAP = 24


def snap(phone):
    phone.page.wait_for_timeout(1500)
    return Image.open(io.BytesIO(phone.page.screenshot()))


def tour(phone):
    """Yield the way from a rendered photo of the example game to its score sheet."""
    phone.tap("Score a finished game…", then="With no photo")
    yield snap(phone)
    give_photo(phone, jpeg_of(FOUR_PLAYERS))
    answer_questions(phone, FOUR_PLAYERS)
    yield snap(phone)
    confirm(phone, FOUR_PLAYERS)
    onward = "On to the tickets"
    for player in FOUR_PLAYERS.players:
        phone.tap(onward, then=f"Completed by {name_of(player)}’s routes")
        pick_tickets(phone, player)
        onward = "Next:…"
    yield snap(phone)
    see_who_won(phone, FOUR_PLAYERS)
    phone.tap("Skip to the end", then="Map of the board")
    choose(phone, "Red")
    phone.tap("Cádiz–Stockholm.…", then="It borrows")
    yield snap(phone)


def side_by_side(pictures):
    width, height = pictures[0].size
    sheet = Image.new("RGBA", (len(pictures) * (width + GAP) - GAP, height))
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (place * (width + GAP), 0))
    return sheet


def main():
    IMAGES.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        for name, size, scheme in (("phone", PHONE, "light"), ("tablet", TABLET, "dark")):
            with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
                phone = open_phone(browser, server.link, size, color_scheme=scheme)
                pictures = list(tour(phone))
                phone.context.close()
            sheet = side_by_side(pictures if size == PHONE else pictures[-1:])
            sheet.save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
