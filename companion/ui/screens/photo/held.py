"""The straightened photos of the last few games. They are in memory only, and for an hour."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from companion.board import City
from companion.table.draft import Draft
from companion.ui.shell.context import GameContext

if TYPE_CHECKING:
    from companion.photo.pixels import Array

_MOST, _SECONDS = 4, 3600
_CLOSE_UP = 170, 130  # map units


@dataclass(eq=False)
class Photo:
    straight: "Array"
    file: bytes
    close_ups: dict[str, bytes] = field(default_factory=dict)  # by city


# Not a page's own, since a phone on the served app reloads whenever it wakes.
_by_game: dict[str | None, tuple[Photo, asyncio.TimerHandle]] = {}


def photo_of(ui: GameContext) -> Photo | None:
    return held[0] if (held := _by_game.get(ui.place.game)) else None


def hold(ui: GameContext, photo: Photo) -> None:
    game = ui.place.game
    _drop(game)
    _by_game[game] = photo, asyncio.get_running_loop().call_later(_SECONDS, _drop, game)
    for oldest in list(_by_game)[:-_MOST]:
        _drop(oldest)


def _drop(game: str | None) -> None:
    if held := _by_game.pop(game, None):
        held[1].cancel()


async def cut_close_ups(ui: GameContext, draft: Draft, cities: Iterable[City]) -> None:
    """Each shows the city's dot and whatever may be its station."""
    if not (photo := photo_of(ui)):
        return
    for city in (city for city in cities if city.id not in photo.close_ups):
        stands = draft.found.stands.get(city.id, city.at)
        left, top = (
            round(min(max((dot + 2 * piece) / 3 - side / 2, 0), whole - side))
            for dot, piece, side, whole in zip(
                city.at, stands, _CLOSE_UP, draft.board.size, strict=True
            )
        )
        part = photo.straight[top : top + _CLOSE_UP[1], left : left + _CLOSE_UP[0]]
        photo.close_ups[city.id] = await ui.client.device.as_jpeg(part)
