from playwright.sync_api import expect

from companion.ui.map.camera import Camera, MapArea
from tests.drivers.speed_ups import painting
from tests.games.positions import city, track
from tests.walks.flows import change_seat, choose, open_example, seat_players, through_the_tickets


def start(phone, *colors):
    seat_players(phone, "Score a finished game", *colors)
    phone.tap("Mark the map")
    return phone.map()


def test_putting_routes_and_stations_right(phone):
    board = start(phone, "Red", "Blue", "Green", "Yellow")
    double, single = track("Paris-Frankfurt"), track("Brest-Paris")
    board.tap_track(double, then="Red claims Frankfurt–Paris")
    board.tap_track(single, then="Red claims Brest–Paris")
    choose(phone, "Blue")
    board.tap_track(double, then="Blue claims Frankfurt–Paris")

    board.tap_track(single, then="Give to…")
    phone.tap("Give to Green", then="Green, 42 trains left")
    board.hold_track(double, then="Red has it")
    phone.tap("Remove", then="Red, 45 trains left")
    phone.tap("Undo", then="Red, 42 trains left")
    phone.tap("Redo", then="Red, 45 trains left")

    phone.tap("Stations")
    phone.is_selected("Stations")
    board.tap_city(city("Paris"), then="Blue builds a station in Paris")
    board.tap_city(city("Paris"), then="Blue has a station here")
    phone.back(leaving="?sheet")  # closes the sheet, and nothing more
    phone.is_selected("Map step")
    board.tap_city(city("Paris"), then="Blue has a station here")
    phone.tap("Remove", then="Blue’s station in Paris is removed")

    phone.back(leaving="/map")
    phone.sees("Who played?")
    phone.back(leaving="/players")
    phone.back(leaving="/photo")
    phone.tap("Continue…", then="Who played?")


def test_a_closed_twin_is_refused_then_counted_and_shown_on_the_sheet(phone):
    board = start(phone, "Red", "Blue")
    board.tap_track(track("Paris-Pamplona"), then="Red claims")
    choose(phone, "Blue")
    board.tap_track(track("Paris-Pamplona", 1), then="with 2 players only one of the two tracks")
    phone.tap("Count it anyway", then="Blue, 41 trains left")
    phone.tap("Results step", then="Step 1 of 5")
    phone.tap("Skip to the end", then="Red and Blue share the win with 29")
    phone.sees("Counted anyway: Red and Blue both have Pamplona–Paris")
    phone.sees("No tie-break separates them")


def test_taps_land_after_a_pinch_and_on_the_whole_board(phone):
    board = start(phone, "Red", "Blue")
    box, (left, top), scale = board.box(), board.camera.corner, board.camera.scale
    board.pinch(2)
    board.camera = Camera(
        2 * scale, (left + box["width"] / scale / 4, top + box["height"] / scale / 4)
    )
    board.tap_track(track("Paris-Dieppe"), then="Red claims Dieppe–Paris")
    phone.tap("Whole board", then="Zoom in")
    phone.map(area=MapArea()).tap_track(track("Erzurum-Sochi"), then="Red claims Erzurum–Sochi")


def test_a_drag_from_city_to_city_marks_the_line_and_any_other_drag_pans(phone):
    board = start(phone, "Red", "Blue")
    board.drag(*map(city, ("Brest", "Paris", "Zurich", "Marseille")))
    phone.sees("Red claims Marseille–Zürich")
    phone.sees("Red, 37 trains left")
    choose(phone, "Blue")
    board.tap_track(track("Berlin-Warszawa"), then="Blue claims Berlin–Warszawa")
    assert phone.pans
    phone.sees("Blue, 41 trains left")


def test_the_map_turns_to_a_seat_and_the_whole_board_fills_a_phone(phone):
    start(phone, "Red", "Blue")
    phone.tap("Whole board", then="Turned by 90 degrees")
    board = phone.map(area=MapArea())
    box = board.box()
    assert board.camera.scale**2 * 1500 * 1000 > 0.85 * box["width"] * box["height"]
    phone.tap("Turn the map", then="Turned by 180 degrees")
    phone.map(area=MapArea()).tap_track(track("Brest-Paris"), then="Red claims Brest–Paris")
    phone.page.reload()
    board = phone.map(track("Brest-Paris"))
    assert board.turns == 2
    board.drag(city("Paris"), city("Dieppe"))
    phone.sees("Red claims Dieppe–Paris")


def test_following_the_line_needs_no_map(phone):
    start(phone, "Red", "Blue")
    phone.tap("By list", then="Where does the line start?")
    phone.tap("Edinburgh", then="From Edinburgh")
    for onward in ("London", "Dieppe", "Paris"):
        phone.tap(f"{onward}.…", then=f"From {onward}")
    phone.tap("Station in Paris", then="Red builds a station in Paris")
    phone.tap("Change Dieppe–Paris", then="Give to…")
    phone.tap("Give to Blue", then="Blue, 44 trains left")
    phone.tap("Pick tickets", then="A station could complete these")
    phone.tap("Edinburgh–Paris,…", then="Red, 1 ticket")
    phone.tap("Results step")
    phone.tap("Skip to the end")
    phone.tap("Red. Tickets: 7", then="Edinburgh–Paris. Completed through a station. +7")


def test_players_change_later_with_nothing_entered_again(phone):
    open_example(phone)
    phone.tap("Players step")
    phone.type("Red’s name", "<b>Красные</b>")
    phone.tap("Black", then="Black joins")
    change_seat(phone, "Blue", "Green.…", then="changes to green")
    change_seat(phone, "Yellow", "Remove Yellow", then="Undo brings their pieces back")
    phone.tap("Undo", then="Undone: Yellow leaves")
    phone.tap("Results step")
    phone.tap("Skip to the end", then="Green wins with 139")
    for total in ("<b>Красные</b>, 115", "Blue, 112", "Yellow, 122", "Black, 12 points"):
        phone.sees(total)


def test_the_reveal_the_evidence_and_a_correction(phone):
    open_example(phone)
    phone.tap("Results step", then="Red: 74 points")
    through_the_tickets(phone)
    phone.sees("Red: 107 points")
    phone.page.reload()
    phone.tap("Next: Stations", then="Red: 115 points")
    phone.tap("Next: Express", then="Blue: 139 points")
    phone.tap("Next: Winner", then="Blue wins with 139")

    with painting(phone):
        phone.tap("Red, 115 points…", then="Red’s review")
        before = phone.map().picture()
        phone.tap("Cádiz–Stockholm.…", then="It borrows Essen–København from Blue")
        expect(phone.button("Routes.…")).not_to_be_in_viewport()  # the open line is at the top
        assert phone.map().picture() != before
    phone.tap("Barcelona–Bruxelles.…", then="The nearest way lacks Bruxelles–Paris")
    expect(phone.button("Read the rule")).to_be_in_viewport(ratio=0.99)

    phone.tap("Back", then="Rematch")
    phone.tap("Tickets step")
    phone.type("Search by city", "brussels")
    expect(phone.button("Brest–Marseille,…")).to_have_count(0)
    phone.tap("Barcelona–Bruxelles,…", then="Red, 4 tickets")
    phone.tap("See who won", then="Red, 123 points, place 2")


def test_another_game_loses_none_and_a_dead_link_says_so(phone, server):
    start(phone, "Red", "Blue", "Green", "Yellow")
    choose(phone, "Green")
    phone.map().tap_track(track("Brest-Paris"), then="Green claims")
    phone.tap("Home")
    seat_players(phone, "Score a finished game", "Black")
    phone.page.goto(f"{server.origin}/game/gone/map")
    phone.sees("Nothing at that link")
    phone.tap("OK")
    phone.tap("History", then="1 route so far")
    phone.tap("Red, Blue, Green and Yellow.…")
    phone.is_selected("Green, 42 trains left")
