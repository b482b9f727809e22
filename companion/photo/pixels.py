"""Shrinking, blurring and sampling pictures. A picture is an array of rows of RGB bytes."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def shrink(picture: Array, factor: int) -> Array:
    """Average squares of pixels. The result is float32, and leftover rows and columns are cut."""
    height, width = (side // factor * factor for side in picture.shape[:2])
    rows = reduce(
        np.add, (picture[n:height:factor, :width].astype(np.float32) for n in range(factor))
    )
    total: Array = reduce(np.add, (rows[:, n::factor] for n in range(factor)))
    return total / np.float32(factor**2)


def blur(picture: Array, radius: int, passes: int = 2) -> Array:
    """Average over boxes of this radius. Two passes are near enough to a Gaussian."""
    for axis in (0, 1) * passes:
        lines = np.moveaxis(picture, axis, 0)
        padded = np.concatenate([lines[radius::-1], lines, lines[: -radius - 1 : -1]])
        if radius <= 2:
            total = reduce(np.add, (padded[n + 1 :][: len(lines)] for n in range(2 * radius + 1)))
        else:
            sums = np.cumsum(padded, axis=0)
            total = sums[2 * radius + 1 :] - sums[: len(lines)]
        picture = np.moveaxis(total * np.float32(1 / (2 * radius + 1)), 0, axis)
    return picture


def nearest(picture: Array, points: Array) -> Array:
    """Return the pixels under points, which are complex: x + iy. Those outside get the edge's."""
    height, width = picture.shape[:2]
    x = np.clip(points.real, 0, width - 1).astype(np.intp)
    y = np.clip(points.imag, 0, height - 1).astype(np.intp)
    pixels: Array = picture.reshape(height * width, *picture.shape[2:]).take(y * width + x, axis=0)
    return pixels


def project(homography: Array, points: Array) -> Array:
    """Map complex points by a 3x3 homography. A stack of them gives a row of points for each."""
    h = homography.astype(np.float32)[..., None]
    x, y = points.real, points.imag
    depth = h[..., 2, 0, :] * x + h[..., 2, 1, :] * y + h[..., 2, 2, :]
    result = np.empty(depth.shape, np.complex64)
    result.real = (h[..., 0, 0, :] * x + h[..., 0, 1, :] * y + h[..., 0, 2, :]) / depth
    result.imag = (h[..., 1, 0, :] * x + h[..., 1, 1, :] * y + h[..., 1, 2, :]) / depth
    return result


def grid(width: float, height: float, step: float) -> Array:
    """Return the middles of the cells of a grid from the origin, as rows of complex points."""
    x, y = (np.arange(step / 2, side, step, dtype=np.float32) for side in (width, height))
    points: Array = (x + 1j * y[:, None]).astype(np.complex64)
    return points


def warp(picture: Array, homography: Array, points: Array) -> Array:
    """Return the pixels under an array of the board's points."""
    return nearest(picture, project(homography, points.ravel()).reshape(points.shape))


def homography_between(source: Array, target: Array) -> Array:
    """Return the homography that takes four complex points to four others."""
    rows, values = [], []
    for a, b in zip(source, target, strict=True):
        x, y = a.real, a.imag
        rows += [[x, y, 1, 0, 0, 0, -b.real * x, -b.real * y]]
        rows += [[0, 0, 0, x, y, 1, -b.imag * x, -b.imag * y]]
        values += [b.real, b.imag]
    return np.append(np.linalg.solve(np.array(rows, float), values), 1).reshape(3, 3)


def within(picture: Array, points: Array) -> Array:
    """Tell for each point whether it is one of the picture's."""
    height, width = picture.shape[:2]
    shown: Array = (abs(points.real / width - 0.5) < 0.5) & (abs(points.imag / height - 0.5) < 0.5)
    return shown


def inside(picture: Array, homography: Array, points: Array) -> Array:
    """Tell for each of the board's points whether the picture shows it."""
    return within(picture, project(homography, points.ravel()).reshape(points.shape))
