"""What changes with no tap: a screen that asks to be woken, and a running clock."""

import asyncio
import time
from datetime import UTC, datetime

import flet as ft

from companion.ui import theme
from companion.ui.shell.context import Context
from companion.ui.shell.taps import Work
from companion.ui.widgets.layout import stack
from companion.ui.widgets.text import strong

_PAST = 0.01  # seconds, since a sleep may end a little early
_LONGEST_TURN = 3600  # after that the game was put aside


def timed(
    ui: Context, content: ft.Control, when: float | None, work: Work | None = None
) -> ft.Control:
    """Show the content, and at `when`, by `time.time`, do any work and redraw the screen."""
    return stack([content, _TimerView(ui, when, work)], 0)


@ft.component
def _TimerView(ui: Context, when: float | None, work: Work | None) -> ft.Control:
    async def wait() -> None:
        if when is not None:
            await asyncio.sleep(when - time.time() + _PAST)
            if not ui.taps.closed:
                ui.taps.run_in_background(ui.run(work or (lambda: None)))

    # Flet cancels an effect only if it has a clean-up.
    ft.use_effect(wait, [when], cleanup=lambda: None)
    return ft.Container(height=0)


@ft.component
def ClockView(ui: Context, since: datetime, size: float = theme.NORMAL) -> ft.Control:
    """Minutes and seconds. It redraws only itself."""
    set_ticks = ft.use_state(0)[1]

    def elapsed() -> float:
        return max((datetime.now(UTC) - since).total_seconds(), 0)

    async def tick() -> None:
        while elapsed() < _LONGEST_TURN:
            await asyncio.sleep(1 - elapsed() % 1 + _PAST)
            if ui.taps.closed:
                return
            set_ticks(lambda ticks: ticks + 1)

    ft.use_effect(tick, [since], cleanup=lambda: None)
    minutes, seconds = divmod(int(elapsed()), 60)
    text = f"{minutes}:{seconds:02}" if elapsed() < _LONGEST_TURN else ""
    return ft.Semantics(content=strong(text, theme.MUTED, size), container=True)
