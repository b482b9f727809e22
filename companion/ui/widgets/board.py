"""The map on a screen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from companion.board import Board, Track
from companion.ui.app import App
from companion.ui.art.shapes import XY, Outline
from companion.ui.map.camera import Shot
from companion.ui.map.geometry import extent
from companion.ui.map.scene import Scene
from companion.ui.map.view import MapView


@dataclass
class Framing:
    shot: Shot | None = None  # None until the screen first asks for one
    ends: Outline = ()  # of the route just marked


def look_at(app: App, shot: Shot) -> None:
    framing = app.state(Framing)
    framing.shot = replace(shot, take=framing.shot.take + 1 if framing.shot else 0)


def follow(app: App, track: Track) -> None:
    app.state(Framing).ends = extent(cities=(track.a, track.b))


def board_panel(
    app: App,
    board: Board,
    scene: Scene,
    opening: Shot,
    on_tap: Callable[[App, XY], object] | None = None,
    on_hold: Callable[[App, XY], object] | None = None,
) -> ft.Control:
    """Show the map as in `opening`; from then on `look_at`, `follow` and fingers move it."""
    framing = app.state(Framing)
    framing.shot = framing.shot or opening
    return MapView(
        board,
        app.palette,
        scene,
        framing.shot,
        app.here(partial(on_tap, app)) if on_tap else None,
        app.here(partial(on_hold, app)) if on_hold else None,
        ends=framing.ends,
    )
