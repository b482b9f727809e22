"""Rough handling: random taps, backs, reloads and rotations, on whatever the screen offers."""

import json
import re
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache, partial
from urllib.parse import urlsplit

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from companion.ui.shell.places import Place
from tests.drivers.phone import AT_REST, SIZES
from tests.photos.rendering import jpeg_of
from tests.walks.flows import FOUR_PLAYERS

_LOOK = """() => {
  const tree = document.querySelector("flt-semantics-host");
  const targets = "[role=button]:not([aria-disabled=true]), input, [aria-label^='Map of']";
  const describe = (node) => {
    const {x, y, width, height} = node.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    const kind = node.tagName === "INPUT" ? "field" : node.role === "button" ? "button" : "map";
    const name = node.ariaLabel ?? node.textContent;
    const {id} = node.closest("flt-semantics");
    return {id, kind, name, x, y, width, height, inView: node.contains(top)};
  };
  const labels = [...tree.querySelectorAll("[aria-label]")].map((node) => node.ariaLabel);
  return {
    words: [tree.textContent, ...labels].join(" "),
    targets: [...tree.querySelectorAll(targets)].map(describe),
    cutOff: !document.getElementById("lost").hidden,
  };
}"""
_ACTIONS = {"tap": 88, "back": 7, "rotate": 3.5, "reload": 1.5}
_TYPED = (
    "",
    "  ",
    "ferry",
    "=1+1",
    "<b>Red</b>",
    "Синие",
    "绿色 🚂",
    "x" * 90,
    "'; DROP TABLE games",
)
_LONGEST_STANDSTILL = 30
# Chance alone seldom gets this deep. In every other hundred actions, the buttons on the way to a
# screen not yet reached count for more, and later ones most.
_OUT = ".*:(Close|OK|Back|Home)"
_PLAYING = (_OUT, "home:Play", "home:Play along.*", "players:(Red|Blue)", "players:Play")
_MENU = (_OUT, "home:History", "history:More")
_SIGNPOSTS = {
    "walkthrough": (*_PLAYING, "map:Map of.*", "map:.* tries it", "map:Card by card"),
    "details": (*_MENU, "history:Date, place.*"),
    "person": (*_MENU[:2], "history:Statistics", "statistics:.* of .* games?"),
    "bin": (*_MENU, "history:Delete", "history:Bin"),
    "picture": (*_MENU[:2], "history:.* won with .*", "results:Share"),
    "review": (*_MENU[:2], "history:.* won with .*", "results:Review.*"),
    "replay": (*_MENU, "history:Replay.*"),
    "old-link": (*_PLAYING[:3], "players:Everyone on.*", "players:New link"),
    "practice": (_OUT, "home:Learn", "learn:Tunnel practice.*"),
    "set-up": (_OUT, "home:Learn", "learn:Set-up.*"),
    "rules": (_OUT, "home:Ask about.*"),
    "first-game": (_OUT, "home:Learn", "learn:Start here.*"),
    "aid": (_OUT, "home:Learn", "learn:One-page.*"),
    "options": (*_PLAYING[:3], "players:Variant.*"),
    "log": (*_PLAYING, "map:More", "map:Log"),
}


@cache
def _photo():
    return {"name": "board.jpg", "mimeType": "image/jpeg", "buffer": jpeg_of(FOUR_PLAYERS)}


def _give_a_file(rng, chooser):
    with suppress(PlaywrightError):  # the page may have been reloaded meanwhile
        chooser.set_files(_photo() if rng.random() < 0.5 else __file__)


class Monkey:
    """Prefers what it has tried least, so that it gets deep into the app.

    `pick_up(link=...)` opens a new device, for invitations that it comes across.
    """

    def __init__(self, rng, link, pick_up):
        self.rng, self.link, self._pick_up = rng, link, pick_up
        self.done, self.screens, self.trail = Counter(), set(), []
        self.unconfirmed = 0  # taps
        self._tried, self._errors = Counter(), []
        self._offers, self._leads, self._last = defaultdict(set), {}, None
        self._phones, self._invitations = [], {}
        self._before, self._standstill, self._painted = None, 0, None
        self._open(link)

    def run(self, actions):
        phone = self._phones[0]
        for number in range(1, actions + 1):
            if number % 10 == 0:
                phone = self._phones[-1 if self.rng.random() < 0.15 else 0]
            if number % 50 == 0:
                self._check_paint(self._phones[0])
            look = self._look(phone)
            if not look["targets"]:  # a guest with an old link can do nothing
                look = self._look(phone := self._phones[0])
            self._follow_invitation(look["words"])
            (action,) = self.rng.choices(list(_ACTIONS), list(_ACTIONS.values()))
            self.trail.append(f"{number} {action} on {self._screen(phone)}")
            self._last = getattr(self, f"_{action}")(phone, look)
            self.done[action] += 1
            phone.page.wait_for_timeout(self.rng.choice([0, 60, 120, 120]))
        for phone in self._phones:
            self._look(phone)

    def _open(self, link):
        phone = self._pick_up(link=link)
        phone.page.on("pageerror", lambda error: self._errors.append(error.stack or error.message))
        phone.page.on("filechooser", partial(_give_a_file, self.rng))
        self._phones[1:] = [phone]
        return phone

    def _screen(self, phone):
        place = Place.at(urlsplit(phone.page.url).path)
        return place.screen if place else None

    def _read(self, phone):
        # One step in the page, so that a navigation cannot come between waiting and reading.
        ready = f"location.protocol === 'about:' || ({AT_REST})() && JSON.stringify(({_LOOK})())"
        try:
            look = phone.page.wait_for_function(ready, polling=15).json_value()
        except PlaywrightTimeout:
            raise AssertionError(("a stuck page", phone.page.url, self.trail[-8:])) from None
        except PlaywrightError:
            look = None  # the page went in between
        if isinstance(look, str):
            return json.loads(look)
        # Only the phone's own Back may leave the app, as it does from the first screen.
        assert any(" back " in step for step in self.trail[-3:]), ("it left", self.trail[-8:])
        if look:
            phone.page.go_forward()
        return self._read(phone)

    def _look(self, phone):
        look = self._read(phone)
        self.screens.add(
            "old-link" if "invitation is old" in look["words"] else self._screen(phone)
        )
        self._standstill = self._standstill + 1 if look["words"] == self._before else 0
        self._before = look["words"]
        faults = {
            "an error": self._errors or "Something went wrong" in look["words"],
            "a lost connection": look["cutOff"],
            "a frozen page": self._standstill > _LONGEST_STANDSTILL,
            "a control with no name": not all(target["name"] for target in look["targets"]),
        }
        found = [fault for fault, present in faults.items() if present]
        assert not found, (found, self._errors, self.trail[-8:])
        return look

    def _check_paint(self, phone):
        """The accessibility tree can go on changing while the picture stays frozen."""
        phone.page.wait_for_timeout(1000)  # for the last actions to reach both
        in_view = {target["name"] for target in self._look(phone)["targets"] if target["inView"]}
        before, self._painted = self._painted, (in_view, phone.page.screenshot())
        if before and before[0] != in_view:
            assert before[1] != self._painted[1], ("a frozen picture", self.trail[-8:])

    def _follow_invitation(self, words):
        """Join each shared game as a guest, and once try a link that has been replaced."""
        if found := re.search(r"http://[\d.:]+/\?invite=([\w-]{36})_\d+_[\w-]{20}", words):
            link, game = found[0], found[1]
            first = self._invitations.get(game)
            if first is None or (first != link and "old-link" not in self.screens):
                for guest in self._phones[1:]:
                    guest.context.close()
                self._look(self._open(self._invitations.setdefault(game, link)))

    def _appeal(self, kind, depth=3):
        """How new a button is, or anything that it has been seen to lead towards."""
        onward = self._offers[self._leads[kind]] if depth and kind in self._leads else ()
        own = 1 / (1 + self._tried[kind]) ** 2
        return max([own, *(0.6 * self._appeal(other, depth - 1) for other in onward)])

    def _signposted(self, button):
        if self.done.total() // 100 % 2 == 0:
            return 0
        way = next((way for screen, way in _SIGNPOSTS.items() if screen not in self.screens), ())
        return sum(4 * 3**step for step, sign in enumerate(way) if re.fullmatch(sign, button))

    def _tap(self, phone, look):
        place = self._screen(phone), phone.page.url.endswith("?sheet")
        if self._last and self._last[0] != place:
            self._leads[self._last] = place
        names = [re.sub(r"\d+|\S+–.*|[,.].*", "", target["name"]) for target in look["targets"]]
        # The middle of a long list counts as one button.
        names[10:-12] = ["list"] * len(names[10:-12])
        kinds = [(place, name) for name in names]
        self._offers[place] = set(kinds)
        weights = [
            self._appeal(kind) / kinds.count(kind)
            + self._signposted(f"{place[0]}:{target['name']}")
            for kind, target in zip(kinds, look["targets"], strict=True)
        ]
        ((target, kind),) = self.rng.choices(
            list(zip(look["targets"], kinds, strict=True)), weights
        )
        self._tried[kind] += 0.1 if target["kind"] == "map" else 1
        self.trail[-1] += f": {target['name'][:40]}"
        across, down = (self.rng.random() if target["kind"] == "map" else 0.5 for _ in "xy")
        if target["inView"] or target["kind"] == "map":
            point = target["x"] + across * target["width"], target["y"] + down * target["height"]
            self._touch(phone, *point)
        else:  # scrolled out of sight, where only a screen reader can press it
            phone.page.evaluate("(id) => document.getElementById(id)?.click()", target["id"])
        if target["kind"] == "field":
            phone.settle()
            phone.page.keyboard.insert_text(self.rng.choice(_TYPED))
        return kind

    def _touch(self, phone, x, y):
        """Chromium at times never confirms a touch, and `touchscreen.tap` would wait for good."""
        try:
            view = phone.page.locator("flutter-view")
            view.tap(position={"x": x, "y": y}, force=True, timeout=10_000)
        except PlaywrightTimeout:
            self.unconfirmed += 1

    def _back(self, phone, _):
        phone.page.go_back()

    def _rotate(self, phone, _):
        size = phone.page.viewport_size
        turned = size["height"], size["width"]
        phone.turn_to(turned if self.rng.random() < 0.7 else self.rng.choice(SIZES[:3]))

    def _reload(self, phone, _):
        try:
            phone.page.reload()
        except PlaywrightError as error:
            # A browser drops a reload if the last tap's step back in history comes after it.
            if "ERR_ABORTED" not in error.message:
                raise
