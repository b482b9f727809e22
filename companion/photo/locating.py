"""Finding a board in a photo, from the course of its tracks alone.

Every plausible pose of the camera is scored, at all positions at once, by how well the directions
of the tracks agree with those in the photo. The best are then pulled onto the nearest lines, again
and again, while the worst are dropped.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from companion.board import Board
from companion.photo import lines
from companion.photo.fitting import Fit, car_vectors, pull, refine, refit
from companion.photo.pixels import Array, blur, project, shrink
from companion.steps import Steps


class _Round(NamedTuple):
    slopes: tuple[tuple[int, int], ...]  # degrees from overhead, and which way the camera leans
    sizes: tuple[float, ...]  # the shares of the photo that the board may fill


_GENTLE = ((0, 0), *((32, side) for side in range(0, 360, 60)))
_FROM_A_SEAT = ((42, 0), (49, 0), (56, 0))
_SIDEWAYS = tuple(product((46, 55), (90, 180, 270)))  # a photo that was not turned upright
_LARGE, _SMALL = (1.04, 0.92, 0.81, 0.71), (0.62, 0.54, 0.47)
# Each is tried only if those before it fail.
_ROUNDS = (
    _Round(_GENTLE, _LARGE),
    _Round(_FROM_A_SEAT, (1.04, 0.96, 0.88, 0.81, 0.74, 0.67)),
    _Round((*_GENTLE, *_FROM_A_SEAT), _SMALL),
    _Round(_SIDEWAYS, _LARGE),
)
_CLOSER = (1.75, 2.3, 1.32, 2.0, 1.52, 2.65, 1.15, 3.05, 1.0)  # the board's length, in photos

_SEARCH_SIDE = 480  # pixels, at least
_CELLS = 60  # along the photo's longer side, in the search for poses
_CERTAIN = 0.8  # an agreement that a board which is fitted wrongly at one end stays under
_PROMISING = 0.44  # above most fits to the wrong board
_RECOGNISED = 0.62  # above all of them
_TURNS = 36
_DISTANCE = 1.05  # of the camera, in lengths of the board
_KEPT_FOR_EACH_SIZE = 20
# How far to look for a line, in map units, and how many poses are kept afterwards.
_PULLS = ((42, 80), (36, 45), (30, 26), (24, 15), (24, 9), (18, 6), (15, 3), (12, 1))


def locate(picture: Array, *boards: Board) -> Steps[Fit]:
    """Return the best fit of any of the boards, however poor. It yields between short pieces."""
    factor = max(max(picture.shape[:2]) // _SEARCH_SIDE, 1)
    dark = lines.darkness(shrink(picture, factor), reach=12)
    yield
    cell = max(round(max(dark.shape) / _CELLS), 1)
    flow, ridges = lines.flow(dark, cell), lines.ridges(dark, max(round(max(dark.shape) / 130), 2))
    best = Fit(boards[0], np.eye(3), 0, 0)
    for (slopes, sizes), board in product(_ROUNDS, boards):
        if best.agreement >= _RECOGNISED and board is not best.board:
            continue
        found = []
        for size in sizes:
            found.append(_search_whole(flow, board, _views(board, slopes), size))
            yield
        pose = yield from _best_of(ridges, board, np.diag([cell, cell, 1]) @ np.concatenate(found))
        fit = yield from refine(picture, board, np.diag([factor, factor, 1]) @ pose, reach=12)
        if _PROMISING < fit.agreement < _CERTAIN + 0.03:
            fit = yield from refit(picture, fit)
        if (best := max(best, fit, key=lambda each: each.agreement)).agreement >= _CERTAIN:
            break
    return best


def locate_part(picture: Array, board: Board, around: complex) -> Steps[Fit]:
    """Return the best fit of a photo that shows only the part around a point, however poor."""
    factor = max(max(picture.shape[:2]) // _SEARCH_SIDE, 1)
    small, fits = shrink(picture, factor), []
    views = _views(board, (*_GENTLE, _FROM_A_SEAT[0]))
    for size in _CLOSER:
        dark = lines.darkness(small, reach=round(12 * size))
        cell = max(round(max(dark.shape) / _CELLS * size**0.6), 1)
        poses = _search_part(lines.flow(dark, cell), board, views, size, around)
        yield
        ridges = lines.ridges(dark, round(max(dark.shape) / 150 * size))
        pose = yield from _best_of(ridges, board, np.diag([cell, cell, 1]) @ poses)
        fit = yield from refine(picture, board, np.diag([factor, factor, 1]) @ pose, reach=15)
        fits.append((yield from refit(picture, fit)) if fit.agreement > _RECOGNISED else fit)
        if fits[-1].agreement >= _CERTAIN and fits[-1].in_view > 0.12:
            break
    # An agreement among a few cars counts for less.
    return max(fits, key=lambda fit: (fit.agreement - 0.35) * fit.in_view**0.3)


def _best_of(ridges: Array, board: Board, poses: Array) -> Steps[Array]:
    for reach, kept in _PULLS:
        poses, strength = pull(ridges, board, poses, reach)
        poses = poses[np.argsort(-np.nan_to_num(strength))[:kept]]
        yield
    best: Array = poses[0]
    return best


@cache
def _views(board: Board, slopes: Sequence[tuple[int, int]]) -> Array:
    """Return the poses of every turn and slope, with the board about the origin at length 1."""
    length = max(board.size)
    centred = np.array([[1, 0, -board.size[0] / 2], [0, 1, -board.size[1] / 2], [0, 0, length]])
    tilts = [
        _turned(side)
        @ [[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / _DISTANCE, 1]]
        @ _turned(-side)
        for tilt, side in np.radians(slopes)
    ]
    turns = (_turned(2 * np.pi * n / _TURNS) for n in range(_TURNS))
    return np.array([tilt @ turn @ centred / length for turn, tilt in product(turns, tilts)])


def _turned(angle: float) -> Array:
    return np.array(
        [[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, 0, 1]]
    )


def _search_whole(flow: Array, board: Board, views: Array, size: float) -> Array:
    """Return the best poses that fill this share of `flow`, onto its cells."""
    height, width = flow.shape
    at = project(views, car_vectors(board)[0])
    # The tracks span about nine tenths of a board.
    scales = (
        0.92 * size * np.minimum(width / np.ptp(at.real, axis=1), height / np.ptp(at.imag, axis=1))
    )
    poses, at = (
        views * np.stack([scales, scales, scales**0], axis=1)[..., None],
        at * scales[:, None],
    )

    def allowed(places: Array, side: int) -> Array:
        spare = 0.1 * side
        return np.stack([-places.min(axis=1) - spare, side - places.max(axis=1) + spare])

    smooth = blur(flow, 1, passes=1) * np.float32(0.9 * size) + flow * np.float32(1 - 0.9 * size)
    limits = allowed(at.imag, height), allowed(at.real, width)
    return _search(smooth, board, poses, limits, 4, _KEPT_FOR_EACH_SIZE)


def _search_part(flow: Array, board: Board, views: Array, size: float, around: complex) -> Array:
    """Return the best poses at one size that keep a point well inside `flow`."""
    poses = np.diag([size * max(flow.shape)] * 2 + [1]) @ views
    # Perspective is about the middle of the photo, which is near that point.
    away = complex(*board.size) / 2 - around
    poses = poses @ np.array([[1, 0, away.real], [0, 1, away.imag], [0, 0, 1]])
    rows, columns = (np.full((2, len(poses)), [[0.15 * n], [0.85 * n]]) for n in flow.shape)
    smooth = blur(flow, 1, passes=1)
    return _search(smooth, board, poses, (rows, columns), max(flow.shape) * 2 // 3, _PULLS[0][1])


def _search(
    flow: Array, board: Board, poses: Array, limits: tuple[Array, Array], margin: int, kept: int
) -> Array:
    """Move each pose to its best place between its limits, down and across, and keep the best."""
    middles, steps = car_vectors(board)
    at = project(poses, middles)
    heading = project(poses, middles + steps / 2) - at
    shape = _quick_size(len(flow) + margin), _quick_size(len(flow[0]) + margin)
    # Cars that are further off would wrap round, and land in the photo again.
    near = (abs(at.imag) < 0.62 * shape[0]) & (abs(at.real) < 0.62 * shape[1])
    directions = (heading / np.abs(heading)) ** 2 * near

    row, column = np.rint(at.imag).astype(int) % shape[0], np.rint(at.real).astype(int) % shape[1]
    patterns = np.zeros((len(poses), *shape), np.complex64)
    np.add.at(patterns, (np.arange(len(poses))[:, None], row, column), directions)
    spectrum = np.fft.fft2(flow - flow.mean(), shape)
    scores = np.fft.ifft2(np.conj(np.fft.fft2(patterns)) * spectrum).real

    down, across = (
        (np.arange(cells) >= low[:, None]) & (np.arange(cells) <= high[:, None])
        for (low, high), cells in zip(limits, shape, strict=True)
    )
    scores = (scores * (down[:, :, None] & across[:, None])).reshape(len(poses), -1)
    best = np.argsort(-scores.max(axis=1))[:kept]
    y, x = np.unravel_index(scores[best].argmax(axis=1), shape)
    moves = np.tile(np.eye(3), (len(best), 1, 1))
    moves[:, 0, 2], moves[:, 1, 2] = x + 0.5, y + 0.5
    moved: Array = moves @ poses[best]
    return moved


def _quick_size(least: int) -> int:
    """Return a length that the Fourier transform is quick at."""
    return min(n for n in (*range(8, 57, 8), 64, 72, 80, 96, 128) if n >= least)
