"""Flet fails when a control or a page goes while work for it is under way."""

from collections.abc import Callable
from typing import Any

from flet.components.component import Component
from flet.messaging.session import Session

PAGE_GONE = ("Session closed", "An attempt to fetch destroyed session.")
"""What Flet raises in work for a page that has gone, at times before it says that the page has."""

deliver = Session.handle_invoke_method_results
call = Session.invoke_method
redraw: Callable[[Component], None] = Component._schedule_update


def patch_pages() -> None:
    Session.handle_invoke_method_results = _deliver_any  # type: ignore[method-assign]
    Session.invoke_method = _call_if_there  # type: ignore[method-assign]
    Component._schedule_update = _redraw_if_there  # type: ignore[method-assign]


def _deliver_any(
    self: Session, control_id: int, call_id: str, result: Any, error: str | None
) -> None:
    """Flet hangs up on an answer from a control that has gone, such as a map left while moving."""
    deliver(self, self.page._i, call_id, result, error)


async def _call_if_there(self: Any, *args: Any, **kwargs: Any) -> Any:
    """Flet ends the calls that are waiting when a page closes, but a later one waits for good."""
    if self._Session__closed:
        raise RuntimeError(PAGE_GONE[0])
    return await call(self, *args, **kwargs)


def _redraw_if_there(self: Component) -> None:
    """A page can close while a component waits, as a map does after the phone is turned."""
    try:
        redraw(self)
    except RuntimeError as error:
        if str(error) not in PAGE_GONE:
            raise
