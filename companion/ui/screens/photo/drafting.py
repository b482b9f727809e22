"""Changing the draft. Like an action, each change is saved before it is shown."""

from collections.abc import Callable
from dataclasses import replace

from companion.board import Color
from companion.table.draft import Draft
from companion.table.pieces import answer
from companion.ui.screens.photo.held import cut_close_ups
from companion.ui.screens.photo.screen_state import DRAFT, Correcting, Detour, PhotoScreen
from companion.ui.shell.bookmarks import SCREEN
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId


async def save(ui: GameContext, draft: Draft) -> None:
    await DRAFT.save(ui.client, draft)
    await SCREEN.save(ui.client, ScreenId.PHOTO)
    await cut_close_ups(ui, draft, (city for color in Color for city in draft.stations(color)))


async def change(ui: GameContext, how: Callable[[Draft], Draft]) -> None:
    if draft := DRAFT.of(ui.client):
        await save(ui, how(draft))


async def settle(ui: GameContext, spots: tuple[str, ...], color: Color | None) -> None:
    """Take an answer to "Who has it?". A double's other track is then asked about."""
    if not (draft := DRAFT.of(ui.client)):
        return
    changes, detour = answer(draft.found.owners, spots, color), ui.state(PhotoScreen).detour
    await save(ui, draft.settled(changes))
    if not isinstance(detour, Correcting):
        show(ui, None)
    elif rest := tuple(spot for spot in spots if spot not in changes):
        show(ui, replace(detour, unanswered=rest))
    else:
        show(ui, detour.then)


def show(ui: GameContext, detour: Detour | None) -> None:
    ui.state(PhotoScreen).detour = detour


async def discard(ui: GameContext) -> None:
    await DRAFT.save(ui.client, None)
    show(ui, None)
