"""Timing a tap on the map until the frame that shows it, inside the page."""

from statistics import median, quantiles

from companion.board.geometry import cars, extent
from companion.ui.map.camera import following
from tests.drivers.phone import Phone
from tests.games.positions import BOARD, track
from tests.walks.flows import FOUR_PLAYERS, MAP, choose, open_example
from tools.benchmarks.versions import turns

# A frame counts if Flutter began it after the app's answer; it ends when it is handed over.
_STOPWATCH = """
window.laps = [];
let start = null, answered = false;
addEventListener("pointerup", (event) => { start = event.timeStamp; answered = false; }, true);
const heard = (event) => {
  if (event.data.byteLength > 200) requestAnimationFrame(() => { answered = true; });
};
for (const name of ["WebSocket", "Worker"]) {
  window[name] = class extends window[name] {
    constructor(...args) { super(...args); this.addEventListener("message", heard); }
  };
}
const present = ImageBitmapRenderingContext.prototype.transferFromImageBitmap;
ImageBitmapRenderingContext.prototype.transferFromImageBitmap = function (picture) {
  present.call(this, picture);
  if (start !== null && answered) { laps.push(performance.now() - start); start = null; }
};
"""


class TapTimer:
    """From Home: claims and undoes one more route on the example's full board."""

    def __init__(self, phone, load_seconds):
        phone.sees("History")
        if phone.button("Example game…").count():  # on Home, in release 1a4302c
            phone.tap("Example game…", then=MAP)
        else:
            open_example(phone)
        choose(phone, "Green")
        phone.page.reload()
        board = phone.map(FOUR_PLAYERS.players[2].routes[-1])
        route = track("München-Wien")
        self._route = board.reach([car.middle for car in cars(route)])
        ends, box = extent(cities=(route.a, route.b)), board.box()
        assert following(BOARD, board.camera, ends, (box["width"], box["height"])) == board.camera
        undo = phone.button("Undo").bounding_box()
        self._undo = undo["x"] + 20, undo["y"] + 20

        # Time it as most people use it, with no accessibility tree being kept up.
        address = phone.page.url
        phone.page.close()
        phone.context.add_init_script(_STOPWATCH)
        self._page = Phone(phone.context, address, semantics=False).page
        self._page.wait_for_timeout(load_seconds * 1000)

    def lap(self):
        """Return the milliseconds that the claim took."""
        claim = self._tap(self._route)[0]
        self._tap(self._undo)
        return claim

    def _tap(self, point):
        self._page.evaluate("laps.length = 0")
        self._page.touchscreen.tap(*point)
        self._page.wait_for_timeout(900)
        return self._page.evaluate("laps")


def taps_in_turn(phones, rounds):
    """Return each phone's laps, under its name."""
    timers = {name: TapTimer(phone, load_seconds=10) for name, phone in phones.items()}
    laps = {name: [] for name in timers}
    for name in turns(timers, rounds):
        laps[name].append(timers[name].lap())
    return laps


def time_taps(phone, load_seconds=5, taps=30):
    timer = TapTimer(phone, load_seconds)
    laps = [timer.lap() for _ in range(taps)]
    return f"median {median(laps):.0f} ms, 90th percentile {quantiles(laps, n=10)[-1]:.0f} ms"
