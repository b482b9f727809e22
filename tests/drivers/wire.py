"""A page without a browser: it speaks Flet's websocket protocol and keeps the tree of controls."""

import asyncio
import time
from contextlib import suppress
from dataclasses import fields

import httpx
import msgpack
from flet.controls.services.semantics_service import AccessibilityFeatures
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from companion.ui.shell.double_taps import DOUBLE_TAP_SECONDS, HEARD_LATE_SECONDS

REGISTER, PATCH, EVENT, CALL = 1, 2, 3, 5
REPLACE, ADD, REMOVE, MOVE = range(4)


class Wire:
    def __init__(self, server):
        self.server = server
        self.cookies, self.preferences = {}, {}
        self.page = None
        self.controls = {}
        self.last_tap = self._last_frame = 0
        self._expected = {}

    async def visit(self, link):
        """Open a link as a browser would, and connect to the page that it leads to."""
        async with httpx.AsyncClient(cookies=self.cookies, trust_env=False, verify=False) as client:
            reply = await client.get(link)
        self.cookies |= dict(reply.cookies)
        return await self.connect(reply.headers["location"])

    async def connect(self, route):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self.socket = await connect(
            f"ws://127.0.0.1:{self.server.port}/ws",
            additional_headers={"Cookie": cookie},
            proxy=None,
            max_size=None,
        )
        self.route, self.page, self._changed = route, None, asyncio.Event()
        page = {"route": route, "width": 390.0, "height": 844.0, "web": True}
        await self._send(REGISTER, {"session_id": None, "page_name": "", "page": page})
        self._listener = asyncio.create_task(self._listen())
        await self.until(lambda: self.find("Semantics"))
        return self

    async def close(self):
        await self.socket.close()
        await self._listener

    async def _send(self, action, body):
        await self.socket.send(b"\0" + msgpack.packb([action, body]))

    async def _listen(self):
        try:
            async for frame in self.socket:
                self._note(frame)
                action, body = msgpack.unpackb(frame[1:], strict_map_key=False)
                if action == REGISTER:
                    self.page = self.controls[1] = self._index(body["page_patch"])
                elif action == PATCH:
                    self._last_frame = time.perf_counter()
                    self._patch(self.controls[body["id"]], *body["patch"])
                elif action == CALL:
                    await self._answer(body)
                self._changed.set()
        except ConnectionClosed:
            pass
        self._changed.set()

    def arrival(self, text):
        """Return a future for the time at which the next frame with this text comes in."""
        return self._expected.setdefault(text.encode(), asyncio.get_running_loop().create_future())

    def _note(self, frame):
        for text in [text for text in self._expected if text in frame]:
            self._expected.pop(text).set_result(time.perf_counter())

    async def _answer(self, call):
        ids = {"control_id": call["control_id"], "call_id": call["call_id"]}
        usual = {field.name: False for field in fields(AccessibilityFeatures)}
        result = {"get_accessibility_features": usual, "pick_files": []}.get(call["name"])
        if call["name"] == "set":
            self.preferences[call["args"]["key"]] = call["args"]["value"]
        elif call["name"] == "get":
            result = self.preferences.get(call["args"]["key"])
        await self._send(CALL, {**ids, "result": result, "error": None})
        if call["name"] == "push_route":
            self.route = call["args"]["route"]
            await self.event(1, "route_change", {"route": self.route})

    def _index(self, value):
        for control in _walk(value):
            self.controls[control["_i"]] = control
        return value

    def _patch(self, root, places, *operations):
        paths = {}

        def collect(node, path):
            paths[node[0]] = path
            for key, child in (node[1] if len(node) > 1 else {}).items():
                collect(child, (*path, key))

        def at(place):
            target = root
            for key in paths[place]:
                target = target[key] if isinstance(target, list) else target.setdefault(key, {})
            return target

        def put(target, key, value):
            if isinstance(target, list):
                target.insert(key, value)
            else:
                target[key] = value

        collect(places, ())
        for kind, place, key, *rest in operations:
            if kind == REPLACE:
                at(place)[key] = self._index(rest[0])
            elif kind == ADD:
                put(at(place), key, self._index(rest[0]))
            elif kind == REMOVE:
                at(place).pop(key)
            elif kind == MOVE:
                put(at(rest[0]), rest[1], at(place).pop(key))

    def find(self, kind, test=lambda control: True):
        return next((c for c in _walk(self.page) if c.get("_c") == kind and test(c)), None)

    def all(self, kind):
        return [control for control in _walk(self.page) if control.get("_c") == kind]

    def within_reach(self):
        """Return the controls that no sheet covers."""
        controls = list(_walk(self.page))
        covers = (c for c in controls if c.get("exclude_semantics") and "label" not in c)
        covered = {control["_i"] for cover in covers for control in _walk(cover)}
        return [control for control in controls if control["_i"] not in covered]

    async def quiet_for(self, seconds):
        with suppress(TimeoutError):
            while True:
                self._changed.clear()
                await asyncio.wait_for(self._changed.wait(), seconds)

    def words(self):
        said = (c.get("label") or c.get("value") for c in _walk(self.page))
        return [text for text in said if isinstance(text, str)]

    def shows(self, text):
        return any(text in said for said in self.words())

    async def until(self, condition, seconds=30):
        async with asyncio.timeout(seconds):
            while not (found := condition()):
                if self._listener.done():
                    await self._listener
                    raise ConnectionError("the server closed the connection")
                self._changed.clear()
                await self._changed.wait()
        return found

    async def sees(self, text):
        try:
            await self.until(lambda: self.shows(text))
        except TimeoutError:
            raise AssertionError(f"{text!r} is not among {self.words()}") from None

    async def event(self, target, name, data=None):
        if name in ("click", "tap_up"):
            self.last_tap = time.perf_counter()
        await self._send(EVENT, {"target": target, "name": name, "data": data})

    async def button(self, start):
        """Return the id of the button whose name starts so."""

        def is_it(box):
            return box.get("on_click") and box["content"].get("label", "").startswith(start)

        try:
            return (await self.until(lambda: self.find("Container", is_it)))["_i"]
        except TimeoutError:
            raise AssertionError(f"No button {start!r} among {self.words()}") from None

    async def tap(self, start, then=None):
        await self.button(start)
        await self.pause()
        await self.event(await self.button(start), "click")
        if then:
            await self.sees(then)

    async def play_along(self, *colors):
        """From Home."""
        await self.tap("Play", then="What now?")
        await self.tap("Play along", then="Who is playing?")
        for color in colors:
            await self.tap(color, then=f"{color} joins")

    async def open_example(self):
        """From Home."""
        await self.tap("Score a finished game", then="With no photo")
        await self.tap("Example game", then="Red, ")

    async def under_more(self, start, then=None):
        await self.tap("More", then="Close")
        await self.tap(start, then)

    async def pause(self):
        """Wait until the next tap cannot be taken for half of a double tap."""
        await asyncio.sleep(self.last_tap + DOUBLE_TAP_SECONDS + 0.05 - time.perf_counter())
        await asyncio.sleep(self._last_frame + HEARD_LATE_SECONDS + 0.02 - time.perf_counter())

    async def tap_map(self, point):
        await self.pause()
        surface = await self.until(
            lambda: self.find("GestureDetector", lambda c: c.get("on_tap_up"))
        )
        await self.touch(surface["_i"], point)

    async def touch(self, surface, point):
        place = {"x": point[0], "y": point[1]}
        await self.event(surface, "tap_up", {"k": "touch", "l": place, "g": place})

    async def invitation(self):
        """On the starting device: share the game, and return its link."""
        await self.tap("Everyone on their own phone", then="?invite=")
        link = next(said for said in self.words() if "?invite=" in said)
        await self.tap("Done")
        return link


def _walk(value):
    """Yield the controls in a tree. Shapes on the map are passed over: they are many, and mute."""
    stack = [value]
    while stack:
        value = stack.pop()
        if isinstance(value, list):
            stack += value
        elif isinstance(value, dict) and "_i" in value:
            yield value
            stack += (v for k, v in value.items() if k != "shapes" and isinstance(v, dict | list))
