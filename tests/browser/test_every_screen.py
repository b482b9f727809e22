"""Every stop of the tour, with five players, awkward names, sixteen tickets and longer words."""

import re
import sqlite3
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from companion.resources import PACKAGE
from companion.storage import FILE_NAME
from companion.ui.shell.places import Place
from companion.ui.shell.screen_id import ScreenId
from companion.wording.players import shortened
from tests.drivers.phone import SIZES, TABLET
from tests.drivers.server import Server
from tests.games import crowded
from tests.games.positions import track
from tests.support import pseudo
from tests.support.pseudo import PseudoPhone, said_to
from tests.walks.flows import claim, invite, seat_players, under_play
from tests.walks.room import faults
from tests.walks.tour import tour

SMALLEST, LANDSCAPE = SIZES[0], SIZES[2]
# Stops that are longer than the screen, each with a button that must not need scrolling to.
IN_SIGHT = {
    "practice": "Read the rule",
    "rule-card": "Back",
    "tunnel-odds": "Done",
    "log-entry": "Remove",
    "invitation": "Done",
    "tunnel-paid": "Undo",
}
TYPED = ["wild on a ferry", "Owl"]


@pytest.fixture
def server(tmp_path, pseudo_catalogue):
    """Has the pseudo-language, and fails a test if building a screen changed anything."""
    command = (sys.executable, "-m", "tests.support.checked_server", pseudo_catalogue)
    with Server(tmp_path / "data", command, cwd=PACKAGE.parent) as server:
        yield server
    assert server.errors == ""


def test_every_screen_is_translated_and_has_room_on_a_small_phone_with_large_text(server, pick_up):
    phones = []

    def small_phone(link):
        phones.append(pick_up(SMALLEST, link, kind=PseudoPhone, locale=pseudo.CODE))
        phones[-1].scale_text(1.5)
        return phones[-1]

    found, screens = [], set()
    for stop, phone in tour(server, small_phone):
        phone.settle()
        if stop in IN_SIGHT:
            expect(phone.button(IN_SIGHT[stop])).to_be_in_viewport(ratio=0.99)
        if stop == "no-key":
            assert pseudo.unmarked(phone.page.inner_text("body")) == []
        found += (f"{stop}: {fault}" for fault in faults(phone))
        screens.add(Place.at(urlsplit(phone.page.url).path).screen)
    assert not found, "\n".join(found)
    assert screens == set(ScreenId) - {ScreenId.LINK}  # which only leads on

    texts = set().union(*map(said_to, phones))
    names = [*crowded.NAMES.values(), *map(shortened, crowded.NAMES.values()), *TYPED]
    names.append(str(server.data_dir / FILE_NAME))
    assert sum(pseudo.FILLER in text for text in texts) > 600
    assert sorted(text for text in texts if pseudo.unmarked(text, names)) == []

    with closing(sqlite3.connect(server.data_dir / FILE_NAME)) as database:
        stored = "".join(database.iterdump())
    assert pseudo.FILLER not in stored
    assert "\\u00b7" not in stored


def test_the_reveal_shows_five_players_at_once_on_small_phones(server, pick_up):
    crowded.fill(server.data_dir)
    phone = pick_up(SMALLEST)
    phone.tap("History", then="Statistics")
    phone.press(phone.button(f"{crowded.NAMES['red']}, …").nth(1).tap)
    phone.tap("Results step", then="Step 1 of 5")
    phone.tap("Next: Tickets", then="Step 2 of 5")
    for size in (SMALLEST, LANDSCAPE):
        phone.turn_to(size)
        # Flutter marks a list as one only while it is longer than its frame.
        expect(phone.page.locator("flt-semantics-scroll-overflow")).to_have_count(0)
        for name in crowded.NAMES.values():
            points = phone.text(f"{name}: ").filter(has_text=re.compile(r"\d points\.$"))
            expect(points).to_be_in_viewport(ratio=0.99)


def test_play_has_ten_controls_at_most_and_the_map_keeps_half_of_a_small_phone(pick_up):
    phone = pick_up(SMALLEST)
    seat_players(phone, "Play along", "Red", "Blue", "Green", "Yellow", "Black")
    phone.tap("Play", then="Catch up")
    board = phone.map()
    assert phone.page.get_by_role("button").count() <= 10
    assert board.box()["height"] > SMALLEST[1] / 2
    for name, route in (("Red", "Sevastopol-Sochi"), ("Blue", "Cadiz-Lisboa")):
        claim(board, name, track(route))
    pans = phone.pans
    for name, route in (("Red", "Rostov-Sochi"), ("Blue", "Lisboa-Madrid")):
        claim(board, name, track(route))
    assert phone.pans == pans
    phone.tap("More", then="Settings")
    assert phone.page.get_by_role("button").count() <= 10


def test_a_tap_beside_a_sheet_closes_it_and_one_on_it_does_not(pick_up):
    phone = pick_up(LANDSCAPE)
    under_play(phone, "Tunnel", then="Which colour is paid?")
    phone.tap("Pay in red", then="How many are")
    phone.tap("What are my chances?", then="0 extra")
    done = phone.button("Done").bounding_box()
    phone.press(phone.settle)
    for y in (30, done["y"] + 20):
        phone.page.mouse.click(done["x"] - 8, y)  # a finger would be snapped to the button
    phone.tap("More: Spare…", then="with 1 spare card")
    phone.press(lambda: phone.page.touchscreen.tap(20, done["y"] + 20))
    phone.sees("How many are")


def test_on_a_tablet_a_sheet_leaves_the_map_in_sight(pick_up):
    tablet = pick_up(TABLET)
    tablet.tap("Language…", then="English")
    assert list(faults(tablet)) == []  # the chosen language's outline is thicker
    tablet.tap("Close")
    seat_players(tablet, "Play along", "Red", "Blue")
    tablet.tap("Play", then="Catch up")
    board = tablet.map().box()
    tablet.tap("More", then="Settings")
    assert tablet.button("Settings").bounding_box()["x"] > board["x"] + board["width"]


def test_two_phones_at_one_table_each_read_their_own_language(pick_up):
    host = pick_up()
    seat_players(host, "Play along", "Red")
    guest = pick_up(link=invite(host), kind=PseudoPhone, locale=pseudo.CODE)
    guest.tap("Play as Blue…", then="Catch up")
    host.tap("Play", then="Catch up")
    guests_map = guest.map()
    host.map().tap_track(track("Brest-Paris"), then="Red claims Brest–Paris")
    guest.sees("Red claims Brest–Paris (by the starting device)")
    assert pseudo.pseudo("by the starting device") in guest.read()
    guests_map.tap_track(track("Paris-Dieppe"), then="Blue claims")
    host.sees("Blue claims Dieppe–Paris (by Blue)")
    assert [text for text in said_to(guest) if pseudo.unmarked(text)] == []
    assert not any(pseudo.pseudo("Blue") in text for text in said_to(host))
