"""Where players put their pieces: near their places, and as untidily as the table is."""

from itertools import cycle

import numpy as np

from companion.board.geometry import cars
from tests.photos.solids import Piece


def trains(owners, rng, untidy):
    """`owners` maps a track to a colour, or to a tuple of the colours that lie on it in turn."""
    for track, owner in owners.items():
        colors = cycle(owner if isinstance(owner, tuple) else [owner])
        drift = complex(*rng.normal(0, (3, 2))) * untidy
        for car, color in zip(cars(track), colors, strict=False):
            at_an_end = car in (cars(track)[0], cars(track)[-1])  # where trains jostle
            slip = untidy * (2.5 if rng.random() < (0.2 if at_an_end else 0.08) else 1)
            heading = _heading(car)
            at = complex(*car.middle) + heading * (drift + slip * complex(*rng.normal(0, (3, 2.4))))
            if color:
                yield Piece("train", color, at, heading * np.exp(1j * rng.normal(0, 0.09) * slip))


def station(board, city, color, owners, rng, way=None):
    """Stand it on the `dot`, `beside` it, or on the end `train` of a route."""
    way, dot = way or rng.choice(["dot", "beside", "train"], p=(0.4, 0.15, 0.45)), complex(*city.at)
    turned = np.exp(2j * np.pi * rng.random())
    claimed = [track for track in board.tracks_at(city) if owners.get(track) and track.length > 1]
    if way == "train" and claimed:
        track = claimed[rng.integers(len(claimed))]
        car = min(cars(track), key=lambda car: car.distance(city.at))
        at = complex(*car.middle) + _heading(car) * complex(*rng.normal(0, (6, 2.5)))
        heading = _heading(car) * np.exp(1j * rng.normal(0, 0.15))
        return Piece("station", color, at, heading, rng.choice([3, 6, 17]))
    at = dot + complex(*rng.normal(0, 3.5, 2))
    if way == "beside":  # where there is most room
        others = [complex(*car.middle) for track in board.tracks_at(city) for car in cars(track)]
        places = dot + rng.uniform(16, 32) * np.exp(2j * np.pi * rng.random(4))
        at = max(places, key=lambda place: np.abs(np.array(others) - place).min())
    return Piece("station", color, at, turned, 1)


def clutter(board, colors, rng):
    """Scoring markers on the frame, and spare trains where no track is."""
    width, height = board.size
    for color in colors:
        x, y = rng.uniform(0, board.size)
        edges = (x + 20j, x + (height - 20) * 1j, 20 + y * 1j, width - 20 + y * 1j)
        yield Piece("marker", color, edges[rng.integers(4)], 1)
    taken = np.array([complex(*c.middle) for track in board.tracks.values() for c in cars(track)])
    for _ in range(rng.integers(8)):
        heap, color = complex(*rng.uniform(0, board.size)), colors[rng.integers(len(colors))]
        for _ in range(rng.integers(1, 5) * (np.abs(taken - heap).min() > 85)):
            at = heap + complex(*rng.normal(0, 14, 2))
            yield Piece("train", color, at, np.exp(2j * np.pi * rng.random()))


def _heading(car):
    step = complex(*car.end) - complex(*car.start)
    return step / abs(step)
