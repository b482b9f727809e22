"""What the other browser tests rely on in `Phone`."""

import re

from playwright.sync_api import expect

from tests.drivers.phone import SIZES

# Slides the menu by a row as the finger lifts, which is before the browser aims its click.
SLIDE = """() => addEventListener("touchend", (event) => {
  const list = event.target.closest(":has(> flt-semantics-scroll-overflow)");
  list.scrollTop += event.target.getBoundingClientRect().height;
}, {once: true, capture: true})"""


def test_a_tap_stays_with_its_button_when_the_list_moves_under_the_finger(pick_up):
    phone = pick_up(SIZES[0])
    phone.tap("Learn", then="Lessons:")
    phone.page.evaluate(SLIDE)
    phone.tap("Drawing…", then="Step 1 of")
    expect(phone.page).to_have_url(re.compile("/lesson/drawing$"))
