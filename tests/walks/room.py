"""Whether each control on a screen has a name and room."""

from itertools import combinations

from companion.ui.theme import TARGET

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


def _controls_at_rest(phone):
    """In a list that is still moving, a row's box can be cut short."""
    before = None
    while (controls := phone.page.evaluate(CONTROLS)) != before:
        before = controls
        phone.settle()
    return controls


def faults(phone):
    controls, size = _controls_at_rest(phone), phone.page.viewport_size
    yield from (f"no name: {control}" for control in controls if not control["name"])
    buttons = [control for control in controls if control["role"] == "button"]
    for b in buttons:
        if b["whole"] and min(b["width"], b["height"]) < TARGET - 0.5:
            yield f"too small: {b}"
        if not b["list"] and (
            b["right"] > size["width"] + 0.5 or b["bottom"] > size["height"] + 0.5
        ):
            yield f"off the screen: {b}"
    for a, b in combinations(buttons, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        if a["list"] == b["list"] and min(across, down) > 1:
            yield f"overlapping: {a['name']} and {b['name']}"
