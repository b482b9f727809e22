"""A reading against a photo's labels."""

from collections import Counter
from typing import NamedTuple

from companion.board import City


class Marks(NamedTuple):
    wrong: list
    missed: list  # wrong, and not among the doubts
    doubts: int
    stations: int
    stations_found: int
    false_stations: int


def mark(photo, found):
    """A route counts once, whichever of a double's tracks its owners have."""
    board, seen = photo.board, {}
    truth = {route: Counter(colors) for route, colors in photo.routes.items()}
    truth |= {frozenset([city]): Counter([color]) for city, color in photo.stations.items()}
    for name, color in found.owners.items():
        spot = board.spot(name)
        cities = [spot] if isinstance(spot, City) else [spot.a, spot.b]
        seen.setdefault(frozenset(city.id for city in cities), Counter())[color.value] += 1
    wrong = [
        (sorted(place), list(truth.get(place, ())), list(seen.get(place, ())))
        for place in {*seen, *truth} - photo.unsure
        if seen.get(place) != truth.get(place)
    ]
    doubted = {frozenset(c.id for c in place) for d in found.doubts for place in d.places(board)}
    right = sum(found.owners.get(city) == color for city, color in photo.stations.items())
    built = sum(name in board.cities for name in found.owners)
    missed = [error for error in wrong if frozenset(error[0]) not in doubted]
    return Marks(wrong, missed, len(doubted), len(photo.stations), right, built - right)
