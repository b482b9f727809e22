"""What the networks look at: a patch for each space, and the whole board, in even white light."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from companion.board import Board, Card, Track
from companion.board.geometry import cars
from companion.photo.fitting import car_vectors
from companion.photo.pixels import Array, blur, grid, inside, nearest, shrink, warp

LENGTH, WIDTH = 32, 40  # of a patch, in its own pixels
SCALE = 2  # map units to one of those pixels
PRINTED = (*(card for card in Card if card is not Card.LOCOMOTIVE), None)
# A space's facts are its two tracks' printed colours, and then these.
TUNNEL, FERRY, LEAN_ALONG, LEAN_ACROSS = range(2 * len(PRINTED), 2 * len(PRINTED) + 4)
FACTS = LEAN_ACROSS + 1

_SIDE_BY_SIDE = 30  # map units between the two tracks of a double, at most
_PAPER_STEP = 10  # map units
_FRAME = 55  # the score track around the map


@dataclass(frozen=True, eq=False)
class Spaces:
    """A board's spaces. Two that lie side by side are one, since their trains hide each other."""

    lanes: Sequence[tuple[tuple[Track, ...], slice]]  # one or two tracks, and their rows below
    middles: Array
    along: Array
    across: Array  # from a lane's first track towards its second
    facts: Array


def lanes(board: Board) -> list[tuple[Track, ...]]:
    """Return each track alone, or with the twin that runs beside it."""
    found: dict[tuple[Track, ...], None] = {}
    for track in board.tracks.values():
        twin = board.equal_twin(track)
        pairs = zip(cars(track), cars(twin or track), strict=True)
        close = twin and all(math.dist(a.middle, b.middle) < _SIDE_BY_SIDE for a, b in pairs)
        found[board.tracks_between(track.a, track.b) if close else (track,)] = None
    return list(found)


@cache
def spaces(board: Board) -> Spaces:
    rows: list[tuple[tuple[Track, ...], slice]] = []
    axes: list[tuple[complex, complex, complex]] = []
    facts = []
    for lane in lanes(board):
        rows.append((lane, slice(len(axes), len(axes) + lane[0].length)))
        row = np.zeros(FACTS, np.float32)
        for side, track in enumerate(lane):
            row[side * len(PRINTED) + PRINTED.index(track.color)] = 1
        row[[TUNNEL, FERRY]] = lane[0].tunnel, lane[0].locomotives > 0
        for car, twin in zip(cars(lane[0]), cars(lane[-1]), strict=True):
            first, second = complex(*car.middle), complex(*twin.middle)
            step = complex(*car.end) - complex(*car.start)
            along = step / abs(step)
            side = -1 if ((second - first) / along).imag < 0 else 1
            axes.append(((first + second) / 2, along, 1j * along * side))
            facts.append(row)
    middles, alongs, acrosses = np.array(axes, np.complex64).T
    return Spaces(rows, middles, alongs, acrosses, np.array(facts))


def with_lean(facts: Array, lean: Array, along: Array, across: Array) -> Array:
    """Return the facts, with the way that each space's trains lean in the photo."""
    facts = facts.copy()
    facts[:, LEAN_ALONG], facts[:, LEAN_ACROSS] = (lean / along).real, (lean / across).real
    return facts


def paper_colors(picture: Array, board: Board, homography: Array) -> Array:
    """Return a coarse picture of the colour that bare paper has, in this photo's light."""
    points = grid(*board.size, _PAPER_STEP)
    fine = warp(picture, homography, points).astype(np.float32)
    brightness = fine.sum(axis=-1)
    # Ink and shadows are darker than the paper around them.
    bare = _bare(board) * (0.02 + (brightness > blur(brightness, 4)))
    bare *= inside(picture, homography, points) + 1e-3
    local = blur(fine * bare[..., None], 6) / blur(bare, 6)[..., None] + 4
    overall = (fine * bare[..., None]).sum(axis=(0, 1)) / bare.sum() + 4
    # Land and sea differ in hue, so only half of a local hue is put down to the light.
    hue = np.sqrt(local * overall)
    paper: Array = hue * (local.mean(axis=-1) / hue.mean(axis=-1))[..., None]
    return paper.astype(np.float32)


@cache
def _bare(board: Board) -> Array:
    """Return a weight for each cell of the map: 1 away from tracks and the frame, else nearly 0."""
    points = grid(*board.size, _PAPER_STEP)
    middles, steps = car_vectors(board)
    covered = np.zeros(points.shape, np.float32)
    on_tracks = (middles + steps * np.array([[-0.35], [0], [0.35]])).ravel() / _PAPER_STEP
    rows = np.clip(on_tracks.imag.astype(int), 0, len(points) - 1)
    covered[rows, np.clip(on_tracks.real.astype(int), 0, points.shape[1] - 1)] = 1
    margin = np.minimum(
        np.minimum(points.real, board.size[0] - points.real),
        np.minimum(points.imag, board.size[1] - points.imag),
    )
    weights: Array = ((blur(covered, 1, passes=1) == 0) & (margin > _FRAME)) + np.float32(1e-3)
    return weights.astype(np.float32)


def straightened(picture: Array, board: Board, homography: Array) -> Array:
    """Return the board as if from straight above, at one pixel to a map unit."""
    return warp(picture, homography, grid(*board.size, 1))


def whole(straight: Array, paper: Array) -> Array:
    """Return the straightened board at the networks' scale, divided by the paper's colour."""
    small, times = shrink(straight, SCALE), _PAPER_STEP // SCALE
    light = paper.repeat(times, 0).repeat(times, 1)
    height, width = np.minimum(small.shape[:2], light.shape[:2])
    even: Array = small[:height, :width] / light[:height, :width]
    return even


def cut(
    straight: Array, paper: Array, middles: Array, along: Array, across: Array, spare: int = 0
) -> Array:
    """Return a patch for each middle, with `spare` more pixels on every side."""
    length, width = LENGTH + 2 * spare, WIDTH + 2 * spare
    # Four samples make a pixel.
    x, y = ((np.arange(2 * n, dtype=np.float32) + 0.5 - n) * SCALE / 2 for n in (length, width))
    lines = middles[:, None, None] + along[:, None, None] * x
    samples = nearest(straight, lines + across[:, None, None] * y[:, None]).astype(np.uint16)
    rows = samples[:, ::2] + samples[:, 1::2]
    light = 4 * nearest(paper, middles / _PAPER_STEP)[:, None, None]
    patches: Array = (rows[:, :, ::2] + rows[:, :, 1::2]) / light
    return patches
