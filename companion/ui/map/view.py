"""The map as a control, with pinch and pan."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import flet as ft

from companion.board import Board
from companion.ui.art.shapes import XY, Outline
from companion.ui.map.camera import Camera, MapArea, aim, closer, following, turned, whole_scale
from companion.ui.map.drawing import drawing
from companion.ui.map.scene import Scene
from companion.ui.map.steering import Steering
from companion.ui.map.tracing import OnLeg, handles
from companion.ui.shell.handlers import Handler
from companion.ui.shell.memo import Memo
from companion.ui.theme import PAPER, Palette
from companion.ui.widgets.buttons import icon_button, quiet_button
from companion.wording.language import _, speaking
from companion.wording.phrases import sentences

OnPoint = Callable[[XY], Awaitable[None]]

_MAX_ZOOM = 2.5
_OVERSCROLL = 40
_WORTH_TURNING = 1.2  # how much larger the whole board must be on its side
_HANDLES_AFTER = 0.6  # seconds; the first frame does not wait for them


@dataclass(frozen=True, eq=False)
class _Zoom:
    """What a button last asked for. It holds until the area or the width changes."""

    during: tuple[MapArea, float]
    whole: bool
    sideways: bool = False


@ft.component
def MapView(
    board: Board,
    palette: Palette,
    language: str,
    scene: Scene,
    opening: MapArea,
    area: MapArea | None = None,
    on_tap: OnPoint | None = None,
    on_hold: OnPoint | None = None,
    described: str = "",
    ends: Outline = (),
    seat: int = 0,
    on_turn: Callable[[int], Awaitable[None]] | None = None,
    on_leg: OnLeg | None = None,
    low: bool = False,
    with_buttons: bool = True,
) -> ft.Control:
    """Open on `opening`, move to each new `area`, and slide to keep a line's new `ends` in view.

    `seat` is in quarter turns, clockwise. On a `low` screen the buttons are beside the map.
    """
    first = ft.use_memo(lambda: opening, [])
    wanted = area or first
    width, height = board.size
    frame, set_frame = ft.use_state((0.0, 0.0))
    aimed, set_aimed = ft.use_state(False)
    settled, set_settled = ft.use_state(False)
    whole, set_whole = ft.use_state(False)
    last_zoom, set_zoom = ft.use_state(_Zoom((wanted, -1), False))
    zoom = last_zoom if last_zoom.during == (wanted, frame[0]) else None
    turns = (seat + bool(zoom and zoom.sideways)) % 4
    turned_to, set_turned_to = ft.use_state(turns)
    # The viewer is turned as a whole, so cameras know nothing of turning but this.
    viewport = (frame[1], frame[0]) if turns % 2 else frame
    steering = ft.use_memo(Steering, [])
    memo = ft.use_memo(Memo, [])
    memo.next_frame()

    async def move() -> None:
        if not frame[0]:
            return
        camera = aim(board, MapArea() if zoom else wanted, viewport)
        if zoom and not zoom.whole:
            camera = closer(board, wanted, viewport)
        await steering.cut(camera)
        set_aimed(True)
        set_whole(camera.scale == whole_scale(board, viewport))
        await steering.fit(viewport[0])
        set_turned_to(turns)

    async def settle() -> None:
        if aimed and on_leg:
            await asyncio.sleep(_HANDLES_AFTER)
            set_settled(True)

    # Not on a change of height: a panel that grows must not move the map under a finger.
    ft.use_effect(move, [wanted, frame[0], turns, zoom])
    ft.use_effect(settle, [aimed, bool(on_leg)])

    async def flip_zoom() -> None:
        upright = (frame[1], frame[0]) if seat % 2 else frame
        gain = whole_scale(board, (upright[1], upright[0])) / (whole_scale(board, upright) or 1)
        set_zoom(_Zoom((wanted, frame[0]), not whole, not whole and gain > _WORTH_TURNING))

    async def turn() -> None:
        if on_turn:
            await on_turn((turns + 1) % 4)
            set_zoom(_Zoom((wanted, frame[0]), whole))

    def plan() -> Camera | None:
        camera = steering.camera
        target = following(board, camera, ends, viewport) if camera and ends and aimed else None
        return None if target == camera else target

    async def slide() -> None:
        if target:
            await steering.glide(target)
            set_reached(target)

    target = ft.use_memo(plan, [ends])
    reached, set_reached = ft.use_state(target)
    sliding = target is not None and reached != target
    ft.use_effect(slide, [target])

    async def tapped(event: ft.TapEvent[ft.GestureDetector]) -> None:
        # A tap on a sliding map was aimed at something that is no longer there.
        if on_tap and event.local_position and event.global_position and not sliding:
            steering.tap(_xy(event.local_position), turned(_xy(event.global_position), -turns))
            await on_tap(_xy(event.local_position))

    def gesture_began(event: ft.ScaleStartEvent[ft.InteractiveViewer]) -> None:
        on_screen = turned(_xy(event.global_focal_point), -turns)
        steering.gesture(event.pointer_count, _xy(event.local_focal_point), on_screen)

    async def held(event: ft.LongPressStartEvent[ft.GestureDetector]) -> None:
        if on_hold and event.local_position:
            await on_hold(_xy(event.local_position))

    def resized(event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        if event.width and event.height:
            set_frame((event.width, event.height))

    parts = drawing(board, palette, scene, turns, memo)
    if on_leg and settled:
        parts.append(memo("handles", lambda key: handles(board, on_leg, key)))
    least = whole_scale(board, viewport) or 0.1
    surface = ft.InteractiveViewer(
        ft.GestureDetector(
            ft.Stack(parts, width=width, height=height),
            on_tap_up=tapped,
            on_long_press_start=held,
            exclude_from_semantics=True,  # or every tap reports the middle of the map
        ),
        constrained=False,
        min_scale=min(least, _MAX_ZOOM),
        max_scale=_MAX_ZOOM,
        # Flutter zooms out only until the board and this margin fill the viewport.
        boundary_margin=ft.Margin.symmetric(
            horizontal=max(viewport[0] / least - width, 0) / 2 + _OVERSCROLL,
            vertical=max(viewport[1] / least - height, 0) / 2 + _OVERSCROLL,
        ),
        on_interaction_start=gesture_began,
        on_interaction_end=lambda: set_whole(False),
        ref=steering.viewer,
    )
    # The cover hides the corner of the board that shows until the camera has moved.
    cover = [] if aimed else [ft.Container(bgcolor=palette.sea)]
    with speaking(language):
        angle = _("Turned by {n} degrees.", n=90 * turns) if turns else ""
        name = sentences(_("Map of the board."), angle, described)
        moving = _("Moving the map")
        bar = memo(
            (whole, wanted, frame, seat, turns, low, language),
            lambda _key: _bar(whole, flip_zoom, turn if on_turn else None, low),
        )
    named = ft.Semantics(
        content=ft.Stack(
            [ft.RotatedBox(quarter_turns=turns, content=surface), *cover], fit=ft.StackFit.EXPAND
        ),
        label=name if aimed and turned_to == turns and not sliding else moving,
        container=True,
        image=True,
        exclude_semantics=True,
    )
    sea = ft.Container(
        named, bgcolor=palette.sea, on_size_change=resized, expand=with_buttons or None
    )
    stretch = ft.CrossAxisAlignment.STRETCH
    if not with_buttons:
        return sea
    if low:
        return ft.Row([bar, sea], spacing=0, vertical_alignment=stretch)
    return ft.Column([bar, sea], spacing=0, horizontal_alignment=stretch)


def _bar(
    whole: bool,
    zoom: Callable[[], Awaitable[None]],
    turn: Callable[[], Awaitable[None]] | None,
    low: bool,
) -> ft.Control:
    """The buttons have a strip of their own, since on the map they would cover some name."""
    icon = ft.Icons.ZOOM_IN if whole else ft.Icons.ZOOM_OUT_MAP
    wanted = [(icon, _("Zoom in") if whole else _("Whole board"), zoom)]
    wanted += [(ft.Icons.ROTATE_90_DEGREES_CW_OUTLINED, _("Turn the map"), turn)] if turn else []
    buttons = [
        # They move this map alone, so they need not queue.
        (icon_button if low else quiet_button)(icon, label, Handler(work, _at_once))
        for icon, label, work in wanted
    ]
    spread = ft.MainAxisAlignment.SPACE_BETWEEN
    line = ft.Column(buttons, spacing=0) if low else ft.Row(buttons, alignment=spread, spacing=0)
    return ft.Container(line, bgcolor=PAPER)


async def _at_once(work: Callable[[], object], _button: object) -> None:
    if isinstance(started := work(), Awaitable):
        await started


def _xy(offset: ft.Offset) -> XY:
    return offset.x, offset.y
