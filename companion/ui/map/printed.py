"""The map's still layers: the ground, the empty tracks, and the cities with their names."""

import math
from collections.abc import Collection, Iterator
from itertools import pairwise

from companion.board import Board, Track
from companion.board.geometry import cars, joints
from companion.board.scenery import load_scenery
from companion.ui.art.shapes import (
    LETTERS_MIDDLE,
    Disc,
    Fill,
    Label,
    Outline,
    Shape,
    Stroke,
    box,
    closed,
    placed,
)
from companion.ui.art.symbols import SYMBOLS
from companion.ui.theme import BRASS, CITY_RADIUS, LABEL_SIZE, NAVY, PAINTS, Palette, blend


def ground(board: Board, palette: Palette) -> Iterator[Shape]:
    """The land, to be drawn on a background of sea."""
    scenery = load_scenery(board)
    land, water, edge = scenery.land, scenery.water, box(0, 0, *board.size)
    if scenery.abroad:
        yield Fill(scenery.abroad, blend(palette.land, palette.muted, 0.13))
    yield Fill(land, palette.land)
    yield Fill(water, palette.sea)
    yield Stroke(closed(land + water), palette.coast, 1.4)
    yield Stroke(tuple(pairwise((*edge, edge[0]))), palette.coast, 6)


def empty_tracks(
    tracks: Collection[Track], palette: Palette, faded: bool
) -> Iterator[Fill | Stroke]:
    """Faded tracks are also slimmer, so that they never pass for trains."""
    width, fade = (9.0, palette.track_fade) if faded else (12.5, 0.0)

    def paint(color: str, amount: float = fade) -> str:
        return blend(color, palette.land, amount)

    edge = paint(palette.ink, 0.68 if faded else 0.25)
    # A thin rail shows which cities a track joins where its cars stop short of them.
    rails = ((track.a.at, *joints(track), track.b.at) for track in tracks)
    yield Stroke(tuple(leg for rail in rails for leg in pairwise(rail)), paint(palette.ink, 0.6), 2)
    portals = (line for track in tracks if track.tunnel for line in _teeth(track, width / 2 + 5))
    yield Stroke(tuple(portals), paint(palette.ink, 0.5 if faded else 0.1), 3.4)
    yield Stroke(tuple(car.body() for track in tracks for car in cars(track)), edge, width + 2.2)

    for color, (fill, mark) in PAINTS.items():
        spaces = [
            car
            for track in tracks
            for index, car in enumerate(cars(track))
            if color == ("locomotive" if _needs_locomotive(track, index) else track.color_id)
        ]
        if not spaces:
            continue
        size = width * 0.3
        if color == "locomotive":
            fill, mark, size = PAINTS["white"][0], NAVY, 6.2
        yield Stroke(tuple(car.body(1.1) for car in spaces), paint(fill), width)
        signs = [
            placed(SYMBOLS[color], car.middle, size, car.angle if color == "locomotive" else 0)
            for car in spaces
        ]
        if fade > 0.5:  # the space is mostly land; a locomotive tells a price, so it fades least
            mark = paint(palette.ink, 0.05 if color == "locomotive" else 0.35)
        if outlines := tuple(outline for sign in signs for outline in sign):
            yield Fill(outlines, mark)


def _needs_locomotive(track: Track, index: int) -> bool:
    first = (track.length - track.locomotives) // 2
    return first <= index < first + track.locomotives


def _teeth(track: Track, reach: float) -> Iterator[Outline]:
    """The ribs that stick out on both sides of a tunnel."""
    for car in cars(track):
        ribs = round(math.dist(car.start, car.end) / 9)
        for rib in range(ribs):
            yield from placed([((0, -reach), (0, reach))], car.at((rib + 0.5) / ribs), 1, car.angle)


def cities(board: Board, palette: Palette, turns: int = 0) -> Iterator[Shape]:
    for city in board.cities.values():
        if city.country:
            yield Disc(city.at, CITY_RADIUS + 3, palette.ink)
            at = city.at[0], city.at[1] + LETTERS_MIDDLE * LABEL_SIZE
            yield Label(at, city.name[0], LABEL_SIZE, palette.land, palette.ink, -90 * turns)
            continue
        yield Disc(city.at, CITY_RADIUS, palette.ink)
        yield Disc(city.at, CITY_RADIUS - 2.5, palette.land)
        yield Disc(city.at, CITY_RADIUS - 4.5, BRASS)
    scenery = load_scenery(board)
    for city, at in (scenery.sideways_labels if turns % 2 else scenery.labels).items():
        yield Label(at, city.name, LABEL_SIZE, palette.ink, palette.land, -90 * turns)
