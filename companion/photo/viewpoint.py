"""Where the camera was. Pieces have height, so in a straightened photo they lean away from it."""

from typing import NamedTuple

import numpy as np

from companion.photo.pixels import Array

_USUAL_LENS = 0.75  # a phone's focal length, in lengths of its picture
_LENSES = np.geomspace(0.45, 2.5, 40)


class Viewpoint(NamedTuple):
    foot: complex  # the point of the table under the camera, in map units
    height: float

    def lean(self, points: Array) -> Array:
        """Return how far a thing at each point seems to move for each unit of its height."""
        lean: Array = (points - np.complex64(self.foot)) / np.float32(self.height)
        return lean


def viewpoint(picture: Array, homography: Array) -> Viewpoint:
    """Take the lens through which the board is most nearly a rectangle of its own shape."""
    height, width = picture.shape[:2]
    centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]]) @ homography

    def rays(lens: float) -> Array:
        scaled: Array = centred * np.array([[1], [1], [lens * max(height, width)]])
        return scaled.T

    def oddness(lens: float) -> float:
        x, y, _ = rays(lens)
        skew, stretch = (x @ y) ** 2 / (x @ x) / (y @ y), np.log((x @ x) / (y @ y)) ** 2 / 4
        return float(skew + stretch + 0.002 * np.log(lens / _USUAL_LENS) ** 2)

    x, y, origin = rays(min(_LENSES, key=oddness))
    up = np.cross(x, y) / ((x @ x) * (y @ y)) ** 0.25
    camera = np.linalg.solve(np.stack([x, y, up], axis=1), -origin)
    return Viewpoint(complex(camera[0], camera[1]), abs(float(camera[2])))
