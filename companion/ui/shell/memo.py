"""Keeping controls from one frame to the next, since Flet skips a control that it already has."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    def __init__(self) -> None:
        self._last: dict[Hashable, Any] = {}
        self._now: dict[Hashable, Any] = {}
        self._serial = count()

    def clear(self) -> None:
        self._last, self._now = {}, {}

    def next_frame(self) -> None:
        """Forget whatever the frame that just ended did not ask for."""
        self._last, self._now = self._now, {}

    def holds(self, inputs: Hashable, built: object) -> bool:
        """Tell whether the latest frame still has what was built from these inputs."""
        return self._now.get(inputs) is built

    def __call__(self, inputs: Hashable, build: Callable[[str], T]) -> T:
        """Return what was last built from these inputs, or build it with a key of its own."""
        if inputs not in self._now:
            known = inputs in self._last
            self._now[inputs] = self._last[inputs] if known else build(f"m{next(self._serial)}")
        kept: T = self._now[inputs]
        return kept
