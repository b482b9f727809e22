"""The way of a game through History and a backup, for the served and the phone-only app."""

import gzip
import io
import json
from contextlib import closing

import openpyxl
from PIL import Image, ImageColor

from companion import read_game, score
from companion.history.library import Library
from companion.storage.sql_store import SqlStore
from companion.ui.theme import PAINTS
from tests.drivers.loops import run_in_thread
from tests.drivers.speed_ups import painting
from tests.games.positions import track
from tests.walks.flows import seat_players


def prepare(server, work):
    """Fill the server's database through `work(library, store)`."""
    with closing(SqlStore(server.data_dir)) as store:
        return run_in_thread(work(Library(store), store))


def download(phone, button):
    with phone.page.expect_download() as waiting:
        phone.tap(button)
    return waiting.value


def upload(phone, path, then):
    with phone.page.expect_file_chooser() as waiting:
        phone.tap("Restore or import.…")
    waiting.value.set_files(path)
    phone.sees(then)


def finish_a_mega_game(phone):
    seat_players(phone, "Score a finished game", "Red", "Blue")
    phone.type("Red’s name", "Équipe")
    phone.tap("Variant and house rules")
    phone.tap("Europa 1912: Mega")
    phone.tap("Done", then="Variant: Europa 1912: Mega.")
    phone.tap("Mark the map")
    board = phone.map()
    for route in ("London-Dieppe", "Dieppe-Paris"):
        board.tap_track(track(route), then=f"claims {track(route).name}")
    phone.tap("Pick tickets")
    phone.tap("London–Paris,…", then="holds London–Paris")
    phone.tap("Next: Blue", then="that Blue holds")
    phone.tap("Angora–Paris, 17 points", then="holds Angora–Paris")
    phone.tap("See who won")
    phone.tap("Skip to the end", then="Équipe wins with 28")
    phone.sees("Variant: Europa 1912: Mega")


def look_back_and_back_up(phone, folder):
    """From a finished Mega game's score sheet. Return the backup's path."""
    phone.tap("More")
    game = download(phone, "Export as a game file").path().read_bytes()
    assert [player.total for player in score(read_game(game)).players] == [28, -5]

    with painting(phone):
        phone.tap("Share", then="Copy as text")
        phone.page.wait_for_timeout(1500)  # for the preview to be drawn
        picture = download(phone, "Share the picture")
    assert picture.suggested_filename.endswith(".png")
    with Image.open(picture.path()) as image:
        assert (image.format, round(image.width, -1)) == ("PNG", 1200)
        assert ImageColor.getrgb(PAINTS["red"][0]) in {
            color for _, color in image.convert("RGB").getcolors(2**24)
        }
    phone.tap("Back", then="Rematch")

    phone.tap("Home")
    phone.tap("History", then="Équipe won with 28")
    phone.tap("Your data")
    assert "Équipe,red,1,28" in download(phone, "Results as CSV").path().read_text("utf-8-sig")
    book = download(phone, "Results for a spreadsheet.…").path().read_bytes()
    assert any("Équipe" in row for row in openpyxl.load_workbook(io.BytesIO(book)).active.values)
    backup = download(phone, "Back up everything.…")
    backup.save_as(path := folder / backup.suggested_filename)
    assert json.loads(gzip.decompress(path.read_bytes()).splitlines()[0])["games"] == 1
    return path


def restore(phone, backup):
    phone.tap("History", then="No games yet")
    phone.tap("Your data")
    upload(phone, backup, then="Brought in 1 game.")
    upload(phone, backup, then="Already here: 1.")
    phone.tap("Back")
    phone.tap("Équipe and Blue.…", then="Équipe wins with 28")
