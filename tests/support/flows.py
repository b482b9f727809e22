"""Stretches of tapping that several tests and tools share."""

from companion import read_game
from tests.support.positions import CASES

FOUR_PLAYERS = read_game((CASES / "four-players.json").read_bytes())


def seat_players(phone, flow, *colors):
    phone.tap(f"{flow}…", then="Who is playing?")
    for color in colors:
        phone.tap(color, then=f"{color} joins")


def choose(phone, name):
    phone.tap(f"{name},…")
    phone.is_selected(f"{name},…")


def mark_pieces(phone, board, player):
    for track in player.routes:
        board.tap_track(track, then=f"{player.name} claims {track.name}")
    if player.stations:
        phone.tap("Stations")
        phone.is_selected("Stations")
    for city in player.stations:
        board.tap_city(city, then=f"{player.name} builds a station in {city.name}")


def pick_tickets(phone, player):
    for ticket in player.tickets:
        phone.tap(f"{ticket.name},…", then=f"{player.name} holds {ticket.name}")


def restart(phone, server):
    """Kill the server, start it again, and wait for the page to come back by itself."""
    server.kill()
    phone.page.get_by_text("Reconnecting…").wait_for()
    with phone.page.expect_event("load"):
        server.start()
