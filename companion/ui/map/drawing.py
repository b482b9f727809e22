"""A scene as Flet's images and canvases, each kept until what it shows changes."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import groupby

import flet as ft
import flet.canvas as cv

from companion.board import Board
from companion.ui.art.canvas import canvas_shape
from companion.ui.map import layers
from companion.ui.map.pieces import draw
from companion.ui.map.scene import Piece, Scene, Trains
from companion.ui.shell.memo import Memo
from companion.ui.theme import Palette


def drawing(
    board: Board, palette: Palette, scene: Scene, turns: int, memo: Memo
) -> list[ft.Control]:
    """Return the layers, from the bottom up. Names are upright after `turns` quarter turns."""
    width, height = board.size

    def still(name: str, build: Callable[[], ft.Control], *inputs: Hashable) -> ft.Control:
        return memo((name, palette, *inputs), lambda _key: build())

    def image(source: bytes) -> ft.Control:
        return ft.Image(source, width=width, height=height, exclude_from_semantics=True)

    def layer(svg: str) -> ft.Control:
        return still(svg, lambda: image(layers.picture(board, svg)))

    def canvases(pieces: tuple[Piece, ...]) -> list[ft.Control]:
        """One for each run of like pieces, so that a claim redraws one player's trains alone."""
        return [canvas(name, tuple(run)) for name, run in groupby(pieces, _group_of)]

    def canvas(name: str, pieces: tuple[Piece, ...]) -> ft.Control:
        drawn = [shape for piece in pieces for shape in shapes(piece)]
        return still(name, partial(cv.Canvas, drawn, width=width, height=height, key=name), pieces)

    def shapes(piece: Piece) -> list[cv.Shape]:
        return memo(
            (piece, palette),
            lambda key: [canvas_shape(s, f"{key}.{n}") for n, s in enumerate(draw(piece, palette))],
        )

    below, above = canvases(scene.below_cities), canvases(scene.above_cities)
    if scene.photo:
        return [still("photo", partial(image, scene.photo), scene.photo), *below, *above]
    ground = [layer(layers.ground(board, palette)), layer(layers.tracks(board, palette))]
    return [*ground, *below, layer(layers.cities(board, palette, turns)), *above]


def _group_of(piece: Piece) -> str:
    dimmed = isinstance(piece, Trains) and piece.dimmed
    return f"{type(piece).__name__} {getattr(piece, 'color', '')} {dimmed}"
