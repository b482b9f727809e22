"""Stretches of tapping that several tests and tools share."""

import re

from companion import read_game
from companion.wording.players import name_of
from tests.games.positions import CASES
from tests.walks.photo import answer_questions, confirm, see_who_won

FOUR_PLAYERS = read_game((CASES / "four-players.json").read_bytes())


HOME, MAP = "for Ticket to Ride", "Map of the board"


def open_example(phone):
    phone.tap("Score a finished game…", then="With no photo")
    phone.tap("Example game", then=MAP)


def under_play(phone, name, then=None):
    """From Home."""
    phone.tap("Play", then="What now?")
    phone.tap(f"{name}…", then)


def under_more(phone, name, then=None):
    phone.tap("More", then="Close")
    phone.tap(name, then)


def under_settings(phone, name, then=None):
    under_more(phone, "Settings", then="Hide scores")
    phone.tap(name, then)


def catch_up(phone):
    if phone.button("Catch up").count():
        phone.tap("Catch up", then="With no photo")
    else:
        under_more(phone, "Catch up", then="With no photo")
    phone.tap("Mark the map…", then="All caught up")


def end_early(phone, then):
    under_more(phone, "End the game now", then="The game is still on")
    phone.tap("End the game now", then)


def change_seat(phone, name, button, then):
    phone.tap(f"Change {name}’s seat", then="stay with the player")
    phone.tap(button, then)


def seat_players(phone, flow, *colors):
    if flow == "Play along":
        under_play(phone, flow)
    else:
        phone.tap(f"{flow}…")
        phone.tap("Mark the map…")
    phone.sees("Who is playing?")
    for color in colors:
        phone.tap(color, then=f"{color} joins")


def give_photo(phone, content, button="Choose a photo…", name="board.jpg", after=0):
    """Hand a file to the browser's picker `after` some seconds, and return that picker's input."""
    with phone.page.expect_file_chooser() as opened:
        phone.tap(button)
    phone.page.wait_for_timeout(1000 * after)
    opened.value.set_files({"name": name, "mimeType": "image/jpeg", "buffer": content})
    return opened.value.element


def score_from_a_photo(phone, content, game):
    """Go from Home to the totals, with a photo of the game's board and the game's tickets.

    Return the questions that the tickets raised.
    """
    phone.tap("Score a finished game…")
    give_photo(phone, content, "Take a photo")
    answer_questions(phone, game)
    confirm(phone, game)
    onward = "On to the tickets"
    for player in sorted(game.players, key=lambda p: game.board.all_colors.index(p.color)):
        phone.tap(onward, then=f"that {name_of(player)} holds")
        pick_tickets(phone, player)
        onward = "Next:…"
    questions = see_who_won(phone, game)
    phone.tap("Skip to the end", then="Rematch")
    return questions


def key_in(phone, *figures):
    """Type figures into the score pad, with Next between them."""
    for place, figure in enumerate(figures):
        if place:
            phone.tap("Next")
        for digit in str(figure):
            phone.tap(digit)
        phone.sees(f": {figure}")


def choose(phone, name):
    phone.tap(f"{name},…")
    phone.is_selected(f"{name},…")


def claim(board, name, track):
    """In Play along: the player, and then the route."""
    board.phone.tap(f"{name},…")
    board.tap_track(track, then=f"{name} claims {track.name}")


def follow_every_turn(phone, to_play=None):
    """Once a route has been claimed, the app asks who is to play."""
    under_settings(phone, "Follow every turn…")
    if to_play:
        phone.tap(f"{to_play} is to play")
    phone.sees("drew cards")


def through_the_tickets(phone):
    """Tap through the finale, from its start to the last ticket."""
    phone.tap("Next: Tickets", then="Ticket 1 of")
    count = int(re.search(r"Ticket 1 of (\d+)", phone.read())[1])
    for number in range(2, count + 1):
        phone.tap("Next ticket", then=f"Ticket {number} of")


def along_the_line(routes):
    """Order routes as an eye takes them: on from the last city, or back to the latest fork."""
    left, cities = list(routes), []
    while left:
        onward = (
            track for city in reversed(cities) for track in left if city in (track.a, track.b)
        )
        track = next(onward, left[0])
        left.remove(track)
        cities += (track.b, track.a) if track.b in cities else (track.a, track.b)
        yield track


def mark_pieces(phone, board, player):
    for track in along_the_line(player.routes):
        board.tap_track(track, then=f"{name_of(player)} claims {track.name}")
    if player.stations:
        phone.tap("Stations")
        phone.is_selected("Stations")
    for city in player.stations:
        board.tap_city(city, then=f"{name_of(player)} builds a station in {city.name}")


def pick_tickets(phone, player):
    for ticket in player.tickets:
        first = ticket is player.tickets[0]
        phone.press(phone.button(f"{ticket.name},…").tap, quickly=not first)
        phone.sees(f"{name_of(player)} holds {ticket.name}")


def invite(host, close=True):
    """Share the game from its Players step, and return the invitation's link."""
    host.tap("Everyone on their own phone.…", then="?invite=")
    link = re.search(r"http://\S+\?invite=[\w-]+", host.read())[0]
    if close:
        host.tap("Done")
    return link


def restart(phone, server):
    """Kill the server, start it again, and wait for the page to come back by itself."""
    server.kill()
    phone.page.get_by_text("Reconnecting…").wait_for()
    with phone.page.expect_event("load"):
        server.start()
