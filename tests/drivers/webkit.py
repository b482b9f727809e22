"""A phone in WebKitGTK, tapped with a mouse and read through the accessibility tree."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from companion.ui.shell.double_taps import DOUBLE_TAP_SECONDS
from tests.drivers.speed_ups import UNPAINTED

# Seconds. It only ends a hang: with other tests running, a slow machine takes two minutes to start.
_PATIENCE = 300

# Run before each look, since a reload turns the tree off.
_PREPARE = """
document.querySelector("flt-semantics-placeholder")?.click();
const covered = document.querySelector("#splash");
const tree = covered ? null : document.querySelector("flt-semantics-host");
const name = (node) => (node.getAttribute("aria-label") ?? node.textContent).trim();
"""
_READ = "return tree && [tree, ...tree.querySelectorAll('[aria-label]')].map(name).join(' ')"
_LOCATE = """
const button = [...tree?.querySelectorAll(arguments[0]) ?? []]
  .find((node) => new RegExp(arguments[1]).test(name(node)));
if (!button) return null;
const box = button.getBoundingClientRect();
const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
if (button.contains(document.elementFromPoint(x, y))) return [Math.round(x), Math.round(y)];
button.scrollIntoView({block: "center"});
"""
_FRAMES = """window.frames_drawn = 0;
requestAnimationFrame(() => requestAnimationFrame(() => { frames_drawn = 2; }));"""


class WebKitPhone:
    def __init__(self, browser, folder, environment):
        self._browser, self._folder, self._environment = browser, folder, environment
        self._last_tap = 0

    def run(self, script, *arguments):
        call = f"(function () {{ {_PREPARE} {script} }})(...{json.dumps(arguments)})"
        print(json.dumps(call), file=self._browser.stdin, flush=True)
        reply = self._browser.stdout.readline()
        assert reply, "WebKit stopped"
        return json.loads(reply)

    def click(self, x, y):
        command = ["xdotool", "mousemove", str(x), str(y), "click", "1"]
        subprocess.run(command, env=self._environment, check=True)

    def wait(self, look, wanted):
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            if found := look():
                return found
            time.sleep(0.1)
        shown = self.read() or self.run("return document.body.innerText")
        # A screen can stand still because Python has stopped, or because WebKit has.
        self.run(_FRAMES)
        time.sleep(5)
        frames = "still come" if self.run("return window.frames_drawn") else "have stopped"
        raise AssertionError(f"{wanted!r} is not on the screen, and frames {frames}:\n{shown}")

    def read(self):
        return self.run(_READ) or ""

    def sees(self, text):
        self.wait(lambda: text in self.read(), text)

    def tap(self, name, then=None):
        whole = "" if name.endswith("…") else "$"
        self._tap("[role=button]", f"^{re.escape(name.removesuffix('…'))}{whole}")
        if then:
            self.sees(then)

    def _tap(self, selector, pattern):
        def at_rest():
            place = self.run(_LOCATE, selector, pattern)
            self.run(_FRAMES)
            self.wait(lambda: self.run("return window.frames_drawn !== 0"), "a frame")
            return place == self.run(_LOCATE, selector, pattern) and place

        time.sleep(max(self._last_tap + DOUBLE_TAP_SECONDS + 0.3 - time.monotonic(), 0))
        self.click(*self.wait(at_rest, pattern))
        self._last_tap = time.monotonic()

    def reload(self):
        self.run("window.stale = true; location.reload()")
        self.wait(lambda: self.run("return !window.stale"), "a new page")

    def give_file(self, button, name, content):
        for earlier in (self._folder / "picked").iterdir():
            earlier.unlink()
        (self._folder / "picked" / name).write_bytes(content)
        self.tap(button)

    def download(self, button, pattern):
        self.tap(button)
        return self.wait(lambda: list((self._folder / "saved").glob(pattern)), pattern)[0]

    def kill_network_process(self):
        family = psutil.Process(self._browser.pid).children(recursive=True)
        (network,) = (process for process in family if process.name().startswith("WebKitNetwork"))
        network.kill()


@contextmanager
def _running(command, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, **options) as process:
        try:
            yield process
        finally:
            for member in [*psutil.Process(process.pid).children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    member.terminate()


@contextmanager
def webkit_phone(link, folder, painted=False):
    """Open the link on a screen of its own. The browser's storage stays in `folder`."""
    for name in ("picked", "saved"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "390x844x24", "-nolisten", "tcp"]
    with _running(screen) as display:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DISPLAY": f":{int(display.stdout.readline())}",
            "LC_ALL": "en_US.UTF-8",  # under the locale C, Flutter finds no language and stops
            "NO_AT_BRIDGE": "1",
            # The last tier of each compiler costs a test more than it gains.
            "JSC_useOMGJIT": "false",
            "JSC_useFTLJIT": "false",
        }
        window = Path(__file__).with_name("webkit_browser.py")
        command = ["/usr/bin/python3", window, link, "" if painted else UNPAINTED]
        with _running(command, cwd=folder, env=environment) as browser:
            yield WebKitPhone(browser, folder, environment)
