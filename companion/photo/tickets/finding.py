"""From the finder's answers to marks on the photo, and from a mark to the strip that is read."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from companion.photo.pixels import Array, grid, nearest, shrink

CELL = 4  # the pixels across for each of the finder's answers
STRIP_HEIGHT = 48
_MULTIPLE = 32  # of the finder's sides
_LEAST_ODDS = -1.5  # as a log
_WIDEST = 400


@dataclass(frozen=True)
class Mark:
    """A line of names, or a dial. Points are complex: x + iy."""

    middle: complex
    way: complex  # from its left end to its right
    height: float
    chance: float = 1

    @property
    def length(self) -> float:
        return abs(self.way)

    def scaled(self, by: float) -> "Mark":
        return Mark(self.middle * by, self.way * by, self.height * by, self.chance)

    def turned(self) -> "Mark":
        return replace(self, way=-self.way)

    def place_of(self, point: complex) -> complex:
        """Return how far along it a point lies from its middle, and how far below it."""
        return (point - self.middle) * self.length / self.way

    def at(self, place: complex) -> complex:
        return self.middle + place * self.way / self.length

    def widened(self, ends: float, times: float) -> "Mark":
        """Add so many heights at each end, and make it so many times as high."""
        way = self.way * (1 + 2 * ends * self.height / self.length)
        return replace(self, way=way, height=self.height * times)


def for_network(picture: Array) -> Array:
    """Return a picture as the networks take it: blue first, from −1 to 1, at full contrast."""
    some = np.sort(picture[::3, ::3].reshape(-1, 3)[:: 1 + picture.size // 200_000], axis=0)
    low, high = (some[round(share * (len(some) - 1))].astype(np.float32) for share in (0.01, 0.99))
    values = (picture - low) * (2 / np.maximum(high - low, 8)) - 1
    return np.ascontiguousarray(values.clip(-1, 1)[..., ::-1].transpose(2, 0, 1)[None], np.float32)


def overview(picture: Array, factor: int) -> Array:
    """Return the photo shrunk, and with its edges drawn out to a size that the finder takes."""
    small = shrink(picture, factor)
    return np.pad(small, [*((0, -side % _MULTIPLE) for side in small.shape[:2]), (0, 0)], "edge")


def marks_in(answers: Array) -> tuple[list[Mark], list[Mark]]:
    """Return the lines of names, and the dials.

    For each cell the finder gives the odds of those two, the way to the middle of the mark, its
    height and its direction.
    """
    lines, dials = (
        [_mark(answers, kind, *cells) for cells in _patches(answers[kind] > _LEAST_ODDS)]
        for kind in (0, 1)
    )
    return [line for line in lines if line.length > 2.5 * line.height], dials


def _mark(answers: Array, kind: int, rows: Array, columns: Array) -> Mark:
    said = answers[:, rows, columns]
    chances = 1 / (1 + np.exp(-said[kind]))

    def mean(values: Array) -> complex:
        return complex(np.average(values, weights=chances**2))

    cells = CELL * (columns + 0.5 + 1j * (rows + 0.5))
    points, height = cells + CELL * (said[2] + 1j * said[3]), CELL * np.exp(mean(said[4]).real)
    middle, facing, chance = mean(points), mean(said[5] + 1j * said[6]), float(chances.max())
    if kind:
        return Mark(middle, height * np.exp(1j * np.angle(facing)), height, chance)
    axis = np.exp(0.5j * np.angle(mean((points - middle) ** 2)))
    axis *= 1 if (facing / axis).real > 0 else -1
    along = ((points - middle) / axis).real
    middle += (along.max() + along.min()) / 2 * axis
    return Mark(middle, axis * (np.ptp(along) + 1), height, chance)


def _patches(mask: Array) -> Iterator[tuple[Array, Array]]:
    """Yield the rows and columns of each connected patch, by joining runs of cells."""
    rows, edges = np.nonzero(np.diff(mask, prepend=False, append=False))
    runs = zip(rows[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist(), strict=True)
    patch_of: dict[tuple[int, int, int], list[tuple[int, int, int]]] = {}
    by_row: dict[int, list[tuple[int, int, int]]] = {}
    for run in runs:
        row, start, end = run
        patch_of[run] = [run]
        by_row.setdefault(row, []).append(run)
        for above in by_row.get(row - 1, ()):
            patch, own = patch_of[above], patch_of[run]
            if above[1] <= end and start <= above[2] and patch is not own:
                patch += own
                patch_of.update(dict.fromkeys(own, patch))
    for patch in {id(patch): patch for patch in patch_of.values()}.values():
        cells = np.array([(row, n) for row, start, end in patch for n in range(start, end)])
        yield cells[:, 0], cells[:, 1]


def strip(picture: Array, mark: Mark) -> Array:
    """Cut a line out, level and at the speller's height. Narrow letters are read sooner."""
    width = int(np.clip(0.8 * STRIP_HEIGHT * mark.length / mark.height, 64, _WIDEST)) // 8 * 8
    cells = grid(width, STRIP_HEIGHT, 1)
    flat = (cells.real / width - 0.5) * mark.length + 1j * (
        cells.imag / STRIP_HEIGHT - 0.5
    ) * mark.height
    points = mark.middle - (0.5 + 0.5j) + flat * mark.way / mark.length
    across, down = ((part - np.floor(part))[..., None] for part in (points.real, points.imag))
    top, bottom = (
        nearest(picture, row) * (1 - across) + nearest(picture, row + 1) * across
        for row in (points, points + 1j)
    )
    return for_network(top * (1 - down) + bottom * down)
