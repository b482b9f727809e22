"""A photo of the four-player game that the reader is bound to get wrong, and to be sure of."""

from dataclasses import replace

from tests.games.positions import city, track
from tests.photos.rendering import jpeg_of
from tests.walks.flows import FOUR_PLAYERS

TOTALS = ("Red, 115 points", "Blue, 139 points", "Green, 112 points", "Yellow, 122 points")


def misread():
    """It lacks a route that a ticket needs and a station, and has a station that is not there."""
    red, blue, *_ = FOUR_PLAYERS.players
    game = FOUR_PLAYERS.with_player(replace(red, stations=red.stations[1:]))
    game = game.with_player(replace(blue, stations=(*blue.stations, city("Edinburgh"))))
    return jpeg_of(game, but={track("Berlin-Essen"): None}, way="train")
