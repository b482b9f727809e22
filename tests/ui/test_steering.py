import pytest

from companion.ui.map.camera import Camera, following
from companion.ui.map.steering import Steering
from tests.games.positions import BOARD

VIEWPORT = (400, 600)


@pytest.mark.anyio
async def test_a_slide_goes_on_when_a_redraw_replaces_the_viewer():
    steering, steps = Steering(), []

    class Viewer:
        async def pan(self, across, _down):
            if self is not steering.viewer.current:
                raise RuntimeError
            steps.append(across)
            viewers.append(Viewer())
            steering.viewer.current = viewers[-1]

    viewers = [Viewer()]
    steering.viewer.current, steering.camera = viewers[0], Camera(1, (300, 0))
    await steering.glide(Camera(1, (100, 0)))
    assert sum(steps) == pytest.approx(200)


def test_the_map_stays_put_unless_a_line_reaches_its_edge():
    camera = Camera(1, (300, 200))
    assert following(BOARD, camera, ((400, 400), (600, 500)), VIEWPORT) == camera
    assert following(BOARD, camera, ((500, 400), (720, 500)), VIEWPORT) == Camera(1, (460, 200))
    assert following(BOARD, camera, ((310, 210), (500, 400)), VIEWPORT) == Camera(1, (170, 70))


def test_following_never_leaves_the_board_or_moves_the_whole_of_it():
    east = following(BOARD, Camera(1, (1050, 200)), ((1490, 400),), VIEWPORT)
    assert east.corner == (BOARD.size[0] - 400, 200)
    whole = Camera(400 / BOARD.size[0], (0, -625))
    assert following(BOARD, whole, ((5, 5), (1495, 995)), VIEWPORT) == whole


def test_taps_find_the_map_again_after_a_pinch_and_a_drag():
    steering = Steering()
    steering.gesture(2, in_viewport=(10, 10), on_screen=(10, 60))
    steering.tap(on_map=(350, 250), on_screen=(100, 150))
    assert steering.camera is None
    steering.tap(on_map=(400, 250), on_screen=(200, 150))
    assert (steering.camera.scale, steering.camera.corner) == (2, pytest.approx((300, 200)))

    steering.gesture(1, in_viewport=(10, 10), on_screen=(10, 60))
    steering.tap(on_map=(900, 500), on_screen=(200, 250))
    assert steering.camera == Camera(2, (800, 400))
