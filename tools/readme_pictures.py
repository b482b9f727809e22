"""Make the README's pictures from the running app: `python -m tools.readme_pictures`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.wording.players import name_of
from tests.drivers.chromium import launch_options
from tests.drivers.phone import PHONE, TABLET, open_phone
from tests.drivers.server import Server
from tests.photos.hands import jpeg_of_hand
from tests.photos.rendering import jpeg_of
from tests.walks.flows import FOUR_PLAYERS, give_photo
from tests.walks.photo import answer_questions, confirm, see_who_won

IMAGES = Path(__file__).parent.parent / "docs" / "images"
GAP = 24


def snap(phone):
    phone.page.wait_for_timeout(1500)
    return Image.open(io.BytesIO(phone.page.screenshot()))


def tour(phone):
    """Yield the way from rendered photos of the example game to its result."""
    phone.tap("Score a finished game…", then="With no photo")
    yield snap(phone)
    give_photo(phone, jpeg_of(FOUR_PLAYERS))
    answer_questions(phone, FOUR_PLAYERS)
    yield snap(phone)
    confirm(phone, FOUR_PLAYERS)
    phone.tap("On to the tickets")
    for number, player in enumerate(FOUR_PLAYERS.players):
        button = "Next hand" if number else "Photograph a hand"
        give_photo(phone, jpeg_of_hand(player.tickets), button)
        phone.sees(f"{name_of(player)}: {len(player.tickets)} tickets")
        if number == 1:
            yield snap(phone)
    see_who_won(phone, FOUR_PLAYERS)
    phone.tap("Skip to the end", then="Rematch")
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
