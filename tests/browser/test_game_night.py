"""The scoreboard on a lone tablet, the finale, and what follows a game."""

import json
import re
from itertools import pairwise
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.ui.map.camera import MapArea
from tests.drivers.phone import TABLET
from tests.drivers.static_host import StaticHost
from tests.games.positions import track
from tests.games.tables import finished
from tests.support.history_flows import prepare
from tests.walks.flows import (
    catch_up,
    choose,
    claim,
    key_in,
    open_example,
    seat_players,
    under_more,
)

# What the accessibility tree says, each time that it changes.
RECORD = """() => {
  const tree = document.querySelector("flt-semantics-host");
  window.said = [];
  new MutationObserver(() => said.push(tree.textContent))
    .observe(tree, {subtree: true, childList: true, characterData: true});
}"""


def test_a_whole_game_on_a_lone_tablet(site, handset):
    with StaticHost(site) as host:
        tablet = handset.open(host.link)
        tablet.turn_to(TABLET)
        tablet.is_ready_offline()
    seat_players(tablet, "Play along", "Red", "Blue")
    tablet.tap("Play", then="Catch up")
    board = tablet.map(area=MapArea())
    claim(board, "Blue", track("Palermo-Smyrna"))
    tablet.tap("Undo", then="Move Blue’s marker to 0")
    catch_up(tablet)
    choose(tablet, "Red")
    line = "Budapest", "Kyiv", "Kharkov", "Moskva", "Petrograd", "Riga", "Danzig", "Berlin"
    ends = *pairwise(line), ("Stockholm", "Petrograd"), ("Palermo", "Smyrna")
    for route in (track(f"{a}-{b}") for a, b in ends):
        board.tap_track(route, then=f"Red claims {route.name}")
    tablet.tap("All caught up", then="Tap whoever has had their final turn")
    tablet.tap("Done", then="Last round. Still to play: Blue and Red.")
    tablet.tap("The game is over", then="cannot be taken back")
    tablet.tap("End the game", then="Game over")
    tablet.tap("Results step")
    tablet.tap("Skip to the end", then="Red wins with 112")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_finale_runs_by_itself_and_respects_reduced_motion(pick_up, motion):
    phone = pick_up(reduced_motion=motion)
    open_example(phone)
    phone.tap("Results step", then="Step 1 of 5")
    phone.page.evaluate(RECORD)
    phone.tap("Let it run", then="Ticket 2 of 22")
    phone.tap("Pause", then="Let it run")
    first = [text for text in phone.page.evaluate("said") if "Ticket 1 of" in text]
    verdicts = [bool(re.search("Completed|Failed", text)) for text in first]
    assert (verdicts[0], verdicts[-1]) == (motion == "reduce", True)

    shown = re.search(r"Ticket \d+ of", phone.read())[0]
    phone.page.wait_for_timeout(5000)
    phone.sees(shown)
    phone.page.reload()
    phone.sees(shown)
    phone.tap("Skip to the end", then="Blue wins with 139")


def test_an_old_game_from_paper_is_dated_passed_on_and_counted(server, pick_up):
    async def two_wins(library, _store):
        for _ in range(2):
            await finished(library, ("Fox", "red", "brest-paris"), ("Owl", "blue", "dieppe-paris"))

    prepare(server, two_wins)
    # By name and over plain HTTP, as phones reach a computer.
    phone = pick_up(
        link=server.link.replace("127.0.0.1", "table.test"),
        script="""
      window.open = (link) => { window.opened = link; return window; };
      addEventListener("copy", (event) => {
        window.copied = event.clipboardData.getData("text/plain");
      });
    """,
    )
    phone.tap("Score a finished game…")
    phone.tap("Score pad…")
    for name in ("Fox", "Owl"):
        phone.tap(f"Add {name}", then=f"{name} joins")
    phone.tap("Fill in the pad")
    phone.tap("Totals only", then="totals only")
    key_in(phone, 99, 80)
    phone.tap("See who won", then="Fox has won 3 games running.")
    phone.sees("A personal best for Fox: 99 points.")
    phone.sees("1. Fox: 100%")

    under_more(phone, "Date, place and note", then="When was it played?")
    for label, text in {"Day": "31", "Month": "2", "Year": "2019", "Place": "Café & Co"}.items():
        phone.type(label, text)
    phone.tap("Done", then="That is no date")
    phone.type("Month", "5")
    phone.tap("Done", then="Rematch")
    phone.sees_no("running")

    phone.tap("Share", then="31 May 2019 · Café & Co")
    phone.tap("Send to BG Stats…", then="its makers’ website")
    assert not phone.page.evaluate("window.opened")
    phone.tap("Send")
    link = phone.page.wait_for_function("window.opened").json_value()
    play = json.loads(parse_qs(urlsplit(link).query)["data"][0])
    assert [(p["name"], p["score"], p["winner"]) for p in play["players"]] == [
        ("Fox", 99, True),
        ("Owl", 80, False),
    ]
    phone.tap("Copy as text", then="Paste it")
    copied = phone.page.wait_for_function("window.copied").json_value()
    assert copied.startswith(
        "Ticket to Ride: Europe · 31 May 2019 · Café & Co\n1. Fox: 99\n2. Owl: 80"
    )
    phone.tap("Done")
    phone.tap("Back", then="Rematch")

    phone.tap("Home")
    phone.tap("History")
    phone.tap("Statistics", then="From 3 finished games")
    phone.tap("Season", then="1. Fox: 100% · 2 wins")
    phone.sees("Fox: now 3 · best 3")
    phone.tap("Filter")
    phone.tap("2019")
    phone.tap("Show 1 game", then="1. Fox: 100% · 1 win")
    phone.tap("2. Owl…", then="Games won: 0 of 3 games")
    phone.tap("Back", then="From 1 finished game")

    phone.turn_to(TABLET)
    phone.tap("Back", then="Open")
    phone.press(phone.button("Fox and Owl. 31 May 2019…").tap)
    phone.is_selected("Fox and Owl. 31 May 2019…")
    phone.tap("Open", then="Fox wins with 99")
