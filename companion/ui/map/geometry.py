"""Where things are on the map, in map units, and what a finger is nearest to."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from companion.board import Board, City, Point, Track
from companion.ui.art.shapes import XY, Outline

WIDTH, HEIGHT = 1500, 1000
LABEL_SIZE = 20
CITY_RADIUS = 10
TRACK_WIDTH = 18  # a claimed track with its outline

_CAR_GAP = 2.2
_REACH = 70  # a tap farther than this from everything was not meant for anything


def to_map(point: Point) -> XY:
    return point[0] * WIDTH, point[1] * HEIGHT


@dataclass(frozen=True)
class Car:
    """One space of a track, from end to end."""

    start: XY
    end: XY

    @property
    def middle(self) -> XY:
        return self.at(0.5)

    @property
    def angle(self) -> float:
        """The car's slope, turned so that a picture on it is never upside down."""
        turn = math.atan2(self.end[1] - self.start[1], self.end[0] - self.start[0])
        return (turn + math.pi / 2) % math.pi - math.pi / 2

    def at(self, fraction: float) -> XY:
        (x1, y1), (x2, y2) = self.start, self.end
        return x1 + (x2 - x1) * fraction, y1 + (y2 - y1) * fraction

    def body(self, inset: float = 0) -> Outline:
        trim = (_CAR_GAP + inset) / math.dist(self.start, self.end)
        return self.at(trim), self.at(1 - trim)

    def distance(self, point: XY) -> float:
        (x1, y1), (x2, y2) = self.start, self.end
        along = (point[0] - x1) * (x2 - x1) + (point[1] - y1) * (y2 - y1)
        fraction = along / math.dist(self.start, self.end) ** 2
        return math.dist(point, self.at(min(max(fraction, 0), 1)))


@cache
def joints(track: Track) -> Outline:
    """The track's ends and the points between its cars, spaced evenly along its line."""
    legs = [Car(a, b) for a, b in pairwise(map(to_map, track.line))]
    lengths = [math.dist(leg.start, leg.end) for leg in legs]

    def point(distance: float) -> XY:
        for leg, length in zip(legs, lengths, strict=True):
            if distance <= length:
                return leg.at(distance / length)
            distance -= length
        return legs[-1].end

    return tuple(point(sum(lengths) * n / track.length) for n in range(track.length + 1))


@cache
def cars(track: Track) -> tuple[Car, ...]:
    return tuple(Car(a, b) for a, b in pairwise(joints(track)))


def distance_to(track: Track, point: XY) -> float:
    return min(car.distance(point) for car in cars(track))


def nearest_track(board: Board, point: XY) -> Track | None:
    track = min(board.tracks.values(), key=lambda track: distance_to(track, point))
    return track if distance_to(track, point) <= _REACH else None


def nearest_city(board: Board, point: XY) -> City | None:
    city = min(board.cities.values(), key=lambda city: math.dist(to_map(city.at), point))
    return city if math.dist(to_map(city.at), point) <= 1.5 * _REACH else None


def extent(tracks: Iterable[Track] = (), cities: Iterable[City] = ()) -> Outline:
    """The points that a view must hold to show these tracks and cities."""
    points = [to_map(city.at) for city in cities]
    for track in tracks:
        points += (*joints(track), to_map(track.a.at), to_map(track.b.at))
    return tuple(points)
