"""Changes to Flet 1.0.5 itself. Check whether they are still needed when upgrading it."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from flet.components.component import Component
from flet.controls import base_control
from flet.controls.control_event import get_event_field_type
from flet.controls.object_patch import DiffBuilder
from flet.messaging.protocol import Message
from flet.messaging.session import Session

from companion.ui.shell.taps import PAGE_GONE

_deliver = Session.handle_invoke_method_results
_redraw: Callable[[Component], None] = Component._schedule_update
_PLAIN = {type(None), bool, int, float, str, bytes, tuple}
_event_types: dict[tuple[type, str], object] = {}


@cache
def repair_flet() -> None:
    # Flet formats every message for a log that is off, which takes a tenth of the server's time.
    Message.__repr__ = object.__repr__  # type: ignore[method-assign]
    Session.handle_invoke_method_results = _deliver_any  # type: ignore[method-assign]
    Component._schedule_update = _redraw_if_there  # type: ignore[method-assign]
    for name in ("_configure_dataclass", "_removed_controls"):
        setattr(DiffBuilder, name, _past_plain_values(getattr(DiffBuilder, name)))
    vars(base_control)["get_event_field_type"] = _event_type


def _event_type(control: object, field: str) -> object:
    """Flet reads all of a control's annotations again for every event."""
    key = type(control), field
    if key not in _event_types:
        _event_types[key] = get_event_field_type(control, field)
    return _event_types[key]


def _past_plain_values(search: Callable[..., Iterable[Any]]) -> Callable[..., Iterable[Any]]:
    """Flet searches each field of a new or removed control for controls; most fields are unset."""

    def quicker(self: DiffBuilder, item: Any, *args: Any, **kwargs: Any) -> Iterable[Any]:
        return () if type(item) in _PLAIN else search(self, item, *args, **kwargs)

    return quicker


def _deliver_any(
    self: Session, control_id: int, call_id: str, result: Any, error: str | None
) -> None:
    """Flet hangs up on an answer from a control that has gone, such as a map left while moving."""
    _deliver(self, self.page._i, call_id, result, error)


def _redraw_if_there(self: Component) -> None:
    """A page can close while a component waits, as a map does after the phone is turned."""
    try:
        _redraw(self)
    except RuntimeError as error:
        if str(error) not in PAGE_GONE:
            raise
