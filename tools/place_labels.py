"""Choose where each city's name goes, clear of tracks, cities and other names.

Run `python -m tools.place_labels BOARD` after changing a board, and commit its `labels.csv`.
Each name gets two places: for the map upright, and on its side.
"""

import math
import sys
from dataclasses import dataclass
from functools import cache

from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont

from companion.board import load_board
from companion.board.geometry import cars
from companion.board.scenery import labelled
from companion.resources import WEB
from companion.ui.art.shapes import LETTERS_MIDDLE
from companion.ui.theme import LABEL_SIZE, TRACK_WIDTH

STATION_RADIUS = 15
SEARCH_RADIUS = 130


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    def distance(self, point):
        x, y = point
        return math.hypot(
            max(self.left - x, 0, x - self.right), max(self.top - y, 0, y - self.bottom)
        )

    def overlaps(self, other, room=0):
        across = self.left < other.right + room and other.left < self.right + room
        return across and self.top < other.bottom + room and other.top < self.bottom + room


@cache
def _ink(name):
    """Return the name's width, and how far it reaches above and below the baseline."""
    font = TTFont(WEB / "assets/fonts/FiraSansCondensed-SemiBold.ttf")
    glyphs, names = font.getGlyphSet(), font.getBestCmap()
    pen = BoundsPen(glyphs)
    for letter in name:
        glyphs[names[ord(letter)]].draw(pen)
    unit = LABEL_SIZE / font["head"].unitsPerEm
    width = sum(glyphs[names[ord(letter)]].width for letter in name)
    return width * unit, pen.bounds[3] * unit, -pen.bounds[1] * unit


def label_box(name, at, sideways=False):
    width, above, below = _ink(name)
    if sideways:
        x, y, half = at[0], at[1] - LETTERS_MIDDLE * LABEL_SIZE, 0.42 * LABEL_SIZE
        return Box(x - half, y - width / 2, x + half, y + width / 2)
    return Box(at[0] - width / 2, at[1] - above, at[0] + width / 2, at[1] + below)


def obstacles(board):
    """Return discs that together cover every track and every place for a station."""
    discs = [(city.at, STATION_RADIUS) for city in board.cities.values()]
    for track in board.tracks.values():
        radius = TRACK_WIDTH / 2 + (2 if track.tunnel else 0)
        discs += [(car.at(step / 10), radius) for car in cars(track) for step in range(1, 10)]
    return discs


def _place(city, board, discs, taken, sideways):
    x, y = home = city.at
    near = [(at, radius) for at, radius in discs if math.dist(at, home) < 2 * SEARCH_RADIUS]
    others = [other.at for other in board.cities.values() if other is not city]

    def awkwardness(at):
        box = label_box(city.name, at, sideways)
        middle = at[0], (box.top + box.bottom) / 2
        # A name that is nearer to another city would be read as that city's.
        confusion = max(box.distance(home) + 25 - min(map(box.distance, others)), 0)
        return box.distance(home) + 0.25 * math.dist(middle, home) + 3 * confusion

    steps = range(-SEARCH_RADIUS, SEARCH_RADIUS, 2)
    for at in sorted(((x + dx, y + dy) for dx in steps for dy in steps), key=awkwardness):
        box = label_box(city.name, at, sideways)
        inside = (
            box.left > 8
            and box.right < board.size[0] - 8
            and box.top > 8
            and box.bottom < board.size[1] - 8
        )
        if (
            inside
            and not any(box.overlaps(other, room=6) for other in taken)
            and all(box.distance(centre) > radius + 1 for centre, radius in near)
        ):
            return at
    raise SystemExit(f"no room for {city.name}")


def main():
    board = load_board(sys.argv[1])
    discs, places = obstacles(board), {city: [] for city in labelled(board)}
    for sideways in (False, True):
        taken = []
        for city in sorted(places, key=lambda city: -len(board.tracks_at(city))):
            at = _place(city, board, discs, taken, sideways)
            taken.append(label_box(city.name, at, sideways))
            places[city].append(f"{at[0] / board.size[0]:.4f} {at[1] / board.size[1]:.4f}")
    rows = [f"{city.id},{';'.join(both)}\n" for city, both in places.items()]
    (board.folder / "labels.csv").write_text("city,at\n" + "".join(sorted(rows)))


if __name__ == "__main__":
    main()
