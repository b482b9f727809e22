"""What differs between the served app, the phone-only build and a native one."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Bulletin:
    """A line on Home about the app itself. A tap runs `action` or, with none, shows `detail`."""

    text: str
    detail: str = ""
    action: Callable[[], Awaitable[None]] | None = None
    warning: bool = False


class Device:
    """A browser on the served app, which has nothing to report. Entry points subclass it."""

    def __init__(self) -> None:
        self.changed: Callable[[], None] = lambda: None  # call it when the bulletins change

    def bulletins(self) -> Sequence[Bulletin]:
        return ()

    def keep_awake(self, awake: bool) -> None:
        """Called on every change of screen: true within a game, false elsewhere."""
