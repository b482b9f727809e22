"""A whole game with no finger on the screen: controls are found by name, and activated."""

from companion.wording.players import name_of
from tests.walks.flows import FOUR_PLAYERS, along_the_line


def test_a_whole_game_is_scored_through_the_accessibility_tree(phone):
    def press(name, then):
        phone.press(lambda: phone.button(name).first.dispatch_event("click"))
        phone.sees(then)

    press("Score a finished game.…", "With no photo")
    press("Mark the map.…", "Who is playing?")
    for player in FOUR_PLAYERS.players:
        press(name_of(player), f"{name_of(player)} joins")
    press("Mark the map", "drag from city to city")
    press("By list", "Where does the line start?")
    for player in FOUR_PLAYERS.players:
        press(f"{name_of(player)},…", f"Tap {name_of(player)}’s routes")
        here = None
        for track in along_the_line(player.routes):
            if here not in (track.a, track.b):
                if here:
                    press("Other city", "Where does the line start?")
                press((here := track.a).name, f"From {track.a.name} to")
            here = track.other(here)
            press(f"{here.name}.…", f"From {here.name} to")
        if player.stations:
            press("Stations", "Where is the station?")
        for city in player.stations:
            press(city.name, f"builds a station in {city.name}")

    onward = "Pick tickets"
    for player in FOUR_PLAYERS.players:
        press(onward, f"that {name_of(player)} holds")
        for ticket in player.tickets:
            press(f"{ticket.name},…", f"{name_of(player)} holds {ticket.name}")
        onward = "Next:…"
    press("See who won", "Step 1 of 5")
    press("Skip to the end", "Blue wins with 139")
    for total in ("Red, 115 points", "Green, 112 points", "Yellow, 122 points"):
        phone.sees(total)
