"""What is wrong with a photo: enough to refuse it, or to say why it leaves so much in doubt."""

import numpy as np

from companion.photo.deciding import Evidence
from companion.photo.findings import Flaw, Unreadable
from companion.photo.fitting import Fit, car_vectors
from companion.photo.pixels import Array, grid, inside, project, shrink, warp
from companion.photo.viewpoint import Viewpoint

_SMALLEST = 200  # pixels on a photo's shorter side
# Each pair is the least that can be read, and the least that reads well.
_PIXELS_PER_UNIT = 0.3, 0.45
_SHARPNESS = 0.075, 0.11
_LEAST_HUE = 0.12  # the spread of red against blue along the tracks
_STEEPEST_LEAN = 1.1  # from about 42 degrees above the table


def check_picture(picture: Array) -> None:
    if min(picture.shape[:2]) < _SMALLEST:
        raise Unreadable(Flaw.TOO_SMALL)
    some = picture[::16, ::16]
    if np.ptp(some, axis=2).max() < 4 and some.std() > 10:
        raise Unreadable(Flaw.NO_COLOR)


def check_fit(picture: Array, fit: Fit) -> None:
    middles = car_vectors(fit.board)[0]
    colors = warp(picture, fit.homography, middles[inside(picture, fit.homography, middles)]) + 20.0
    if np.log(colors[:, 0] / colors[:, 2]).std() < _LEAST_HUE:  # also sepia
        raise Unreadable(Flaw.NO_COLOR)
    if pixels_per_unit(fit) < _PIXELS_PER_UNIT[0]:
        raise Unreadable(Flaw.TOO_SMALL)
    if sharpness(picture, fit) < _SHARPNESS[0]:
        raise Unreadable(Flaw.BLURRED)


def main_flaw(picture: Array, fit: Fit, camera: Viewpoint, evidence: Evidence) -> Flaw:
    hidden = [lane.tracks[0] for lane in evidence.lanes if lane.is_unseen]
    of_hidden = [
        track in hidden for track in fit.board.tracks.values() for _ in range(track.length)
    ]
    places, soft = car_vectors(fit.board)[0][of_hidden], sharpness(picture, fit) < _SHARPNESS[1]
    if hidden:
        if inside(picture, fit.homography, places).mean() < 0.6:
            return Flaw.CUT_OFF
        pale = np.sort(warp(picture, fit.homography, grid(*fit.board.size, 20)).min(-1), axis=None)
        paper = float(pale[len(pale) * 7 // 10])
        white = warp(picture, fit.homography, places).min(axis=1) > min(1.2 * paper, 235)
        if white.mean() > 0.5:
            return Flaw.GLARE
        if not soft:
            return Flaw.COVERED
    if abs(camera.lean(np.array(complex(*fit.board.size) / 2))) > _STEEPEST_LEAN:
        return Flaw.SLANTED
    if pixels_per_unit(fit) < _PIXELS_PER_UNIT[1]:
        return Flaw.TOO_SMALL
    return Flaw.BLURRED if soft else Flaw.UNCLEAR


def pixels_per_unit(fit: Fit) -> float:
    middles = car_vectors(fit.board)[0]
    at, right, below = (project(fit.homography, middles + step) for step in (0, 1, 1j))
    return float(np.mean(np.sqrt(np.abs((np.conj(right - at) * (below - at)).imag))))


def sharpness(picture: Array, fit: Fit) -> float:
    """Compare fine detail with coarse, in the direction that has least: a shake blurs only one."""
    middles = car_vectors(fit.board)[0]
    middle = middles[inside(picture, fit.homography, middles)].mean()
    points = grid(660, 480, 1.5) + np.complex64(middle - (330 + 240j))
    gray = shrink(warp(picture[..., 1], fit.homography, points), 2)
    shown = inside(picture, fit.homography, points[::2, ::2])

    def change(x: int, y: int) -> float:
        both = shown & np.roll(shown, (y, x), (0, 1))
        return float(np.mean(((gray - np.roll(gray, (y, x), (0, 1))) * both)[8:-8, 8:-8] ** 2))

    directions = ((1, 0), (0, 1), (1, 1), (1, -1))
    return min(change(x, y) / (change(5 * x, 5 * y) + 1e-6) for x, y in directions)
