"""The map as a control, with pinch and pan."""

from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from itertools import groupby

import flet as ft
import flet.canvas as cv

from companion.board import Board
from companion.ui.art.canvas import canvas_shape
from companion.ui.art.shapes import XY, Outline
from companion.ui.map import layers
from companion.ui.map.camera import Camera, Shot, aim, closer, following, whole_scale
from companion.ui.map.geometry import HEIGHT, WIDTH
from companion.ui.map.pieces import draw
from companion.ui.map.scene import Piece, Scene, Trains
from companion.ui.map.steering import Steering
from companion.ui.memo import Memo
from companion.ui.theme import GAP, Palette
from companion.ui.widgets.buttons import icon_button

OnPoint = Callable[[XY], Awaitable[None]]

_MAX_ZOOM = 2.5
_OVERSCROLL = 90  # lets the corners be dragged out from under the buttons that float there


@ft.component
def MapView(
    board: Board,
    palette: Palette,
    scene: Scene,
    shot: Shot,
    on_tap: OnPoint | None = None,
    on_hold: OnPoint | None = None,
    described: str = "",
    ends: Outline = (),
) -> ft.Control:
    """Show `shot` whenever it changes, and slide to keep new `ends` of a line in view."""
    viewport, set_viewport = ft.use_state((0.0, 0.0))
    aimed, set_aimed = ft.use_state(False)
    whole, set_whole = ft.use_state(False)
    steering = ft.use_memo(Steering, [])
    memo = ft.use_memo(Memo, [])
    memo.next_frame()

    async def move(camera: Camera) -> None:
        await steering.cut(camera)
        set_aimed(True)
        set_whole(camera.scale == whole_scale(viewport))

    async def follow_shot() -> None:
        if viewport[0]:
            await move(aim(shot, viewport))
            await steering.fit(viewport[0])

    async def zoom() -> None:
        if viewport[0]:
            await move(closer(shot, viewport) if whole else aim(Shot(), viewport))

    # Not on a change of height: a panel that grows must not move the map under a finger.
    ft.use_effect(follow_shot, [shot, viewport[0]])

    def plan() -> Camera | None:
        camera = steering.camera
        target = following(camera, ends, viewport) if camera and ends and aimed else None
        return None if target == camera else target

    async def slide() -> None:
        if target:
            await steering.glide(target)
            set_reached(target)

    target = ft.use_memo(plan, [ends])
    reached, set_reached = ft.use_state(target)
    sliding = target is not None and reached != target
    ft.use_effect(slide, [target])

    def still(name: str, build: Callable[[], ft.Control], *inputs: Hashable) -> ft.Control:
        return memo((name, palette, *inputs), lambda _: build())

    def tracks() -> ft.Control:
        # The faded tracks are sent ahead, or the first claim would wait for them on every phone.
        faded = _picture(layers.tracks(board, palette, faded=True), visible=scene.faded)
        vivid = [] if scene.faded else [_picture(layers.tracks(board, palette, faded=False))]
        return ft.Stack([faded, *vivid])

    def canvases(pieces: tuple[Piece, ...]) -> list[ft.Control]:
        """One for each run of like pieces, so that a claim redraws one player's trains alone."""
        return [canvas(name, tuple(run)) for name, run in groupby(pieces, _likeness)]

    def canvas(name: str, pieces: tuple[Piece, ...]) -> ft.Control:
        drawn = [shape for piece in pieces for shape in shapes(piece)]
        return still(name, partial(cv.Canvas, drawn, width=WIDTH, height=HEIGHT, key=name), pieces)

    def shapes(piece: Piece) -> list[cv.Shape]:
        return memo(
            (piece, palette),
            lambda key: [canvas_shape(s, f"{key}.{n}") for n, s in enumerate(draw(piece, palette))],
        )

    async def tapped(event: ft.TapEvent[ft.GestureDetector]) -> None:
        # A tap on a sliding map was aimed at something that is no longer there.
        if on_tap and event.local_position and event.global_position and not sliding:
            steering.tap(_xy(event.local_position), _xy(event.global_position))
            await on_tap(_xy(event.local_position))

    def gripped(event: ft.ScaleStartEvent[ft.InteractiveViewer]) -> None:
        steering.gesture(
            event.pointer_count, _xy(event.local_focal_point), _xy(event.global_focal_point)
        )

    async def held(event: ft.LongPressStartEvent[ft.GestureDetector]) -> None:
        if on_hold and event.local_position:
            await on_hold(_xy(event.local_position))

    def resized(event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        if event.width and event.height:
            set_viewport((event.width, event.height))

    drawing = [
        still("ground", lambda: _picture(layers.ground(board, palette))),
        still("tracks", tracks, scene.faded),
        *canvases(scene.below_cities),
        still("cities", lambda: _picture(layers.cities(board, palette))),
        *canvases(scene.above_cities),
    ]
    least = whole_scale(viewport) or 0.1
    surface = ft.InteractiveViewer(
        ft.GestureDetector(
            ft.Stack(drawing, width=WIDTH, height=HEIGHT),
            on_tap_up=tapped,
            on_long_press_start=held,
            exclude_from_semantics=True,  # or every tap reports the middle of the map
        ),
        constrained=False,
        min_scale=min(least, _MAX_ZOOM),
        max_scale=_MAX_ZOOM,
        # Flutter zooms out only until the board and this margin fill the viewport.
        boundary_margin=ft.Margin.symmetric(
            horizontal=max(viewport[0] / least - WIDTH, 0) / 2 + _OVERSCROLL,
            vertical=max(viewport[1] / least - HEIGHT, 0) / 2 + _OVERSCROLL,
        ),
        on_interaction_start=gripped,
        on_interaction_end=lambda: set_whole(False),
        ref=steering.viewer,
    )
    # The cover hides the corner of the board that shows until the camera has moved.
    cover = [] if aimed else [ft.Container(bgcolor=palette.sea)]
    named = ft.Semantics(
        content=ft.Stack([surface, *cover], fit=ft.StackFit.EXPAND),
        label=f"Map of the board. {described}" if aimed and not sliding else "Moving the map",
        container=True,
        image=True,
        exclude_semantics=True,
    )
    icon, label = (ft.Icons.ZOOM_IN, "Zoom in") if whole else (ft.Icons.ZOOM_OUT_MAP, "Whole board")
    corner = memo(
        (whole, shot, viewport),
        lambda _: ft.Container(icon_button(icon, label, zoom, framed=True), left=GAP, top=GAP),
    )
    return ft.Container(
        ft.Stack([named, corner], fit=ft.StackFit.EXPAND),
        bgcolor=palette.sea,
        on_size_change=resized,
    )


def _xy(offset: ft.Offset) -> XY:
    return offset.x, offset.y


def _likeness(piece: Piece) -> str:
    dimmed = isinstance(piece, Trains) and piece.dimmed
    return f"{type(piece).__name__} {getattr(piece, 'color', '')} {dimmed}"


def _picture(layer: str, visible: bool = True) -> ft.Control:
    source = layers.picture(layer)
    return ft.Image(
        source, width=WIDTH, height=HEIGHT, visible=visible, exclude_from_semantics=True
    )
