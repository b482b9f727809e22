"""Every stop of the tour, with five players, awkward names and sixteen tickets."""

from itertools import combinations
from urllib.parse import urlsplit

from companion.ui.places import Place
from companion.ui.screens.index import SCREENS
from companion.ui.theme import TARGET
from tests.support.phone import SIZES
from tests.support.tour import tour

SMALLEST = SIZES[0]
CONTROLS = """() => {
  const all = "flt-semantics-host :is([flt-tappable], [role=button], [role=img], input)";
  return [...document.querySelectorAll(all)].map((node) => {
    const list = node.closest(":has(> flt-semantics-scroll-overflow)");
    const box = node.getBoundingClientRect(), frame = list?.getBoundingClientRect();
    const atAnEdge = ["top", "bottom", "right"].some((at) => Math.abs(box[at] - frame?.[at]) < 1);
    return {
      name: (node.ariaLabel ?? node.textContent).trim(),
      role: node.role,
      list: list?.id,
      // Flutter cuts a box to its list's frame, and a disabled button's to its words.
      whole: !atAnEdge && node.ariaDisabled !== "true",
      ...box.toJSON(),
    };
  });
}"""


def faults(phone):
    controls = phone.page.evaluate(CONTROLS)
    yield from (f"no name: {control}" for control in controls if not control["name"])
    buttons = [control for control in controls if control["role"] == "button"]
    for b in buttons:
        if b["whole"] and min(b["width"], b["height"]) < TARGET - 0.5:
            yield f"too small: {b}"
        if not b["list"] and (b["right"] > SMALLEST[0] + 0.5 or b["bottom"] > SMALLEST[1] + 0.5):
            yield f"off the screen: {b}"
    for a, b in combinations(buttons, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        if a["list"] == b["list"] and min(across, down) > 1:
            yield f"overlapping: {a['name']} and {b['name']}"


def test_every_control_has_a_name_and_room_on_a_small_phone_with_large_text(server, pick_up):
    def small_phone(link):
        phone = pick_up(SMALLEST, link)
        phone.scale_text(1.5)
        return phone

    found, screens = [], set()
    for stop, phone in tour(server, small_phone):
        phone.settle()
        found += (f"{stop}: {fault}" for fault in faults(phone))
        screens.add(Place.at(urlsplit(phone.page.url).path).screen)
    assert not found, "\n".join(found)
    assert SCREENS.keys() <= screens
