"""Showing the result of work that would hold up a tap if it were done in one piece."""

import time
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from companion.steps import Steps, advance
from companion.ui.shell.context import GameContext

T = TypeVar("T")

_AT_ONCE = 0.05  # seconds; most work ends within the first piece, and so is in the first frame


class _Work(Generic[T]):
    def __init__(self, steps: Steps[T]) -> None:
        self._steps = steps
        self.ended: list[T] = []

    def go_on(self) -> None:
        until = time.monotonic() + _AT_ONCE
        self.ended = advance(self._steps)
        while not self.ended and time.monotonic() < until:
            self.ended = advance(self._steps)


def worked_out(ui: GameContext, inputs: Hashable, steps: Callable[[], Steps[T]]) -> T | None:
    """Return the result for these inputs, or None until a later frame has it."""

    async def go_on(work: _Work[T]) -> None:
        while not work.ended and ui.memo.holds(inputs, work) and ui.is_shown:
            await ui.client.device.compute(work.go_on)
        if work.ended:
            ui.taps.redraw()

    def begin(_key: str) -> _Work[T]:
        (work := _Work(steps())).go_on()
        if not work.ended:
            ui.taps.run_in_background(go_on(work))
        return work

    return next(iter(ui.memo(inputs, begin).ended), None)
