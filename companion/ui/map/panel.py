"""The map on a screen, and pointing it somewhere from a tap."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from companion.board import Board, City, Point, Track
from companion.board.geometry import extent
from companion.ui.map.camera import MapArea
from companion.ui.map.scene import Scene
from companion.ui.map.view import MapView, OnPoint
from companion.ui.shell.bookmarks import Bookmark
from companion.ui.shell.context import Context, GameContext
from companion.ui.shell.double_taps import MapTap

QUARTER_TURNS = Bookmark("map-turns", int, 0)  # clockwise


@dataclass
class _Aim:
    area: MapArea | None = None
    ends: tuple[Point, ...] = ()  # of the route just marked
    described: str = ""


def look_at(ui: Context, area: MapArea, described: str = "") -> None:
    """The map stays where a finger has left it, if it is `described` as it was before."""
    aim = ui.state(_Aim)
    if described and described == aim.described:
        return
    aim.described = described
    aim.area = replace(area, serial=aim.area.serial + 1 if aim.area else 1)


def follow(ui: Context, track: Track) -> None:
    """Slide the map, if need be, to show where a line can go on from this track."""
    ui.state(_Aim).ends = extent(cities=(track.a, track.b))


def map_panel(
    ui: Context,
    board: Board,
    scene: Scene,
    opening: MapArea,
    on_tap: Callable[[Point], object] | None = None,
    on_hold: Callable[[Point], object] | None = None,
    *,
    area: MapArea | None = None,
    described: str = "",
    on_leg: Callable[[City, City], object] | None = None,
    with_buttons: bool = True,
    turns: int | None = None,
) -> ft.Control:
    """Show the map as in `opening`, until `area`, `look_at`, `follow` or a finger moves it."""

    def queued(work: Callable[[Point], object] | None) -> OnPoint | None:
        return (lambda point: ui.run(partial(work, point), MapTap(point))) if work else None

    async def turn(turns: int) -> None:
        if isinstance(ui, GameContext):
            await ui.run(partial(QUARTER_TURNS.save, ui.client, turns))

    aim, in_game = ui.state(_Aim), isinstance(ui, GameContext)
    seat = QUARTER_TURNS.of(ui.client) if isinstance(ui, GameContext) else 0
    return MapView(  # type: ignore[call-arg]  # every component takes a key
        board,
        ui.viewport.palette,
        ui.taps.language,
        scene,
        opening,
        area or aim.area,
        queued(on_tap),
        queued(on_hold),
        described or aim.described,
        aim.ends,
        seat if turns is None else turns,
        turn if in_game else None,
        (lambda a, b: ui.run(partial(on_leg, a, b))) if on_leg else None,
        ui.viewport.is_low,
        with_buttons,
        # Flutter drops the camera when the frame around it changes, so the map starts afresh.
        key=f"map-{with_buttons}-{ui.viewport.is_low}",
    )
