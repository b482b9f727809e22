"""The map as one picture that does not move."""

from collections.abc import Iterable

import flet as ft

from companion.board import Board
from companion.ui import theme
from companion.ui.art.shapes import XY, Fill, box
from companion.ui.art.svg import elements, framed
from companion.ui.map import layers
from companion.ui.map.camera import MapArea, aim
from companion.ui.map.pieces import draw
from companion.ui.map.scene import Piece, Scene
from companion.ui.theme import Palette
from companion.wording.language import _


def still_map(
    board: Board, palette: Palette, scene: Scene, width: float, tracks: bool = True
) -> ft.Control:
    def drawn(pieces: Iterable[Piece]) -> str:
        return elements(shape for piece in pieces for shape in draw(piece, palette))

    parts = [
        elements([Fill((box(0, 0, *board.size),), palette.sea)]),
        layers.ground(board, palette),
        layers.tracks(board, palette) if tracks else "",
        drawn(scene.below_cities),
        layers.cities(board, palette),
        drawn(scene.above_cities),
    ]
    picture = framed("".join(parts), *board.size)
    return ft.Image(
        picture,
        width=width,
        height=width * board.size[1] / board.size[0],
        semantics_label=_("Map of the board"),
    )


def still_detail(
    board: Board, palette: Palette, scene: Scene, area: MapArea, size: XY
) -> ft.Control:
    """The part of the map that an area shows."""
    camera = aim(board, area, size)
    whole = still_map(board, palette, scene, board.size[0] * camera.scale)
    left, top = (-at * camera.scale for at in camera.corner)
    return ft.Container(
        ft.Stack([ft.Container(whole, left=left, top=top)]),
        height=size[1],
        bgcolor=palette.sea,
        border_radius=theme.GAP,
        clip_behavior=ft.ClipBehavior.HARD_EDGE,
    )
