import re
from contextlib import closing
from functools import partial

from companion.ui.map.camera import MapArea
from tests.drivers.phone import SIZES, TABLET
from tests.games.positions import track
from tests.support.wifi import Wifi
from tests.walks.flows import catch_up, choose, claim, invite, seat_players, under_more


def pick(phone, ticket):
    """Pick a ticket. Return the frames that drew the picker, which offers every ticket to all."""
    start = len(phone.frames)
    phone.tap("What now?")
    if phone.button("Home").count():
        phone.tap("I am Red")
    phone.sees("Tap the tickets that")
    offered = phone.read()
    picked = (
        phone.button("…")
        .filter(has_text="points")
        .and_(phone.page.locator("[aria-current=true]"))
        .count()
    )
    drawn = phone.frames[start:]
    phone.tap(f"{ticket},…", then=f"holds {ticket}")
    phone.tap("Done", then="Needs")
    phone.tap("Hide", then="Catch up")
    return drawn, offered, picked


def test_three_phones_and_a_display(pick_up):
    red = pick_up()
    seat_players(red, "Play along", "Red")
    link = invite(red)
    blue, green, display = pick_up(link=link), pick_up(link=link), pick_up(TABLET, link)
    blue.tap("Play as Blue.…", then="Blue, 45 trains left")
    green.tap("Play as Green.…", then="Green, 45 trains left")
    display.tap("Be the table’s display.…", then="Take a seat")
    red.tap("Play", then="Catch up")

    secrets = {red: "Edinburgh–Paris", blue: "Brest–Marseille", green: "Paris–Wien"}
    pickers = {display: []}
    for phone, ticket in secrets.items():
        pickers[phone], offered, picked = pick(phone, ticket)
        assert len(re.findall(r"–.*, \d+ points", offered)) == 46
        assert picked == 0

    # One phone's Catch up is its own. Then a race: two have a route's price open, and both confirm.
    catch_up(red)
    choose(red, "Green")
    for phone, name in ((blue, "Blue"), (green, "Green")):
        phone.map().hold_track(track("Brest-Paris"), then=f"Claim for {name}")
    red.tap("All caught up")
    claim(display.map(area=MapArea()), "Red", track("Palermo-Roma"))
    red.sees("Move Red’s marker to 7")
    spots = [(phone, phone.button("Claim for…").bounding_box()) for phone in (blue, green)]
    for phone, box in spots:
        phone.press(partial(phone.page.touchscreen.tap, box["x"] + 10, box["y"] + 10))
    green.sees("Brest–Paris is taken: Blue has that track")
    for phone in (red, display):
        phone.sees("Blue claims Brest–Paris (by Blue)")
    green.tap("Close", then="Green, 45 trains left")

    # Everyone can watch a tunnel.
    green.map().tap_track(track("Paris-Zurich"), then="Claim for Green")
    green.tap("Card by card")
    green.tap("Pay in red")
    red.tap("Watch: Green tries Paris–Zürich", then="Done")
    red.sees_no("Watch: Green")
    red.sees("Green tries Paris–Zürich")
    for card in ("red", "white", "white"):
        green.tap(f"Turned {card}")
    for phone in (red, display):
        phone.sees("It costs 1 more card")
    red.tap("Done")
    green.tap("Pay and claim", then="The turn is over")

    # A phone that dies in a tunnel is not watched for good, and hides no scores.
    blue.map().tap_track(track("Munchen-Zurich"), then="Claim for Blue")
    blue.tap("Card by card")
    display.sees("Blue tries München–Zürich")
    display.sees("Green, 42 trains left")
    red.sees("Watch: Blue")
    blue.page.wait_for_url("**/walkthrough")  # the address trails the screen
    address = blue.page.url
    blue.page.goto("about:blank")
    red.sees_no("Watch: Blue")
    blue.page.goto(address)
    blue.tap("Back", then="Catch up")

    # The display asks for a seat in mid-game.
    display.tap("Take a seat")
    display.tap("Play as Black.…", then="Waiting for the starting device")
    red.sees("though play has begun")
    red.tap("Refuse")
    display.sees("was refused")
    display.tap("Close")

    # Undo takes back Blue's own claim, though Green has played since.
    blue.tap("Undo", then="Undone: Blue claims Brest–Paris")
    under_more(blue, "Redo", then="Redone")
    under_more(red, "Log", then="by Green")
    red.tap("Results step")
    red.tap("End the game now", then="Pass the phone")
    red.tap("Results step", then="Everyone has entered tickets")

    def got(phone, ticket):
        frames = [frame for frame in phone.frames if frame not in pickers[phone]]
        names = (ticket, ticket.lower().replace("–", "-"))
        return any(name.encode() in frame for frame in frames for name in names)

    everyone = (red, blue, green, display)
    for owner, ticket in secrets.items():
        assert [got(phone, ticket) for phone in everyone] == [phone is owner for phone in everyone]

    red.tap("Reveal on every screen")
    for phone in everyone:
        phone.sees("Step 1 of 5")
    display.tap("Let it run")
    for phone in everyone:
        phone.sees("Ticket 2 of 3")
    blue.tap("Skip to the end")
    for phone in everyone:
        phone.sees("Red wins with 22")


def test_a_guest_repaints_after_ten_of_ten_reconnects_and_can_move_phones(server, pick_up):
    host = pick_up()
    seat_players(host, "Score a finished game", "Red", "Blue")
    link = invite(host)
    host.tap("Mark the map")
    board = host.map()
    with closing(Wifi(server)) as wifi:
        guest = pick_up(SIZES[0], wifi.through(link), painted=True)
        guest.tap("Play as Blue.…", then="Waiting for the starting device")
        host.tap("Move the seat")
        guest.sees("Blue’s seat moves")
        board.tap_track(track("Brest-Paris"), then="Red claims")
        for step, left in [("Undo", 45), ("Redo", 42)] * 5:
            with guest.page.expect_event("load"):
                wifi.drop()
            guest.is_selected("Blue, 45 trains left")
            chip = guest.button("Red,…").bounding_box()
            before = guest.page.screenshot(clip=chip)
            host.tap(step)
            guest.sees(f"Red, {left} trains left")
            assert any(guest.page.screenshot(clip=chip) != before for _ in range(30))

        guest.tap("Tickets step")
        guest.tap("Paris–Wien,…", then="Blue holds Paris")
        spare = pick_up(link=link)
        spare.tap("Play as Blue.…", then="Waiting for the starting device")
        host.tap("Move the seat")
        for phone in (host, guest):
            phone.sees("A seat has moved")
            phone.tap("OK")
        guest.sees("Pick your colour")
        spare.tap("Tickets step")
        spare.is_selected("Paris–Wien,…")
