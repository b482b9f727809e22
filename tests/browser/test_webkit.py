"""Both forms of the app in WebKit, the engine of every browser on an iPhone."""

import re

from tests.drivers.static_host import StaticHost
from tests.drivers.webkit import webkit_phone
from tests.games.positions import position, ticket
from tests.photos.hands import jpeg_of_hand
from tests.photos.rendering import jpeg_of
from tests.walks.photo import answer_questions, confirm

BOARD = position(
    red="Brest-Paris-Zurich-Venezia-Roma", blue="Berlin-Warszawa-Kyiv-Budapest-Sarajevo"
)
WINNER = "Blue wins with 50"


def score_from_a_photo(phone):
    phone.give_file("Take a photo", "board.jpg", jpeg_of(BOARD, seed=2))
    phone.wait(lambda: re.search("Question|Another photo", phone.read()), "a draft")
    answer_questions(phone, BOARD)
    phone.sees("Red. Left: 3 stations, 35 trains")
    phone.sees("Blue. Left: 3 stations, 28 trains")
    confirm(phone, BOARD)
    phone.tap("On to the tickets", then="Completed by Red’s routes")
    phone.tap("Brest–Venezia,…", then="Red holds Brest–Venezia")
    phone.reload()
    phone.sees("Red, 1 ticket")
    phone.tap("Next: Blue", then="that Blue holds")
    phone.give_file("Photograph a hand", "hand.jpg", jpeg_of_hand([ticket("Budapest-Sofia")]))
    phone.wait(lambda: re.search("Blue: 1 ticket", phone.read()), "the hand")
    phone.tap("See who won", then="Budapest–Sofia fails by one piece")
    phone.tap("No, none of them", then="Step 1 of")
    phone.tap("Skip to the end", then=WINNER)
    phone.sees("Red, 32 points")


def back_up(phone):
    phone.tap("Home")
    phone.tap("History", then="Blue won with")
    phone.tap("Your data")
    backup = phone.download("Back up everything…", "*.jsonl.gz")
    phone.sees("Backed up 1 game.")
    return backup.read_bytes()


def restore(phone, backup):
    phone.give_file("Restore or import…", "backup.jsonl.gz", backup)
    phone.tap("Bring back", then="Your choice is saved")
    phone.tap("Back")
    phone.tap("Red and Blue…", then=WINNER)


def delete_and_restore(phone, backup):
    phone.tap("Back", then="Blue won with")
    phone.tap("More")
    phone.tap("Delete…", then="No games yet")
    phone.tap("Your data")
    restore(phone, backup)


def test_served_a_game_is_scored_from_a_photo_reloaded_backed_up_and_restored(server, tmp_path):
    with webkit_phone(server.link, tmp_path / "phone", painted=True) as phone:
        phone.tap("Score a finished game…")
        score_from_a_photo(phone)
        delete_and_restore(phone, back_up(phone))


def test_alone_it_does_the_same_offline_and_outlives_the_network_process(site, tmp_path):
    with StaticHost(site) as host, webkit_phone(host.link, tmp_path / "phone") as phone:
        phone.sees("Ready offline")
        phone.wait(
            lambda: host.reader_megabytes > 7 and "Fetching" not in phone.read(), "the reader"
        )
        host.stop()
        assert host.megabytes <= 22
        phone.tap("Score a finished game…", then="Keep your games safe")
        phone.tap("Stay in the browser")
        score_from_a_photo(phone)
        delete_and_restore(phone, back_up(phone))

        phone.tap("Rematch")
        phone.tap("Players step", then="Who is playing?")
        phone.kill_network_process()
        phone.tap("Green", then="The app restarted")
        phone.tap("OK")
        phone.tap("Green", then="Green joins")
        phone.reload()
        phone.sees("Green’s name")
