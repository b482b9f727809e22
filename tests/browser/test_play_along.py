from contextlib import closing

from tests.drivers.phone import SIZES
from tests.games.positions import city, track
from tests.support.wifi import Wifi
from tests.walks.flows import (
    catch_up,
    change_seat,
    choose,
    claim,
    end_early,
    follow_every_turn,
    seat_players,
    under_more,
    under_play,
    under_settings,
)

LONG_WAY = [
    "Stockholm",
    "Petrograd",
    "Moskva",
    "Kharkov",
    "Kyïv",
    "Budapest",
    "Bucuresti",
    "Sevastopol",
    "Erzurum",
]


def turn_cards(phone, *cards):
    for number, card in enumerate(cards, start=1):
        phone.tap(f"Turned {card}", then=f"{number} of 3 cards" if number < 3 else "Step back")


def test_three_players_from_the_first_claim_to_the_results(phone):
    seat_players(phone, "Play along", "Red", "Green", "Blue")
    change_seat(phone, "Blue", "Move Blue up", then="Blue moves to seat 2")
    phone.tap("Play", then="Tap a player, then the route")
    assert "turn" not in phone.read()
    board = phone.map()

    # A ferry, with a question first.
    board.tap_track(track("London-Dieppe"), then="1 locomotive and 1 card of any colour")
    phone.tap("Can I pay with these?")
    phone.tap("Pink", then="This ferry needs 1 locomotive")
    phone.tap("Red", then="must be of one colour")
    phone.tap("Take back red", then="This ferry needs 1 locomotive")
    phone.tap("Locomotive", then="Yes, these pay for it")
    phone.tap("Back")
    phone.tap("Claim for Red", then="Red, 43 trains left, 3 stations left, 2 points")

    # A refused twin, then two taps for a claim, though turns were skipped.
    choose(phone, "Blue")
    board.tap_track(track("London-Dieppe", 1), then="with 3 players only one of the two tracks")
    phone.tap("Leave it")
    board.tap_track(track("Paris-Dieppe"), then="Blue claims Dieppe–Paris")
    before = phone.taps
    claim(board, "Red", track("Brest-Paris"))
    assert phone.taps - before == 2
    phone.sees("Move Red’s marker to 6")
    phone.sees("Longest path: Red 3, Blue 1")

    # From here on every turn is followed. Blue declines a tunnel, and Green pays for it.
    follow_every_turn(phone, "Blue")
    phone.sees("0:01")
    board.tap_track(track("Paris-Zurich"), then="How many are of the colour paid")
    phone.tap("Card by card")
    phone.tap("Only locomotives")
    turn_cards(phone, "red", "red", "locomotive")
    phone.sees("only revealed locomotives count")
    phone.tap("Take the cards back", then="The route stays open")
    phone.sees("Blue turns back at the Paris–Zürich tunnel")
    before = phone.taps
    phone.map().tap_track(track("Paris-Zurich"), then="Claim for Green")
    phone.tap("2 cards match", then="It costs 2 more cards")
    phone.tap("Pay and claim", then="Place 3 trains and score 4 points")
    assert phone.taps - before == 3
    phone.sees("Green, 42 trains left, 3 stations left, 4 points")

    phone.map().tap_city(city("Paris"), then="1 card of any colour")
    phone.tap("Build for Red", then="Red, 40 trains left, 2 stations left")

    # Brest–Paris was really Green's.
    under_more(phone, "Log")
    phone.tap("Red claims Brest–Paris.…")
    phone.tap("It was Green", then="Corrected: Green claims Brest–Paris")
    phone.tap("Back to the map")

    # Secret tickets, one of them picked twice.
    phone.tap("What now?", then="Pass the phone")
    phone.tap("I am Red")
    phone.tap("Edinburgh–Paris,…", then="Red holds Edinburgh")
    phone.tap("Done", then="Needs 4 more trains, with a station’s help")
    phone.tap("Hide", then="drew cards")
    phone.tap("What now?", then="Pass the phone")
    phone.tap("I am Green")
    phone.tap("Edinburgh–Paris,…", then="Green holds Edinburgh")
    phone.tap("Hide", then="drew cards")
    under_more(phone, "Log", then="Log, newest first")
    assert "Edinburgh" not in phone.read()
    phone.tap("Back to the map")

    # Blue's routes were forgotten: one tap each, and the last round waits.
    phone.tap("More")
    phone.tap("By list", then="Where does the line start?")
    catch_up(phone)
    phone.tap(LONG_WAY[0], then=f"From {LONG_WAY[0]}")
    for onward in (*LONG_WAY[1:], "Sochi", "Rostov"):
        phone.tap(f"{onward}.…", then=f"From {onward}")
    phone.sees("Blue, 1 train left")
    phone.sees_no("Last round")
    phone.tap("All caught up", then="Tap whoever has had their final turn")
    phone.tap("Done", then="Last round. Still to play: Green, Red and Blue.")
    phone.tap("Green drew cards", then="Still to play: Red and Blue.")
    choose(phone, "Green")
    phone.tap("Green drew cards", then="Green’s final turn has passed")
    phone.tap("Leave it")
    choose(phone, "Blue")
    phone.tap("Blue drew cards", then="Still to play: Red.")
    phone.tap("Last round.…", then="Tap whoever")
    phone.tap("Blue. Has played", then="Blue. Still to play")
    phone.tap("Red. Still to play", then="Red. Has played")
    phone.tap("Done", then="Still to play: Blue.")
    phone.tap("Blue drew cards", then="The game is over")
    phone.tap("The game is over", then="Is the game over?")
    phone.tap("End the game", then="Game over")

    phone.tap("Pick tickets", then="every ticket")
    phone.tap("Results step", then="Red and Green each picked it")
    phone.tap("It belongs to Red", then="Step 1 of 5")
    phone.tap("Skip to the end", then="Blue wins with 107")
    phone.sees("Green, 20 points")
    phone.sees("Red, 3 points")


def test_ten_of_ten_dropped_connections(server, pick_up):
    with closing(Wifi(server)) as wifi:
        phone = pick_up(SIZES[0], wifi.link, painted=True)
        seat_players(phone, "Play along", "Red", "Blue")
        phone.tap("Play", then="Map of the board")
        follow_every_turn(phone)
        for mover, onward in [("Red", "Blue"), ("Blue", "Red")] * 5:
            with phone.page.expect_event("load"):
                wifi.drop()
            phone.sees("Map of the board")
            # The accessibility tree can change while the picture stays frozen, so look at pixels.
            chip = phone.button(f"{onward},…").bounding_box()
            before = phone.page.screenshot(clip=chip)
            phone.tap(f"{mover} drew cards", then=f"{onward} drew cards")
            assert any(phone.page.screenshot(clip=chip) != before for _ in range(30))


def test_the_tunnel_helper_takes_three_taps_with_no_game(phone):
    under_play(phone, "Tunnel", then="Which colour is paid?")
    before = phone.taps
    phone.tap("Pay in black", then="How many are black or locomotives?")
    phone.tap("3 cards match", then="It costs 3 more cards")
    phone.tap("Pay and claim", then="score the route as printed")
    assert phone.taps - before == 3

    phone.tap("Another tunnel")
    phone.tap("Pay in red")
    phone.tap("What are my chances?", then="0 extra: 46.7%")
    phone.tap("More: Spare…", then="with 1 spare card")
    phone.sees("23 of the other 107 would match")
    phone.tap("Done")
    phone.tap("Card by card")
    phone.tap("Turned red", then="1 of 3 cards")
    phone.tap("The pile ran out", then="Shuffle the discards")
    phone.tap("No discards either", then="It costs 1 more card")


def test_scores_can_be_hidden_and_the_game_ended_and_reopened(phone):
    seat_players(phone, "Play along", "Red", "Blue")
    change_seat(phone, "Blue", "Start with Blue", then="Blue starts")
    phone.tap("Play")
    follow_every_turn(phone)
    phone.map().tap_track(track("Brest-Paris"), then="Blue claims")
    phone.sees("Move Blue’s marker to 4")
    under_settings(phone, "Hide scores.…", then="Blue, 42 trains left")
    assert not [word for word in ("point", "marker", "Longest") if word in phone.read()]
    choose(phone, "Blue")
    end_early(phone, then="every ticket")
    phone.tap("Map step", then="Game over")
    phone.tap("Reopen", then="Red drew cards")


def test_a_walkthrough_outlasts_a_reload_and_back_leads_to_the_map(phone):
    seat_players(phone, "Play along", "Red", "Blue")
    phone.tap("Play")
    phone.map().tap_track(track("Munchen-Zurich"), then="2 yellow cards")
    phone.tap("Red tries it", then="How many are yellow or locomotives?")
    phone.tap("Card by card")
    phone.tap("Turned red", then="1 of 3 cards")
    phone.page.reload()
    phone.sees("1 of 3 cards")
    phone.tap("Back", then="Catch up")


def test_a_forgotten_route_a_double_of_two_colours_and_a_tunnel_after_all(phone):
    seat_players(phone, "Play along", "Red", "Blue", "Green")
    phone.tap("Play")
    follow_every_turn(phone)
    catch_up(phone)
    claim(phone.map(), "Blue", track("Brest-Paris"))
    phone.tap("All caught up", then="Red’s turn")

    phone.tap("More")
    phone.tap("By list")
    phone.tap("Madrid")
    phone.tap("Pamplona. 3 trains, white tunnel", then="Or the other track: 3 black cards")
    phone.tap("Can I pay with these?")
    for _ in range(3):
        phone.tap("White")
    phone.sees("Yes, these pay for it")
    phone.tap("Back")
    phone.tap("1 card matches")
    phone.tap("Take the cards back", then="Blue’s turn")

    under_more(phone, "Log")
    phone.tap("Red turns back…")
    phone.tap("It was paid for and claimed", then="Corrected: Red claims Madrid–Pamplona")
