"""From a photo to a score, on rendered boards. `test_offline.py` does it on the phone alone."""

from dataclasses import replace

import numpy as np
import pytest

from companion.board import Color
from companion.photo.codecs import encode
from companion.photo.findings import MAX_BYTES
from companion.photo.reading import Reader
from companion.steps import finish
from companion.ui.map.camera import MapArea
from tests.games.positions import BOARD, CASES, city, position, track
from tests.photos import placing, spoiling
from tests.photos.printing import printed
from tests.photos.rendering import empty_table, jpeg_of, photograph_game
from tests.photos.solids import stand
from tests.photos.widening import closer, corners_of, place, seen_from, table
from tests.support.builds import ROOT
from tests.support.misread import TOTALS, misread
from tests.walks.flows import FOUR_PLAYERS, give_photo, score_from_a_photo, seat_players
from tests.walks.photo import answer_questions, confirm

SMALL = position(
    red="Brest-Paris-Zurich-Venezia-Roma", blue="Berlin-Warszawa-Kyiv-Budapest-Sarajevo"
)
CONFIRMING = "Is this what you see?"


def test_four_players_from_home_to_the_totals(pick_up, server):
    phone = pick_up(link=server.link.replace("127.0.0.1", "table.test"))
    score_from_a_photo(phone, jpeg_of(FOUR_PLAYERS), FOUR_PLAYERS)
    for total in TOTALS:
        phone.sees(total)
    assert phone.taps <= 40
    row = f"| From a photo | 390x844 | {phone.taps} | {phone.pans} |"
    assert row in (ROOT / "docs" / "figures.md").read_text("utf-8")
    assert not any(b"JFIF" in path.read_bytes() for path in server.data_dir.glob("*.*"))


def test_a_misread_board_ends_right_by_answering_only_what_is_asked(phone):
    questions = score_from_a_photo(phone, misread(), FOUR_PLAYERS)
    assert questions.count("fails by one piece") == 2
    for total in TOTALS:
        phone.sees(total)


def test_a_draft_outlives_back_and_a_reload_and_is_one_undo(phone):
    seat_players(phone, "Score a finished game", "Red")
    phone.type("Red’s name", "Owl")
    phone.tap("Home")
    phone.tap("Score a finished game…")
    mixed = {track(name): (Color.RED, Color.BLUE) for name in ("Kharkov-Moskva", "Riga-Wilno")}
    picker = give_photo(phone, jpeg_of(SMALL, seed=2, but=mixed), "Take a photo")
    assert picker.get_attribute("capture") == "environment"
    phone.sees("Question 1 of 2")
    phone.tap("Red", then="Question 2 of 2")
    phone.tap("Back", then="Question 1 of 2")
    phone.tap("Blue", then="Question 2 of 2")
    phone.reload(at="/photo")
    phone.sees("Question 2 of 2")
    phone.tap("Nobody", then="Blue. Left: 3 stations, 24 trains")
    phone.back(leaving="/photo")
    phone.tap("Continue…", then="Blue. Left: 3 stations, 24 trains")

    phone.tap("Fix a route", then="Turned by 90")
    phone.map(area=MapArea()).tap_track(track("Brest-Paris"), then="Who has Brest–Paris?")
    phone.tap("Nobody", then="Red: 38 trains")
    phone.tap("Another photo", then="Photograph the whole board")
    phone.tap("Go on with the first photo", then="Red. Left: 3 stations, 38 trains")
    phone.tap("Yes, it matches", then="Who played?")
    phone.tap("As last time. Owl in red")
    phone.type("Blue’s name", "Fox")
    phone.tap("On to the tickets", then="Fox, 0 tickets")
    for then in ("Blue, 0 tickets", "Red, 0 tickets", "Who is playing?"):
        phone.tap("Undo", then=then)


def test_a_fourth_station_and_a_seat_that_the_photo_lacks_are_put_right(phone):
    five = position(
        red="Brest-Paris-Zurich-Venezia-Roma",
        blue="Berlin-Warszawa-Kyiv-Budapest",
        green="Lisboa-Madrid-Barcelona-Marseille",
        yellow="Stockholm-Petrograd-Moskva",
        black="Palermo-Smyrna-Angora-Erzurum",
        stations={"red": "Wien, Riga, Sochi"},
    )
    seat_players(phone, "Score a finished game", "Red")
    phone.tap("Other colours")
    phone.tap("Pink", then="Pink joins")
    phone.tap("Mark the map")
    phone.tap("Photo", then="With no photo")
    four = replace(five.players[0], stations=(*five.players[0].stations, city("London")))
    give_photo(phone, jpeg_of(five.with_player(four)))
    phone.sees("Question 1 of")
    for_pink, question = phone.text("Which trains does Pink have?"), 1
    while not for_pink.count():
        phone.tap("Red")
        question += 1
        for_pink.or_(phone.text(f"Question {question} of")).first.wait_for(state="attached")
    phone.tap("Green", then="Red cannot have more than 3 stations")
    assert phone.button("Yes, it matches").is_disabled()
    confirm(phone, five)
    phone.tap("On to the tickets", then="Black, 0 tickets")
    phone.sees_no("Pink")


def test_a_closer_photo_shows_what_a_hand_hid(phone):
    at, rng = complex(*city("Budapest").at), np.random.default_rng(0)
    phone.tap("Score a finished game…")
    give_photo(phone, jpeg_of(FOUR_PLAYERS, spoil=lambda flat, rng: spoiling.hand(flat, rng, at)))
    phone.sees("A closer photo, please")
    phone.sees("Part of the board is covered")
    give_photo(phone, empty_table(), "Take a photo")
    phone.sees("was not found in that photo")
    clear = photograph_game(FOUR_PLAYERS)
    part, _ = closer(clear, finish(Reader().read(clear, [BOARD])).homography, at, rng, span=1100)
    give_photo(phone, encode(part), "Take a photo")
    assert len(answer_questions(phone, FOUR_PLAYERS)) <= 5
    for player in FOUR_PLAYERS.players:
        kept, left = FOUR_PLAYERS.stations_left(player), FOUR_PLAYERS.trains_left(player)
        phone.sees(f"{player.color.title()}. Left: {kept} station{'s' * (kept != 1)}, {left} train")


def test_bad_photos_say_what_to_do_and_corners_are_the_last_resort(phone, tmp_path):
    phone.tap("Score a finished game…")
    give_photo(phone, b"Red,115")
    phone.sees("not a picture")
    give_photo(phone, empty_table())
    phone.sees("get all four corners")
    (tmp_path / "huge.jpg").write_bytes(bytes(MAX_BYTES + 1))
    with phone.page.expect_file_chooser() as opened:
        phone.tap("Choose a photo")
    opened.value.set_files(tmp_path / "huge.jpg")
    phone.sees("larger than 50 MB")

    # Seen from far lower than the search for a board allows.
    corners, rng = (
        np.array([620 + 300j, 980 + 300j, 1590 + 900j, 10 + 900j]),
        np.random.default_rng(0),
    )
    flat, owners = printed(BOARD, rng), {t: p.color for t, p in SMALL.owners.items()}
    stand(flat, [*placing.trains(owners, rng, 0.5)], seen_from(BOARD, rng, (1, 1), 0)[1], rng)
    low = place(flat, corners_of(BOARD), corners, table(rng, (1600, 1200)))
    give_photo(phone, encode(np.asarray(low)))
    phone.tap("Place the corners…", then="Placed: 0")
    box = phone.text("The photo").bounding_box()
    for count, at in enumerate(corners * box["width"] / 1600, start=1):
        phone.page.touchscreen.tap(box["x"] + at.real, box["y"] + at.imag)
        phone.sees(f"Placed: {count}")
    phone.tap("Read it")
    answer_questions(phone, SMALL)
    phone.sees("Red. Left: 3 stations, 35 trains")


def test_a_cancelled_reading_shows_no_draft(phone):
    phone.tap("Score a finished game…")
    give_photo(phone, jpeg_of(FOUR_PLAYERS))
    phone.sees("Reading the photo")
    phone.press(lambda: phone.button("Cancel").dispatch_event("click"))
    phone.sees("With no photo")
    give_photo(phone, empty_table())
    phone.sees("No whole board")
    phone.page.wait_for_timeout(1000)
    phone.sees_no(CONFIRMING)


def test_play_along_catches_up_only_after_showing_what_differs(phone):
    seat_players(phone, "Play along", "Red", "Blue")
    phone.tap("Play")
    board = phone.map()
    for name, color in (("Brest-Paris", "Red"), ("Paris-Dieppe", "Blue")):
        board.tap_track(track(name), then="Who claims it?")
        phone.tap(f"Claim for {color}", then=f"{color} claims")
    for last in ("Not yet", "Accept"):
        phone.sees("Blue, 44 trains left")
        phone.tap("Catch up")
        if last == "Not yet":  # the second time, its reading is still there
            give_photo(phone, jpeg_of(SMALL, seed=2))
        answer_questions(phone, SMALL)
        phone.tap("See 8 differences", then="Blue claims Kyïv–Warszawa")
        phone.sees("Dieppe–Paris is removed from Blue")
        phone.tap(last)
        if last == "Not yet":
            phone.tap("Back")
    phone.sees("Blue, 28 trains left")
    phone.tap("Undo", then="Blue, 44 trains left")


# As Android does to a page that it has frozen behind the camera.
DROPPABLE = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) { window.socket = this; send.call(this, data); };
}"""


@pytest.mark.parametrize("drop", ["socket.close()", "socket.send = () => {}"])
def test_a_photo_arrives_although_the_socket_died_behind_the_camera(pick_up, drop):
    phone = pick_up(script=DROPPABLE)
    phone.tap("Score a finished game…")
    with phone.page.expect_file_chooser() as opened:
        phone.tap("Take a photo")
    phone.page.evaluate(f"void ({drop})")
    phone.page.wait_for_timeout(1500)
    with phone.page.expect_event("load"):
        photo = {"name": "board.jpg", "mimeType": "image/jpeg", "buffer": jpeg_of(SMALL, seed=2)}
        opened.value.set_files(photo)
    phone.sees("Red. Left: 3 stations, 35 trains")
    assert phone.page.evaluate(WAITING_FILES) == 0


WAITING_FILES = """new Promise((resolve) => {
  indexedDB.open("ttr-picking").onsuccess = ({target}) => {
    const count = target.result.transaction("files").objectStore("files").count();
    count.onsuccess = () => resolve(count.result);
  };
})"""


def test_a_backup_arrives_although_the_socket_died_behind_the_picker(pick_up):
    phone = pick_up(script=DROPPABLE)
    phone.tap("History")
    phone.tap("Your data")
    with phone.page.expect_file_chooser() as opened:
        phone.tap("Restore or import…")
    phone.page.evaluate("socket.close()")
    opened.value.set_files(CASES / "four-players.json")
    phone.sees("Brought in 1 game")


def test_an_app_that_was_closed_behind_the_camera_comes_back_and_says_so(phone, server):
    phone.tap("Score a finished game…")
    with phone.page.expect_file_chooser():
        phone.tap("Take a photo")
    phone.page.goto(server.origin)
    phone.sees("The phone closed the app while the camera was open")
    phone.reload(at="/photo")
    phone.sees("Photograph the whole board")


def test_a_browser_that_scrambles_pictures_is_named_as_the_cause(pick_up):
    phone = pick_up()
    phone.tap("Score a finished game…")
    blank = "(x, y, width, height) => new ImageData(width, height)"
    phone.page.evaluate(f"void (CanvasRenderingContext2D.prototype.getImageData = {blank})")
    give_photo(phone, jpeg_of(SMALL))
    phone.sees("This browser scrambles pictures")
