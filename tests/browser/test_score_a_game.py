import pytest

from companion.wording.players import name_of
from tests.drivers.phone import PHONE, TABLET
from tests.support.builds import ROOT
from tests.walks.flows import (
    FOUR_PLAYERS,
    along_the_line,
    choose,
    mark_pieces,
    pick_tickets,
    restart,
    seat_players,
)

RED, BLUE, GREEN, YELLOW = FOUR_PLAYERS.players


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_four_players_from_home_to_the_totals(pick_up, server, size):
    phone = pick_up(size, server.link.replace("127.0.0.1", "table.test"))
    seat_players(phone, "Score a finished game", "Red", "Blue", "Green", "Yellow")
    phone.tap("Mark the map")
    board = phone.map()
    area, panel = board.box(), phone.button("Red,…").bounding_box()
    assert (panel["x"] >= area["x"] + area["width"]) == (size == TABLET)

    mark_pieces(phone, board, RED)
    choose(phone, "Blue")
    mark_pieces(phone, board, BLUE)

    restart(phone, server)
    board = phone.map(list(along_the_line(BLUE.routes))[-1])
    phone.is_selected("Blue, 5 trains left")

    for player in (GREEN, YELLOW):
        choose(phone, name_of(player))
        mark_pieces(phone, board, player)
    phone.tap("Pick tickets", then="Completed by Red’s routes")
    pick_tickets(phone, RED)
    for player in (BLUE, GREEN, YELLOW):
        phone.tap(f"Next: {name_of(player)}", then=f"Completed by {name_of(player)}’s routes")
        pick_tickets(phone, player)
    phone.tap("See who won", then="Step 1 of 5")
    phone.tap("Skip to the end", then="Blue wins with 139")

    for total in ("Red, 115 points", "Blue, 139 points", "Green, 112 points", "Yellow, 122 points"):
        phone.sees(total)
    assert phone.taps <= 110
    row = f"| Marking the map | {size[0]}x{size[1]} | {phone.taps} | {phone.pans} |"
    assert phone.zooms == 0
    assert row in (ROOT / "docs" / "figures.md").read_text("utf-8")
