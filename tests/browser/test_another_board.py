"""A whole game on the made-up board of `tests/board/isle`."""

import sys

import pytest

from companion.ui.map.camera import MapArea
from tests.drivers.server import Server
from tests.walks.flows import claim, end_early, seat_players, through_the_tickets


@pytest.fixture
def server(tmp_path, boards_with_isle):
    launch = (
        "import pathlib, companion.cli, companion.board.loading as loading\n"
        f"loading.BOARDS = pathlib.Path({str(boards_with_isle)!r}); companion.cli.main()"
    )
    with Server(tmp_path / "data", (sys.executable, "-c", launch)) as server:
        yield server
    assert server.errors == ""


def test_it_is_played_scored_rematched_and_counted_and_what_it_lacks_is_not_shown(phone, isle):
    def shows_nothing_of_europe():
        words = phone.read().lower()
        assert not [word for word in ("station", "tunnel", "express", "red,") if word in words]

    phone.sees("Score a finished game")
    shows_nothing_of_europe()
    seat_players(phone, "Play along", "Pink", "White")
    phone.type("Pink’s name", "Pink")
    phone.tap("Play", then="Pink, 9 trains left, 0 points")
    board = phone.map(area=MapArea(readable=True), board=isle)
    claims = {"bay-cape": "Pink", "bay-dune": "White", "cape-ford": "Pink", "dune-glen": "White"}
    for route, player in claims.items():
        claim(board, player, isle.tracks[route])
    shows_nothing_of_europe()

    end_early(phone, then="every ticket")
    phone.tap("Cape–Glen,…", then="Pink holds")
    phone.tap("Next: White", then="that White holds")
    phone.tap("Bay–Glen,…", then="White holds")
    phone.tap("See who won", then="Step 1 of 4")
    through_the_tickets(phone)
    phone.sees("Pink: 10 points")
    phone.tap("Next: Bonuses", then="Step 3 of 4")
    phone.tap("Next", then="Coast Line")
    phone.tap("Next: Winner", then="Pink wins with 15")
    phone.sees("The Coast Line decides: Pink holds it.")
    phone.tap("Pink. Bonuses: 5", then="7 trains: the Coast Line")
    shows_nothing_of_europe()
    phone.tap("Back", then="Rematch")
    shows_nothing_of_europe()

    phone.page.reload()
    phone.tap("Rematch", then="White, 9 trains left")
    phone.tap("Home")
    phone.tap("History", then="Pink won with 15")
    phone.tap("Statistics")
    phone.tap("Scores", then="Pink: 14 − 4 + 5")
    shows_nothing_of_europe()
    phone.tap("Records", then="Bay–Cape: 1 claim")
    shows_nothing_of_europe()
