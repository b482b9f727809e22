"""The switches of the map screen."""

from dataclasses import dataclass
from typing import Any

from companion.ui.shell.bookmarks import RECORDING, Bookmark, Recording
from companion.ui.shell.context import GameContext
from companion.ui.shell.handlers import Handler


@dataclass(frozen=True)
class MapSwitches:
    solo: bool = False  # the map shows the chosen player alone
    by_list: bool = False
    line_city: str | None = None  # where the list has got to


SWITCHES = Bookmark("map", MapSwitches, MapSwitches())


def flip(ui: GameContext, bookmark: Bookmark[Any], field: str) -> tuple[Handler, bool]:
    """Return a switch's handler, and whether it is on."""
    on = getattr(bookmark.of(ui.client), field)
    return ui.on(_set, ui, bookmark, field, not on), on


async def start_catching_up(ui: GameContext) -> None:
    """The choice of player then stays put, instead of following the turn."""
    mover = ui.client.mover
    await RECORDING.save(ui.client, Recording(mover.id if mover else None, catching_up=True))
    ui.overlays.close_sheets()
    ui.overlays.notify()


async def _set(ui: GameContext, bookmark: Bookmark[Any], field: str, on: bool) -> None:
    await bookmark.change(ui.client, **{field: on})
    ui.overlays.close_sheets()
    ui.overlays.notify()
