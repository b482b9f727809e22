import json
from dataclasses import replace

import pytest

from companion import read_game, score
from companion.board import load_board
from companion.ui.map.camera import MapArea
from companion.wording.pieces import ticket_text
from companion.wording.players import name_of
from tests.drivers.phone import TABLET
from tests.drivers.static_host import StaticHost
from tests.games.positions import cases
from tests.photos.rendering import jpeg_of
from tests.support.results import headline
from tests.walks.flows import catch_up, end_early, give_photo, seat_players
from tests.walks.photo import answer_questions, confirm, see_who_won


def smallest_game(board):
    games = (read_game(json.dumps(case["game"])) for case in cases(board))
    base = (game for game in games if game.options.variant == "base")
    return min(base, key=lambda game: (len(game.players), len(game.owners)))


def finish_with_tickets(phone, game, players, onward):
    for player in players:
        phone.tap(onward, then=f"that {name_of(player)} holds")
        for ticket in player.tickets:
            copy = int(ticket.id.endswith("-2"))
            cards = phone.button(ticket_text(ticket))
            phone.press(cards.nth(min(copy, cards.count() - 1)).tap)
            phone.sees(f"{name_of(player)} holds {ticket.name}")
        onward = "Next:…"
    see_who_won(phone, game)
    phone.tap("Skip to the end", then=headline(score(replace(game, players=tuple(players)))))


@pytest.mark.parametrize("name", ["usa", "nordic", "switzerland"])
def test_a_game_is_played_along_and_its_board_is_remembered(pick_up, name):
    tablet, game = pick_up(TABLET), smallest_game(name)
    seat_players(tablet, "Play along")
    tablet.tap("Board. Europe")
    tablet.tap(f"{game.board.name}.…", then=f"Board. {game.board.name}")
    for player in game.players:
        tablet.tap(name_of(player), then=f"{name_of(player)} joins")
    tablet.tap("Play")
    catch_up(tablet)
    tablet.sees_no("Station")
    board = tablet.map(area=MapArea(), board=game.board)
    for player in game.players:
        tablet.tap(f"{name_of(player)},…")
        for track in player.routes:
            board.tap_track(track, then=f"{name_of(player)} claims {track.name}")
    end_early(tablet, then="every ticket")
    finish_with_tickets(tablet, game, game.players, f"{name_of(game.players[0])},…")

    tablet.tap("Home", then=game.board.name)
    tablet.reload(at="/")
    tablet.tap("Learn", then="What differs in")


def test_offline_a_photo_tells_its_board_and_asks_about_new_colours(site, handset):
    with StaticHost(site) as host:
        phone = handset.open(host.link)
        phone.is_ready_offline()
    for name in ("nordic", "switzerland", "usa"):
        game = smallest_game(name)
        phone.tap("Score a finished game…")
        give_photo(phone, jpeg_of(game), "Take a photo")
        if name == "nordic":
            phone.sees("Whose are the outlined trains?")
        answer_questions(phone, game)
        phone.sees(f"Check the reading: {game.board.name}")
        assert ("never tried on real photos" in phone.read()) != game.board.photos_tested
        confirm(phone, game)
        players = sorted(game.players, key=lambda p: game.board.all_colors.index(p.color))
        finish_with_tickets(phone, game, players, "On to the tickets")
        phone.tap("Home")
    phone.tap("History", then="Nordic Countries")


def test_purple_trains_depots_and_a_ticket_that_is_not_listed(phone):
    seat_players(phone, "Score a finished game", "Red")
    phone.tap("Other colours")
    phone.tap("Purple", then="Purple joins")
    phone.tap("Variant and house rules…")
    phone.tap("Warehouses & Depots.…")
    phone.is_selected("Warehouses & Depots.…")
    phone.tap("Done")
    phone.tap("Mark the map")
    phone.map().tap_track(load_board("europe").tracks["brest-paris"], then="Red claims")
    phone.tap("Pick tickets")
    phone.tap("A ticket that is not listed…")
    phone.type("From", "brest")
    phone.type("To", "pari")
    phone.tap("More: Points", then="Brest–Paris, 11 points")
    phone.tap("Add it", then="Red holds Brest–Paris")
    phone.tap("Next: Purple")
    phone.tap("More: Unused depots", then="Purple has 1 unused depot")
    phone.tap("Results step", then="Step 1 of")
    phone.tap("Skip to the end", then="Red wins with 37")
    phone.tap("Purple, 22 points…", then="Depot bonus. 1 unused depot. +10")
