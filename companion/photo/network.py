"""Two small convolutional networks: one reads a space's trains, the other finds stations.

`tools/reader/networks.py` has the same two in PyTorch. The model card is beside the weights.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from companion.board import Color
from companion.photo.pixels import Array
from companion.resources import DATA
from companion.steps import Steps, finish

OWNERS = (None, *Color)
HIDDEN = len(OWNERS)
"""The station network's last class: neither board nor piece can be seen there."""

TRAIN_STRIDES, STATION_STRIDES = (2, 2, 1, 1), (2, 2, 1, 2, 1, 1)
CELL, REACH = 8, 56  # pixels between the station network's answers, and across what each sees
BRIGHTEST = 1.6  # times the paper's colour
FACT_GAIN = 2  # or a few facts would be lost among the picture's many features
WEIGHTS = DATA / "photo" / "weights.npz"

_AT_ONCE = 60_000_000  # multiplications between two yields

Weights = Mapping[str, Array]


@cache
def trained_weights(path: Path = WEIGHTS) -> Weights:
    """A layer is stored as small whole numbers, with the step of each of its outputs."""
    with np.load(path) as file:
        return {
            name: file[name] * file.get(f"{name}.step", np.float32(1))
            for name in file
            if not name.endswith(".step")
        }


def trains(weights: Weights, patches: Array, facts: Array) -> Array:
    """Return logs of odds for each patch.

    They are: that it is hidden; that one colour has both tracks; for each colour, that it is there;
    and for each colour, that it is on the lane's first track.
    """
    values = finish(_convolved(weights, "trains", TRAIN_STRIDES, patches))
    values = np.concatenate([values.reshape(len(values), -1), FACT_GAIN * facts], axis=1)
    for layer in ("first", "second"):
        values = np.maximum(_dense(weights, f"trains.{layer}", values), 0)
    return _dense(weights, "trains.out", values)


def stations(weights: Weights, pictures: Array) -> Steps[Array]:
    """Return for each cell of each picture a score for every one of `OWNERS`, and for `HIDDEN`."""
    values = yield from _convolved(weights, "stations", STATION_STRIDES, pictures)
    return _dense(weights, "stations.out", values)


def _convolved(weights: Weights, name: str, strides: Sequence[int], values: Array) -> Steps[Array]:
    values = np.minimum(values, np.float32(BRIGHTEST)) * 2 - np.float32(1.3)
    for number, stride in enumerate(strides):
        layer = f"{name}.{number}"
        kernel = weights[layer]  # out, height, width, in
        windows = sliding_window_view(values, kernel.shape[1:], axis=(1, 2, 3))
        windows = windows[:, ::stride, ::stride, 0]
        rows = max(_AT_ONCE // (kernel.size * len(windows) * windows.shape[2]), 1)
        values = np.empty((*windows.shape[:3], len(kernel)), np.float32)
        for top in range(0, windows.shape[1], rows):
            if top:
                yield
            some = windows[:, top : top + rows]
            flat = some.reshape(*some.shape[:3], -1)
            np.maximum(_dense(weights, layer, flat), 0, out=values[:, top : top + rows])
    return values


def _dense(weights: Weights, layer: str, inputs: Array) -> Array:
    # In a browser numpy has no BLAS, and einsum is quicker there than matmul.
    matrix, rows = weights[layer], inputs.reshape(-1, inputs.shape[-1])
    outputs: Array = np.einsum("ni,oi->no", rows, matrix.reshape(len(matrix), -1))
    outputs += weights[f"{layer}.bias"]
    return outputs.reshape(*inputs.shape[:-1], -1)
