"""Dropping the second half of a double tap, when the first has put something new under the finger.

A quick tap passes if its button was there for the tap before, and did the same, so lists and the
keypad stay fast. On the map it passes if it is somewhere else.
"""

import math
import time
from collections.abc import Hashable, Iterator
from typing import NamedTuple

import flet as ft
from flet.components.component import Component

DOUBLE_TAP_SECONDS = 0.35
HEARD_LATE_SECONDS = 0.1
_ONE_SPOT = 20  # map units


_Frame = tuple[Hashable, ft.Control | None]


class MapTap(NamedTuple):
    point: tuple[float, float]


class DoubleTaps:
    def __init__(self) -> None:
        self._shown: _Frame = None, None
        self._tapped_on: _Frame = self._shown
        self._tapped: Hashable = None
        self._until = 0.0

    def show(self, place: Hashable, top: ft.Control) -> None:
        """Take note of each frame: its place, and its sheet or, with none, its screen."""
        self._shown = place, top

    def lets_through(self, button: Hashable) -> bool:
        if time.monotonic() < self._until and not self._was_there(button):
            return False
        self._tapped_on, self._tapped = self._shown, button
        self._until = time.monotonic() + DOUBLE_TAP_SECONDS
        return True

    def handled(self) -> None:
        """A phone that was busy with the first half hears the second only now."""
        self._until = max(self._until, time.monotonic() + HEARD_LATE_SECONDS)

    def _was_there(self, button: Hashable) -> bool:
        (place, top), before = self._tapped_on, self._tapped
        if isinstance(button, MapTap):
            if isinstance(before, MapTap) and math.dist(before.point, button.point) < _ONE_SPOT:
                return False
            button = MapTap
        return place == self._shown[0] and button in _buttons(top)


def _buttons(control: object) -> Iterator[Hashable]:
    if isinstance(control, Component):  # the map is the only one inside a screen that takes taps
        yield MapTap
    elif isinstance(control, ft.Control):
        if handler := getattr(getattr(control, "on_click", None), "__self__", None):
            yield handler.button
        for child in (getattr(control, "content", None), *getattr(control, "controls", ())):
            yield from _buttons(child)
