"""The parts of a hand's photo that the players are shown."""

from collections.abc import Sequence

import numpy as np

from companion.photo.pixels import Array, grid, nearest
from companion.photo.tickets.finding import Mark
from companion.photo.tickets.reading import Card

_CLOSE_UP = 480, 300
_SIDE = 1000


def close_up(picture: Array, names: Mark) -> Array:
    """Return the part of the photo around a card's names, the right way up."""
    width, height = _CLOSE_UP
    scale = max(1.6 * names.length, 9 * names.height) / width * names.way / names.length
    points = grid(width, height, 1) - complex(width, height) / 2
    return nearest(picture, names.middle + points * scale)


def with_marks(picture: Array, cards: Sequence[Card]) -> Array:
    """Return a small copy with the names underlined, so that a missed card stands out."""
    factor = -(-max(picture.shape[:2]) // _SIDE)
    small = picture[::factor, ::factor].copy()
    for card in cards:
        names = card.names.scaled(1 / factor)
        flat = grid(names.length, max(0.3 * names.height, 4), 0.6) - names.length / 2
        points = names.middle + (flat + 0.45j * names.height) * names.way / names.length
        down = points.imag.clip(0, small.shape[0] - 1).astype(np.intp)
        across = points.real.clip(0, small.shape[1] - 1).astype(np.intp)
        small[down, across] = (0, 150, 70) if card.seen.sure else (240, 130, 0)
    return small
