"""A phone or tablet in Chromium, driven by touch and read through the accessibility tree."""

import math
import re
import time
from contextlib import suppress
from itertools import pairwise
from urllib.parse import urlsplit

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from companion.board.geometry import cars, extent
from companion.board.names import find_city
from companion.ui.map.camera import Camera, MapArea, aim, following, turned
from companion.ui.map.tracing import HANDLE
from companion.ui.shell.double_taps import DOUBLE_TAP_SECONDS
from tests.games.positions import BOARD

PHONE, TABLET = (390, 844), (1180, 820)
SIZES = ((360, 640), PHONE, (844, 390), TABLET)
OWN_HOSTS = (None, "127.0.0.1", "table.test")
_MARGIN = 0.05  # seconds, for a tap to reach the app

expect.set_options(timeout=30_000)

# Flutter builds its accessibility tree only once asked, and must be asked again after each load.
_SEMANTICS = """
addEventListener("flutter-first-frame", () => {
  const placeholder = document.querySelector("flt-semantics-placeholder");
  placeholder?.dispatchEvent(new MouseEvent("click", {bubbles: true}));
});
"""
# Flutter gives a tap to the control where it began. Its accessibility tree instead takes the
# browser's click, which is aimed a moment later, when a list may have sprung back from its end.
_TAPS_STAY_PUT = """{
  let pressed;
  addEventListener("pointerdown", (event) => {
    pressed = event.target.closest("[flt-tappable]");
  }, true);
  addEventListener("click", (event) => {
    if (event.pointerType === "touch" && pressed?.isConnected && !pressed.contains(event.target)) {
      event.stopImmediatePropagation();
      pressed.click();
    }
  }, true);
}"""
# On a busy machine a finger can rest for Flutter's half second before its first move arrives,
# which would turn a pinch or a drag into a long press.
_LONGER_PRESS = """{
  const later = setTimeout.bind(window);
  window.setTimeout = (work, delay, ...more) =>
    later(work, delay === 500 && window.event?.type === "pointerdown" ? 3000 : delay, ...more);
}"""
_SHOWS = """(pattern) => {
  const tree = document.querySelector("flt-semantics-host");
  const labels = [...tree?.querySelectorAll("[aria-label]") ?? []].map((node) => node.ariaLabel);
  return [tree?.textContent ?? "", ...labels].some((said) => new RegExp(pattern).test(said));
}"""
_STATE = """() => {
  const tree = document.querySelector("flt-semantics-host");
  const marked = [...tree?.querySelectorAll("[aria-label], [aria-current=true]") ?? []];
  return [tree?.textContent, ...marked.map((node) => node.ariaLabel ?? node.id)].join();
}"""
AT_REST = """() => document.querySelector("flt-semantics-host")?.textContent
  && !document.querySelector("#splash, [aria-label='Moving the map']")"""
_READER_FILES = """async () => {
  const cache = await caches.open(`ttr-companion ${new URL(".", location.href)}`);
  return (await cache.keys()).filter(({url}) => url.includes("/reader-")).length;
}"""
_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def open_phone(browser, link, size=PHONE, **options):
    context = browser.new_context(**device(size), **options)
    return Phone(context, link)


def device(size=PHONE):
    return {"viewport": {"width": size[0], "height": size[1]}, "has_touch": True}


class Phone:
    pause = DOUBLE_TAP_SECONDS + _MARGIN
    patience = 30  # seconds

    def __init__(self, context, link, semantics=True):
        self.context = context
        self.page = context.new_page()
        self.page.set_default_timeout(1000 * self.patience)
        if semantics:
            self.page.add_init_script(_SEMANTICS + _TAPS_STAY_PUT + _LONGER_PRESS)
        self.touch = context.new_cdp_session(self.page)
        self.taps = self.pans = self.zooms = 0
        self._last_tap = 0
        self.requests, self.frames = [], []
        self.page.on(
            "websocket", lambda ws: ws.on("framereceived", lambda f: self.frames.append(f))
        )
        self.page.on("requestfinished", self._note)
        self.page.on("requestfailed", self._note)
        self.page.goto(link)

    def _note(self, request):
        if request.failure != "csp":  # stopped by the page's own policy before it could leave
            self.requests.append(request.url)

    @property
    def foreign_requests(self):
        return [url for url in self.requests if urlsplit(url).hostname not in OWN_HOSTS]

    def pattern(self, text):
        """Return a regular expression for a text as this phone shows it."""
        return re.escape(text).replace("/", r"\/")

    def button(self, name):
        """Find a button by its whole name, or by its start when the name ends in "…"."""
        pattern = self.pattern(name.removesuffix("…")) + ("" if name.endswith("…") else "$")
        return self.page.get_by_role("button", name=re.compile("^" + pattern))

    def text(self, text):
        tree, pattern = self.page.locator("flt-semantics-host"), self._anywhere(text)
        return tree.get_by_text(pattern).or_(tree.get_by_label(pattern))

    def _anywhere(self, text):
        return re.compile(self.pattern(text), re.IGNORECASE)

    def is_ready_offline(self):
        """A first visit fetches and stores the whole site, which takes a busy machine long."""
        self.sees("Ready offline", seconds=120)

    def has_the_ticket_reader(self):
        self.is_ready_offline()
        while self.page.evaluate(_READER_FILES) < 4:
            self.page.wait_for_timeout(200)

    def sees(self, text, seconds=None):
        seconds = seconds or self.patience
        try:
            self.page.wait_for_function(
                _SHOWS, arg=self.pattern(text), polling=15, timeout=1000 * seconds
            )
        except PlaywrightTimeout:
            raise AssertionError(f"{text!r} is not on the screen:\n{self.read()}") from None
        self._answered()

    def sees_no(self, text):
        expect(self.text(text)).to_have_count(0)

    def read(self):
        return self.page.locator("flt-semantics-host").aria_snapshot()

    def is_selected(self, name):
        expect(self.button(name)).to_have_attribute("aria-current", "true")

    def settle(self):
        self.page.evaluate(_FRAMES)

    def at_rest(self):
        """Wait until the page has loaded and its map, if any, has stopped."""
        self.page.wait_for_function(AT_REST, polling=15)

    def tap(self, name, then=None):
        """Tap a button with a finger, scrolling to it if need be, and wait for the text `then`."""
        before = None if then else self.page.evaluate(_STATE)
        self.press(self.button(name).first.tap)
        if then:
            self.sees(then)
        else:
            changed = f"(before) => ({_STATE})() !== before"
            with suppress(PlaywrightTimeout):  # a few taps change nothing
                self.page.wait_for_function(changed, arg=before, polling=15, timeout=2000)
            self._answered()

    def _answered(self):
        """A busy app takes a touch late, so only its answer tells when a double tap is over."""
        self._last_tap = max(self._last_tap, time.monotonic() - _MARGIN)

    def press(self, tap, quickly=False):
        """Make a tap, late enough after the last not to be half of a double tap."""
        if not quickly:
            early = self._last_tap + self.pause - time.monotonic()
            self.page.wait_for_timeout(1000 * max(early, 0))
        tap()
        self._last_tap = time.monotonic()
        self.taps += 1

    def double_tap(self, name, then):
        """Tap a button, and its place again as soon as `then` shows."""
        self.button(name).first.scroll_into_view_if_needed()
        box = self.button(name).first.bounding_box()
        self.tap_twice(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, then)

    def tap_twice(self, x, y, then):
        self.press(lambda: self.page.touchscreen.tap(x, y))
        self.sees(then)
        self.press(lambda: self.page.touchscreen.tap(x, y), quickly=True)

    def back(self, leaving):
        """Press the browser's Back, once the address ends in `leaving`."""
        self.page.wait_for_url(lambda url: url.endswith(leaving))
        self.page.go_back()

    def reload(self, at):
        """Reload once the address ends in `at`. A step back in history trails the screen."""
        self.page.wait_for_url(lambda url: url.endswith(at))
        self.page.reload()

    def type(self, label, text):
        box = self.page.get_by_role("textbox", name=self._anywhere(label))
        box.click()
        self.settle()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)
        expect(box).to_have_value(text)

    def screenshot(self, path):
        self.page.wait_for_timeout(500)
        if self.text("Moving the map").count():
            self.at_rest()
        self.page.wait_for_timeout(300)  # for ripples to end
        self.page.screenshot(path=path)

    def turn_to(self, size):
        """Rotate the screen, or become another device."""
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.settle()

    def scale_text(self, factor):
        """Do what the browser's setting for the size of text does."""
        self.page.evaluate(f"document.documentElement.style.fontSize = '{16 * factor}px'")
        self.settle()

    def fingers(self, kind, *points):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self.touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def map_around(self, *routes):
        """Take hold of the map in play, which has just opened on these routes of the mover's."""
        return self.map(area=MapArea(extent(cities=[c for t in routes for c in (t.a, t.b)])))

    def map(self, last_route=None, area=None, board=BOARD):
        """Take hold of a map that has just opened, at the player's last route if they have one."""
        return Map(
            self, area or MapArea(extent([last_route] if last_route else []), readable=True), board
        )


class Map:
    """Flutter does not tell where the map has moved to, so this keeps count of every gesture."""

    def __init__(self, phone, area, board):
        self.phone, self.board = phone, board
        box = self.box()
        turned_by = (n for n in (1, 2, 3) if phone.text(f"Turned by {90 * n}").count())
        self.turns, self._tapped = next(turned_by, 0), None
        self.camera, self._around = aim(self.board, area, self.viewport(box)), None

    def _go_to_the_network(self, box):
        """In play the map goes to a player's routes, and names their cities."""
        label = self.phone.text("Map of the board").evaluate("(n) => n.ariaLabel ?? n.textContent")
        if (found := re.search(r"Around (.+)\.", label)) and found[1] != self._around:
            self._around = found[1]
            cities = [find_city(self.board, name) for name in found[1].split(", ")]
            self.camera = aim(self.board, MapArea(extent(cities=cities)), self.viewport(box))
            self.phone.page.wait_for_timeout(300)

    def viewport(self, box):
        return (box["width"], box["height"])[:: -1 if self.turns % 2 else 1]

    def box(self):
        self.phone.sees("Map of the board")
        self.phone.settle()
        # There is no box if a new screen's map has just taken this one's place.
        return self.phone.text("Map of the board").bounding_box() or self.box()

    def picture(self):
        self.phone.page.wait_for_timeout(300)
        return self.phone.page.screenshot(clip=self.box())

    def on_screen(self, point, box):
        (left, top), scale = self.camera.corner, self.camera.scale
        width, height = self.viewport(box)
        off_centre = (point[0] - left) * scale - width / 2, (point[1] - top) * scale - height / 2
        x, y = turned(off_centre, self.turns)
        return box["x"] + box["width"] / 2 + x, box["y"] + box["height"] / 2 + y

    def reach(self, points):
        """Return one of the map's points as a place on the screen, panning if none is in view."""
        self._go_to_the_network(box := self.box())
        for x, y in (self.on_screen(point, box) for point in points):
            across, down = x - box["x"], y - box["y"]
            if 8 < across < box["width"] - 8 and 8 < down < box["height"] - 8:
                return x, y
        self._pan_towards(points[0], box)
        return self.reach(points)

    def _pan_towards(self, point, box):
        (left, top), scale = self.camera.corner, self.camera.scale

        def step(target, corner, seen, size):
            wanted = min(max(target - seen / scale / 2, 0), max(size - seen / scale, 0))
            return max(min((corner - wanted) * scale, seen - 100), 100 - seen)

        dx, dy = (
            step(point[0], left, box["width"], self.board.size[0]),
            step(point[1], top, box["height"], self.board.size[1]),
        )
        x, y = box["x"] + (box["width"] - dx) / 2, box["y"] + (box["height"] - dy) / 2
        assert not self.turns, "only an upright map can be panned by this driver"
        cities = [self.on_screen(city.at, box) for city in self.board.cities.values()]
        while any(math.dist((x + 45, y), city) < 1.5 * HANDLE * scale for city in cities):
            y += 7  # a drag from a city would mark a line
        # A pan starts only once the finger has moved a little; that first stretch is not counted.
        self.phone.fingers("touchStart", (x + 45, y))
        self.phone.fingers("touchMove", (x, y))
        self.phone.settle()
        self.phone.fingers("touchMove", (x + dx, y + dy))
        self._let_go()
        self.phone.pans += 1
        self.camera = Camera(scale, (left - dx / scale, top - dy / scale))

    def pinch(self, factor):
        """Zoom about the middle of the map."""
        box = self.box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.phone.fingers("touchStart", (x - 20, y), (x + 20, y))
        # The pinch is recognised, with the fingers level, at the second of these steps.
        for spread in (30, 42, 42 * factor):
            self.phone.fingers("touchMove", (x - spread, y), (x + spread, y))
            self.phone.settle()
        self._let_go()
        self.phone.zooms += 1

    def drag(self, *cities):
        box = self.box()
        self.phone.page.wait_for_timeout(1200)  # the handles come after the map
        places = [complex(*self.on_screen(city.at, box)) for city in cities]
        self.phone.fingers("touchStart", (places[0].real, places[0].imag))
        for start, end in pairwise(places):
            for step in range(1, 6):
                at = start + (end - start) * step / 5
                self.phone.fingers("touchMove", (at.real, at.imag))
                self.phone.settle()
        self._let_go()

    def _let_go(self):
        self.phone.page.wait_for_timeout(150)  # a finger at rest flings nothing
        self.phone.fingers("touchEnd")

    def tap(self, points, then):
        place, phone = self.reach(points), self.phone
        taps, before = self._tapped or (None, None)
        elsewhere = taps == phone.taps and before != points
        phone.press(lambda: phone.page.touchscreen.tap(*place), quickly=elsewhere)
        self._tapped = phone.taps, points
        phone.sees(then)

    def tap_track(self, track, then):
        middle_first = sorted(
            cars(track), key=lambda car: abs(cars(track).index(car) - track.length // 2)
        )
        viewport = self.viewport(self.box())  # the app plans its slide before a notice resizes it
        self.tap([car.middle for car in middle_first], then)
        if re.search(r"(?<!Who) claims", f" {then}") and self._follows_the_line():
            self.camera = following(
                self.board, self.camera, extent(cities=(track.a, track.b)), viewport
            )

    def _follows_the_line(self):
        """The map stays put while turns are taken."""
        return self.phone.button("All caught up").count() or self.phone.button("Map step").count()

    def tap_city(self, city, then):
        self.tap([city.at], then)

    def hold_track(self, track, then):
        self.phone.fingers("touchStart", self.reach([car.middle for car in cars(track)]))
        self.phone.sees(then)
        self.phone.fingers("touchEnd")
