"""How well each of a closed list of texts fits what the speller saw."""

from collections.abc import Sequence

import numpy as np

from companion.photo.pixels import Array
from companion.photo.tickets.lines import ALPHABET

_ALIKE, _ALIKE_COSTS = ("gc", "o0", "i1", "il", "s5", "z7", "ze"), 2  # as they are printed
_NEVER = -1e4
_WORST = -9.0  # for one step, so that a smudged letter does not rule its name out


def chances(spelled: Array, texts: Sequence[str]) -> Array:
    """Return, after each step and for each text, the log of the chance of its best alignment.

    It is the usual CTC recursion, measured against the best that any letters could do.
    """
    steps = np.maximum(spelled - spelled.max(1, keepdims=True), _WORST)
    for pair in _ALIKE:
        own, other = map(ALPHABET.index, pair)
        steps[:, own] = np.maximum(steps[:, own], steps[:, other] - _ALIKE_COSTS)
    ends = np.array([2 * len(text) for text in texts])
    states = np.zeros((len(texts), ends.max() + 1), np.intp)  # letters, with a gap around each
    for row, text in zip(states, texts, strict=True):
        row[1 : 2 * len(text) : 2] = [ALPHABET.index(letter) for letter in text]
    skip = np.where((states > 0) & (states != np.roll(states, 2, 1)), 0, _NEVER).astype(np.float32)
    best = np.full((len(texts), states.shape[1] + 2), _NEVER, np.float32)
    best[:, 2] = 0
    rows, found = np.arange(len(texts)), np.empty((len(steps), len(texts)), np.float32)
    for number, step in enumerate(steps):
        before = np.maximum(np.maximum(best[:, 2:], best[:, 1:-1]), best[:, :-2] + skip)
        best[:, 2:] = before + step[states]
        found[number] = np.maximum(best[rows, ends + 2], best[rows, ends + 1])
    return found


def pair_chances(spelled: Array, names: Sequence[str]) -> tuple[Array, Array]:
    """Return the chances of every name followed by every other, and of each name alone."""
    first = chances(spelled, names)
    second = chances(spelled[::-1], [name[::-1] for name in names])[::-1]
    pairs = np.full((len(names), len(names)), _NEVER, np.float32)
    for before, after in zip(first, second[1:], strict=False):
        np.maximum(pairs, before[:, None] + after, out=pairs)
    return pairs, first[-1]
