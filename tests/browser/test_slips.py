"""Slips of the thumb, looking, and going Back."""

import json
import sys

import pytest

from tests.drivers.phone import SIZES, Phone
from tests.drivers.server import Server
from tests.games import crowded
from tests.games.positions import city, track
from tests.walks.flows import (
    change_seat,
    choose,
    invite,
    open_example,
    seat_players,
    under_more,
    under_play,
)

MAP = "Map of the board"


def unchanged(phone, text):
    """Give a stray tap the time to show."""
    phone.page.wait_for_timeout(600)
    phone.sees(text)


@pytest.fixture
def slow_thumb(pick_up, tmp_path):
    """A server on which a double tap lasts longer than even a slow machine takes to draw."""
    launch = "from companion.ui.shell import double_taps as d; d.DOUBLE_TAP_SECONDS = 4; "
    launch += "from companion.cli import main; main()"
    with Server(tmp_path, (sys.executable, "-c", launch)) as server:
        phone = pick_up(link=server.link)
        phone.pause = 4.2
        yield phone, server


def test_the_second_half_of_a_double_tap_never_lands_on_something_new(slow_thumb):
    phone, server = slow_thumb
    open_example(phone)
    phone.tap("Results step", then="Step 1 of 5")
    box = phone.button("Skip to the end").bounding_box()
    phone.tap_twice(box["x"] + 20, box["y"] + 20, then="Rematch")
    unchanged(phone, "This is an example")

    phone.tap("Home")
    phone.tap("Learn")
    phone.tap("Ferries…", then="Step 1 of")
    phone.double_tap("Next", then="Step 2 of")
    unchanged(phone, "Step 2 of")

    crowded.fill(server.data_dir)
    phone.page.goto(f"{server.origin}/people")
    last = phone.button("…").filter(has_text="usually").last
    phone.press(last.tap)
    spot = phone.button("Merge with…").first.bounding_box()
    phone.tap("Close", then="usually")
    phone.press(last.tap)
    phone.sees("Or merge")
    phone.press(lambda: phone.page.touchscreen.tap(spot["x"] + 50, spot["y"] + 20), quickly=True)
    unchanged(phone, "Or merge")


def test_the_winner_saves_the_game_and_a_correction_is_direct(phone):
    seat_players(phone, "Score a finished game", "Red", "Blue")
    phone.tap("Results step")
    phone.tap("Skip to the end", then="this game does not count")
    phone.tap("Back to the map", then="Pick tickets")
    phone.map().tap_track(track("Brest-Paris"), then="Red claims")
    phone.tap("Results step", then="Step 1 of")
    phone.tap("Home", then="1 route so far")
    phone.tap("Continue…")
    phone.tap("Skip to the end", then="Red wins with 26")
    phone.tap("Home", then="Red won with 26")

    phone.tap("Last game…", then="Red wins with 26")
    phone.tap("Players step")
    change_seat(phone, "Red", "Green", then="changes to green")
    phone.tap("Map step")
    choose(phone, "Blue")
    phone.map(track("Brest-Paris")).tap_track(track("Paris-Pamplona"), then="Blue claims")
    phone.tap("Home", then="Blue won with 29")
    phone.tap("Last game…")
    phone.tap("Map step")
    phone.tap("Undo", then="Undone")
    phone.tap("See who won", then="Green wins with 26")


def test_secrets_are_not_shown_by_one_tap_or_left_uncovered(phone):
    seat_players(phone, "Play along", "Red", "Blue")
    phone.tap("Play")
    board = phone.map()
    board.tap_city(city("Paris"), then="first station costs one card")
    phone.tap("Build for Red", then="Red builds")
    choose(phone, "Blue")
    under_more(phone, "Station", then="It costs 1 card")
    board.tap_city(city("Paris"), then="One station to a city")
    assert phone.button("Leave it").bounding_box()["x"] > phone.button("Remove").bounding_box()["x"]
    phone.tap("Leave it")
    phone.tap("More")
    phone.tap("End the game now", then="Ending now shows all tickets")
    phone.tap("Tickets step")
    phone.tap("I am Red")
    phone.tap("Paris–Wien,…", then="Red holds Paris–Wien")
    phone.page.evaluate("""() => {
      Object.defineProperty(document, "visibilityState", {value: "hidden", configurable: true});
      document.dispatchEvent(new Event("visibilitychange"));
      delete document.visibilityState;
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    phone.sees("Pass the phone")
    assert "Wien" not in phone.read()


def test_the_map_and_a_tunnel_stay_where_they_were(phone):
    under_play(phone, "Tunnel")
    phone.tap("Pay in red")
    phone.tap("Card by card")
    phone.tap("Turned red", then="1 of 3")
    phone.page.reload()
    phone.sees("1 of 3")
    phone.tap("Back")
    under_play(phone, "Tunnel", then="1 of 3")
    phone.tap("Back")

    seat_players(phone, "Play along", "Red", "Blue")
    phone.tap("Play")
    board, far = phone.map(), track("Erzurum-Sochi")
    choose(phone, "Red")
    board.tap_track(far, then="How many are")
    phone.tap("Close")
    under_more(phone, "Ask about a rule or a city", then="All rules")
    phone.tap("Back", then="Catch up")
    pans = phone.pans
    board.tap_track(far, then="Erzurum–Sochi")
    assert phone.pans == pans > 0
    phone.tap("Card by card", then="Paying in red")
    phone.tap("Turned red", then="1 of 3")
    phone.tap("Back", then="Catch up")
    phone.map().tap_track(far, then="Erzurum–Sochi")
    phone.tap("Go on with this attempt", then="1 of 3")


def test_an_older_tab_keeps_the_newer_ones_lessons(phone, server):
    phone.tap("Learn")
    phone.tap("Ferries…", then="Step 1 of")
    newer = Phone(phone.context, f"{server.origin}/lesson/tunnels")
    newer.tap("Next", then="Step 2 of")
    phone.page.bring_to_front()
    phone.tap("Next", then="Step 2 of")
    phone.tap("Back", then="Ferries. Started")
    phone.reload(at="/learn")
    phone.sees("Ferries. Started")
    phone.sees("Tunnels. Started")


def test_lesson_progress_from_an_earlier_release_is_kept(phone):
    phone.sees("Learn")
    kept = json.dumps(json.dumps({"ferries": 0, "ferries done": 1, "tunnels": 1}))
    phone.page.evaluate("(kept) => localStorage['flutter.ttr-companion.lessons'] = kept", kept)
    phone.page.reload()
    phone.tap("Learn", then="1 of 11 done")
    phone.tap("Tunnels. Started", then="Step 2 of")
    phone.tap("Previous", then="Step 1 of")
    phone.tap("Back", then="Tunnels. Not started")
    phone.sees("1 of 11 done")


def test_the_key_takes_over_a_game_at_another_address(pick_up, server):
    old = pick_up()
    seat_players(old, "Play along", "Red", "Blue")
    guest = pick_up(link=invite(old))
    guest.tap("Play as Blue…", then="Waiting for the starting device")
    old.tap("Move the seat")
    guest.sees("Catch up")
    old.tap("Tickets step")
    old.tap("I am Red")
    old.tap("Paris–Wien,…", then="Red holds")

    moved = pick_up(link=server.link.replace("127.0.0.1", "table.test"))
    moved.tap("Continue…", then="Pick your colour")
    moved.tap("Be the starting device…")
    for phone in (old, guest, moved):
        phone.sees("Another device is now the starting device")
        phone.tap("OK")
    old.sees("Pick your colour")
    moved.tap(
        "Tickets step" if moved.button("Tickets step").count() else "What now?",
        then="Pass the phone",
    )
    moved.sees_no("I am Blue")
    moved.tap("I am Red", then="Paris–Wien")


def test_a_ticket_moves_to_the_right_player_and_the_sheet_shows_who_was_tapped(pick_up):
    phone = pick_up(SIZES[0])
    open_example(phone)
    phone.tap("Players step")
    phone.tap("Variant and house rules")
    phone.tap("European Express…")
    phone.tap("Done")
    phone.tap("Tickets step")
    choose(phone, "Blue")
    phone.type("Search by city", "barcelona brux")
    phone.tap("Barcelona–Bruxelles, 8 points. Red has it")
    phone.tap("Move it to Blue", then="Red, 4 tickets")
    phone.sees("Blue holds Barcelona–Bruxelles")
    phone.tap("Results step", then="Step 1 of 4")
    phone.tap("Skip to the end")
    phone.tap("Green,…", then="Green’s review")
