"""Undo and redo. A hand of tickets is an entry for each card, and goes back in one tap."""

from companion.rules.actions import Redo, Undo
from companion.ui.shell.bookmarks import Bookmark
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import act
from companion.wording.language import _

_HANDS = Bookmark[tuple[tuple[int, int], ...]]("hands", tuple[tuple[int, int], ...], ())
"""The first and the last entry of each hand that this device has recorded."""


async def join(ui: GameContext, since: int) -> None:
    """Make one step of what this device has recorded since the log had that length."""
    if (last := ui.client.view.length) > since + 1:
        await _HANDS.save(ui.client, (*_HANDS.of(ui.client), (since + 1, last)))


async def revise(ui: GameContext, step: Undo | Redo) -> None:
    hands = (range(first, last + 1) for first, last in _HANDS.of(ui.client))
    hand = next((entries for entries in hands if step.entry in entries), None)
    if hand is None:
        await act(ui, step)
        return

    async def go_on() -> None:
        view, is_undo = ui.client.view, isinstance(step, Undo)
        if (following := view.undo if is_undo else view.redo) and following.entry in hand:
            await act(ui, following, go_on)
        else:
            told = _("Undone: {entry}", entry=_("a hand of tickets"))
            ui.overlays.notify(
                told if is_undo else _("Redone: {entry}", entry=_("a hand of tickets"))
            )

    await go_on()
