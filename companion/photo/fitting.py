"""Pulling a rough pose of the board onto the lines in a photo.

A pose is a homography from map units to pixels.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from companion.board import Board
from companion.board.geometry import cars
from companion.photo import lines
from companion.photo.pixels import Array, grid, inside, nearest, project, shrink, warp, within
from companion.steps import Steps

_STRAIGHT = 3  # map units to a pixel, in the last fit
_ALONG = np.array([-0.3, 0, 0.3], np.float32)  # where a car is sampled, in lengths from its middle
_REFITS = 4


@dataclass(frozen=True)
class Fit:
    board: Board
    homography: Array
    agreement: float  # the share of the cars in the photo that lie on a line
    in_view: float  # the share of the cars that are in the photo


@cache
def car_vectors(board: Board) -> tuple[Array, Array]:
    """Return each car's middle, and the step from its start to its end, as complex numbers."""
    ends = [(complex(*c.start), complex(*c.end)) for t in board.tracks.values() for c in cars(t)]
    start, end = np.array(ends, np.complex64).T
    return (start + end) / 2, end - start


def refine(picture: Array, board: Board, pose: Array, reach: float) -> Steps[Fit]:
    """Fit a pose that is at most `reach` map units off, on the straightened photo."""
    straight = shrink(warp(picture, pose, grid(*board.size, _STRAIGHT / 2)), 2)
    yield
    shown = inside(picture, pose, grid(*board.size, _STRAIGHT))[: len(straight), : len(straight[0])]
    ridges = lines.ridges(lines.darkness(straight, reach=20), 5) * shown
    scaled = np.diag([1 / _STRAIGHT, 1 / _STRAIGHT, 1])
    nudged = scaled[None]
    for share in (1, 1, 0.7, 0.7, 0.5, 0.5):
        nudged, _ = pull(ridges, board, nudged, max(reach * share, 9))
    pose = pose @ np.linalg.inv(scaled) @ nudged[0]

    seen = inside(picture, pose, car_vectors(board)[0])
    near = _responses(ridges, board, nudged, np.linspace(-3, 3, 3))[0].max(axis=-1)
    on_a_line = near > 0.6 * np.abs(ridges).sum() / max(shown.sum(), 1)
    return Fit(board, pose, float(on_a_line[seen].sum() / max(seen.sum(), 1)), float(seen.mean()))


def refit(picture: Array, fit: Fit) -> Steps[Fit]:
    """Fit again for as long as that helps. A fit that holds at one end spreads to the other."""
    for _ in range(_REFITS):
        again = yield from refine(picture, fit.board, fit.homography, reach=36)
        if again.agreement < fit.agreement + 0.01:
            return max(fit, again, key=lambda each: each.agreement)
        fit = again
    return fit


def _responses(ridges: Array, board: Board, poses: Array, offsets: Array) -> Array:
    """Return how strong a line runs along each car, if that is moved sideways by each offset."""
    middles, steps = car_vectors(board)
    at = project(poses, middles)
    along = (project(poses, middles + steps / 2) - at) * 2
    sideways = project(poses, middles + 1j * steps / np.abs(steps)) - at
    places = at[..., None] + sideways[..., None] * offsets.astype(np.float32)
    total = sum(nearest(ridges, places + (along * part)[..., None]) for part in _ALONG)
    # Across a dark line the neighbours are paler, so the field points against the line.
    direction = np.conj(along / np.abs(along)) ** 2
    responses: Array = (total * (direction * within(ridges, at))[..., None]).real / len(_ALONG)
    return responses


def pull(ridges: Array, board: Board, poses: Array, reach: float) -> tuple[Array, Array]:
    """Move each pose towards the lines near its cars. Also return how well it fitted them."""
    offsets = np.linspace(-reach, reach, 9, dtype=np.float32)
    nearness = 1 - 0.6 * (offsets / reach) ** 2
    responses = np.maximum(_responses(ridges, board, poses, offsets), 0) * nearness
    emphasis = responses**4 + np.float32(1e-12)
    shifts = (emphasis * offsets).sum(axis=-1) / emphasis.sum(axis=-1)
    strength = np.sqrt(responses.max(axis=-1))

    effects = _sideways_effects(board)
    weights, misses = strength, shifts
    for _ in range(3):  # each round trusts less the cars that the last one could not satisfy
        weights = strength / (1 + (2.5 * misses / reach) ** 2) ** 2 + np.float32(1e-4)
        normal = np.einsum("pc,cij->pij", weights, _products(board)) + 1e-3 * np.eye(8)
        wanted = np.einsum("pc,ci->pi", weights * shifts, effects)
        change = np.linalg.solve(normal, wanted[..., None])[..., 0]
        misses = (shifts - np.einsum("pi,ci->pc", change, effects)).astype(np.float32)

    half = max(board.size) / 2
    unit = np.array([[1, 0, -board.size[0] / 2], [0, 1, -board.size[1] / 2], [0, 0, half]])
    nudges = np.eye(3) + np.pad(change / half, ((0, 0), (0, 1))).reshape(-1, 3, 3)
    fitted = (strength / (1 + (4 * misses / reach) ** 2)).mean(axis=1)
    return poses @ np.linalg.inv(unit) @ nudges @ unit, fitted


@cache
def _sideways_effects(board: Board) -> Array:
    """Return how far each car moves sideways for a small change in each term of a homography."""
    middles, steps = car_vectors(board)
    at = (middles - complex(*board.size) / 2) / (max(board.size) / 2)
    side = 1j * steps / np.abs(steps)
    x, y, u, v = at.real, at.imag, side.real, side.imag
    outward = u * x + v * y
    return np.stack([u * x, u * y, u, v * x, v * y, v, -outward * x, -outward * y], axis=1)


@cache
def _products(board: Board) -> Array:
    effects = _sideways_effects(board)
    products: Array = effects[:, :, None] * effects[:, None, :]
    return products
