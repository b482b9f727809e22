"""Running the networks over a straightened board. Every figure that comes out is a log of odds."""

from collections.abc import Callable

import numpy as np

from companion.board import Board, Color, Track
from companion.photo import network, patches
from companion.photo.deciding import Evidence, Lane, Sighting
from companion.photo.network import CELL, HIDDEN, OWNERS, REACH, Weights
from companion.photo.pixels import Array, grid, nearest
from companion.photo.viewpoint import Viewpoint
from companion.steps import Steps, finish

_BATCH = 48
_CLEAR = 0.9  # a space with no answer as likely as this is looked at again
_SECOND_LOOKS = ((-1, 0), (1, 5 + 2j), (-1, -5 - 2j))  # flip, and shift in map units
_LEAST_CHANCE = 0.002  # one odd train must not decide its whole track
_ALIKE = 0.45  # a track's spaces share their light and their faults, so n count as n ** (1 - this)

_MARGIN = 20  # pixels added around the board, as in training
_FAINT, _PLAIN = -5.5, 7.0  # a station between these odds is looked at again
_MOST_SIGHTINGS = 36
_END_TRAIN = 70  # map units from its city, at most
_STATION_HEIGHT = 12  # of its middle above the trains', to which the board is fitted


def gather(
    weights: Weights, board: Board, straight: Array, paper: Array, camera: Viewpoint, shown: Array
) -> Steps[Evidence]:
    """`shown` is a coarse map of the board, true where the photo has it."""

    def in_photo(points: Array) -> Array:
        return nearest(shown, points * (len(shown) / board.size[1]))

    spaces = patches.spaces(board)
    tables, hidden = yield from _spaces(weights, spaces, straight, paper, camera, in_photo)
    lanes = [_lane(tracks, tables[rows], hidden[rows]) for tracks, rows in spaces.lanes]
    if not board.stations:
        return Evidence(board, lanes)

    whole = np.pad(patches.whole(straight, paper), ((_MARGIN,) * 2,) * 2 + ((0, 0),), "edge")
    scores = (yield from network.stations(weights, whole[None]))[0]
    step = CELL * patches.SCALE
    first = (REACH / 2 - _MARGIN) * patches.SCALE - step / 2
    cells = grid(scores.shape[1] * step, scores.shape[0] * step, step) + complex(first, first)
    covered = np.maximum(_softmax(scores)[..., HIDDEN], ~in_photo(cells))
    odds = scores[..., 1:HIDDEN] - np.logaddexp(scores[..., :1], scores[..., HIDDEN:])
    odds[~in_photo(cells)] = -20

    sightings = []
    for at, best in _peaks(odds, cells):
        if _FAINT < best.max() < _PLAIN:
            best = _looked_at_again(weights, whole, at, best)
            yield
        foot = at - complex(camera.lean(np.array(at))) * _STATION_HEIGHT
        sightings.append(Sighting(at, foot, dict(zip(Color, best.tolist(), strict=True))))
    hints, unseen = {}, set()
    for city in board.cities.values():
        distance = np.abs(cells - complex(*city.at))
        nearby = odds[distance < 75] - distance[distance < 75, None] / 25
        hints[city] = dict(zip(Color, nearby.max(axis=0).tolist(), strict=True))
        ends = hidden[np.abs(spaces.middles - complex(*city.at)) < _END_TRAIN]
        if covered[distance < 24].mean() > 0.5 or ends.sum() > 0.3 * len(ends):
            unseen.add(city)
    return Evidence(board, lanes, sightings, hints, unseen)


def _softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Array = odds / odds.sum(axis=-1, keepdims=True)
    return chances


def _spaces(
    weights: Weights,
    spaces: patches.Spaces,
    straight: Array,
    paper: Array,
    camera: Viewpoint,
    in_photo: Callable[[Array], Array],
) -> Steps[tuple[Array, Array]]:
    """Return for each space the chance of each pair of owners, and that it cannot be seen."""
    double = spaces.facts[:, len(patches.PRINTED) : patches.TUNNEL].sum(axis=1) > 0
    tables = np.zeros((len(double), len(OWNERS), len(OWNERS)), np.float32)
    hidden, looks = np.zeros(len(double), np.float32), np.zeros(len(double), np.float32)

    def look(rows: Array, flip: int = 1, shift: complex = 0) -> Steps[None]:
        for start in range(0, len(rows), _BATCH):
            yield
            some = rows[start : start + _BATCH]
            along, across = spaces.along[some] * flip, spaces.across[some]
            at = spaces.middles[some] + spaces.along[some] * shift
            facts = patches.with_lean(spaces.facts[some], camera.lean(at), along, across)
            scores = network.trains(weights, patches.cut(straight, paper, at, along, across), facts)
            tables[some] += _pairs(scores, double[some])
            hidden[some] += 0.5 + 0.5 * np.tanh(scores[:, 0] / 2)
            looks[some] += 1

    yield from look(np.flatnonzero(in_photo(spaces.middles)))
    either_way = _unordered(tables).max(axis=(1, 2))
    unclear = np.flatnonzero((looks > 0) & (either_way < _CLEAR) & (hidden < _CLEAR))
    for flip, shift in _SECOND_LOOKS:
        yield from look(unclear, flip, shift)
    hidden[looks == 0], looks = 1, np.maximum(looks, 1)
    return tables / looks[:, None, None], hidden / looks


def _pairs(scores: Array, double: Array) -> Array:
    """Return the chances of the first track's owner, by row, and the second's, by column."""
    there, side = (np.pad(part, ((0, 0), (1, 0))) for part in np.split(scores[:, 2:], 2, axis=1))
    side *= double[:, None]
    pairs = (there + side)[:, :, None] + (there - side)[:, None]
    colors = np.arange(1, len(OWNERS))
    pairs[:, colors, colors] = there[:, 1:] + scores[:, 1:2]
    pairs[~double, :, 1:] = -np.inf
    return _softmax(pairs.reshape(len(pairs), -1)).reshape(pairs.shape)


def _unordered(tables: Array) -> Array:
    """Which of two equal tracks is whose changes no score, so both ways count together."""
    both: Array = tables + tables.swapaxes(1, 2) * (1 - np.eye(len(OWNERS)))
    return both


def _lane(tracks: tuple[Track, ...], tables: Array, hidden: Array) -> Lane:
    seen = 1 - hidden[:, None, None]
    chances = seen * _unordered(tables) + (1 - seen) * 0.1 + _LEAST_CHANCE
    scores = np.log(chances).sum(axis=0) / max(seen.sum(), 1) ** _ALIKE
    order = (seen * tables).sum(axis=0)
    pairs = [
        (a, b) if order[a, b] >= order[b, a] or len(tracks) == 1 else (b, a)
        for a in range(len(OWNERS))
        for b in (range(a + 1) if len(tracks) == 2 else [0])
    ]
    odds = {tuple(OWNERS[n] for n in pair[: len(tracks)]): float(scores[pair]) for pair in pairs}
    return Lane(tracks, odds, float(seen.sum()))


def _peaks(odds: Array, cells: Array) -> list[tuple[complex, Array]]:
    """Return the place of each thing that may be a station, and each colour's odds there."""
    strength = odds.max(axis=-1)
    found: list[tuple[complex, Array]] = []
    while strength.max() > _FAINT and len(found) < _MOST_SIGHTINGS:
        peak = np.unravel_index(strength.argmax(), strength.shape)
        distance = np.abs(cells - cells[peak])
        near = distance < 25
        weights = np.exp((strength[near] - strength[peak]) / 3)
        found.append((complex(np.average(cells[near], weights=weights)), odds[peak]))
        strength[distance < 34] = -np.inf
    return found


def _looked_at_again(weights: Weights, whole: Array, at: complex, first: Array) -> Array:
    """Return the mean odds of the first look, and of four more from other sides."""
    corner = np.array([at.imag, at.real]) / patches.SCALE + _MARGIN - REACH / 2
    y, x = np.clip(corner.round().astype(int), 0, np.subtract(whole.shape[:2], REACH))
    patch = whole[y : y + REACH, x : x + REACH]
    turned = [np.rot90(patch), np.rot90(patch, 2), patch[::-1], patch.swapaxes(0, 1)]
    scores = finish(network.stations(weights, np.stack(turned)))[:, 0, 0]
    odds = scores[:, 1:HIDDEN] - np.logaddexp(scores[:, :1], scores[:, HIDDEN:])
    mean: Array = (odds.sum(axis=0) + first) / (len(odds) + 1)
    return mean
