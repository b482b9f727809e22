"""The map's still layers as SVG, each drawn once."""

from functools import cache

from companion.board import Board
from companion.ui.art.svg import elements, framed
from companion.ui.map import printed
from companion.ui.theme import Palette


@cache
def ground(board: Board, palette: Palette) -> str:
    return elements(printed.ground(board, palette))


@cache
def tracks(board: Board, palette: Palette) -> str:
    return elements(printed.empty_tracks(board.tracks.values(), palette, faded=True))


@cache
def cities(board: Board, palette: Palette, turns: int = 0) -> str:
    return elements(printed.cities(board, palette, turns))


@cache
def picture(board: Board, layer: str) -> bytes:
    """Return a layer as an image of its own. Every page shares the one copy."""
    return framed(layer, *board.size)
