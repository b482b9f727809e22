"""What a device remembers of a game: its place, a screen's switches, or unfinished work."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from companion.files.action_json import adapter
from companion.ui.shell.screen_id import ScreenId

if TYPE_CHECKING:
    from companion.ui.shell.client import TableClient

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Bookmark(Generic[T]):
    """Declare one beside the screen that it belongs to. Its name and fields are a stored format."""

    name: str
    kind: Any  # an immutable type
    default: T
    shared: bool = False  # every device follows the starting device's

    def of(self, client: "TableClient") -> T:
        text = client.bookmark(self.name, self.shared)
        value: T = _decoded(self, text) if text else self.default
        return value

    async def save(self, client: "TableClient", value: T) -> None:
        """Like an action, it is saved before it is shown."""
        if value != self.of(client):
            text = None if value == self.default else adapter(self.kind).dump_json(value).decode()
            await client.set_bookmark(self.name, self.shared, text)

    async def change(self, client: "TableClient", **fields: Any) -> None:
        await self.save(client, replace(self.of(client), **fields))  # type: ignore[type-var]


@lru_cache(256)
def _decoded(bookmark: Bookmark[Any], text: str) -> Any:
    with suppress(ValueError):  # a damaged one must not keep anyone from their game
        return adapter(bookmark.kind).validate_json(text)
    return bookmark.default


@dataclass(frozen=True)
class Recording:
    """What the next tap on the map records, and for whom."""

    player: int | None = None
    stations: bool = False
    catching_up: bool = False  # pieces are entered out of turn


SCREEN = Bookmark[ScreenId | None]("screen", ScreenId, None)
RECORDING = Bookmark("recording", Recording, Recording())
SCORES_HIDDEN = Bookmark("scores-hidden", bool, False, shared=True)
