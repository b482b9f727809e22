"""The queue that runs a page's taps one at a time, and redraws after each."""

import asyncio
import contextvars
import inspect
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from companion.patches.flet_pages import PAGE_GONE
from companion.table.store import StoreError
from companion.ui.shell.double_taps import DoubleTaps
from companion.ui.shell.overlays import Alert, Overlays
from companion.wording.language import _, speaking

Work = Callable[[], object]
"""A function that may be a coroutine function."""

logger = logging.getLogger("companion")


class Taps:
    def __init__(self, overlays: Overlays, language: str) -> None:
        self.closed = False  # the page has gone for good
        self.unsaved: Callable[[], Awaitable[None]] | None = None  # typing to record before a tap
        self.before_redraw: Callable[[], None] = lambda: None
        self.draw: Callable[[], object] = lambda: None
        self.double_taps = DoubleTaps()
        self._overlays = overlays
        self.switch_to(language)
        self._tasks: set[asyncio.Task[object]] = set()
        self._one_at_a_time = asyncio.Lock()

    def switch_to(self, language: str) -> None:
        self.language = language
        # Flet finds its page in the context, and another page's tap may be what wakes this one.
        with speaking(language):
            self._context = contextvars.copy_context()

    async def run(self, work: Work) -> None:
        """Do a tap's work, after every earlier tap's, and draw the result."""
        async with self._one_at_a_time:
            with speaking(self.language):
                await self._attempt(work)
            self.before_redraw()
            self.redraw()

    async def _attempt(self, work: Work) -> None:
        try:
            if save := self.unsaved:
                self.unsaved = None
                await save()
            if inspect.isawaitable(outcome := work()):
                await outcome
        except StoreError as error:
            self._overlays.alert = Alert(_("That did not go through"), str(error))
        except Exception as error:
            if str(error) in PAGE_GONE:
                return
            logger.exception("a tap failed")
            text = _("Everything before is saved. Try again.")
            self._overlays.alert = Alert(_("Something went wrong"), text)

    def run_later(self, work: Work) -> None:
        """Queue work like a tap's, without waiting for it."""
        self.run_in_background(self.run(work))

    def run_in_background(self, work: Coroutine[Any, Any, object]) -> None:
        """Run something that may wait on the user, such as a share sheet, outside the queue."""
        task = asyncio.create_task(work, context=self._context.copy())
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    def redraw(self) -> None:
        self._context.copy().run(self.draw)

    def _ended(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not (self.closed or str(error) in PAGE_GONE):
            logger.error("work in the background failed", exc_info=error)
