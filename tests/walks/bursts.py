"""Impatient fingers: several taps on one frame, as when the Wi-Fi is slow to bring the next."""

import re
from collections import Counter

from tests.drivers.wire import Wire
from tests.games.positions import BOARD

_WAYS_OUT = ("Home", "Back", "Delete")
_MOST_GUESTS = 2


async def tap_in_bursts(server, rng, bursts):
    """Join each invitation that shows, too. Return how often each screen's buttons were tapped."""
    host, guests, tried = await Wire(server).visit(server.link), {}, Counter()
    for number in range(1, bursts + 1):
        for link in (said for said in host.words() if "?invite=" in said and said not in guests):
            if len(guests) == _MOST_GUESTS:
                await guests.pop(next(iter(guests))).close()
            guests[link] = await Wire(server).visit(link)
        page = rng.choice([host] * 4 + list(guests.values()))
        for kind, control in _pick(page, rng, tried):
            tried[kind] += 1
            await _touch(page, rng, kind[1], control["_i"])
        if number % 100 == 0:
            await host.event(1, "route_change", {"route": "/"})
        await page.quiet_for(0.05)
    for page in (host, *guests.values()):
        await page.close()
    return tried


def _pick(page, rng, tried):
    """One to three targets, at times the same one twice; those tried least are likeliest."""
    screen = page.route.rpartition("/")[2]
    targets = [((screen, name), c) for c in page.within_reach() if (name := _name(c)) is not None]
    alike = Counter(kind for kind, _ in targets)

    def weight(kind):
        novelty = 0.02 + 1 / (1 + tried[kind])
        return 0.4 if kind[1] == "map" else novelty / (20 if kind[1] in _WAYS_OUT else alike[kind])

    if not targets:
        return []
    picked = rng.choices(targets, [weight(kind) for kind, _ in targets], k=rng.choice([1, 1, 2, 3]))
    return picked[:1] * 2 if rng.random() < 0.3 else picked


def _name(control):
    if control.get("on_click"):
        return re.sub(r"\d+|\S+–.*|[,.].*", "", control["content"]["label"])
    if control.get("on_tap_up"):
        return "map"
    return "field" if control.get("_c") == "TextField" else None


async def _touch(page, rng, name, target):
    if name == "map":
        await page.touch(target, (rng.uniform(0, BOARD.size[0]), rng.uniform(0, BOARD.size[1])))
    elif name == "field":
        await page.event(target, "change", rng.choice(["ferry", "x", ""]))
    else:
        await page.event(target, "click")
