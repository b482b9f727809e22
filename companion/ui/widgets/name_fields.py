"""The fields in which players' names are typed. A name is recorded at the next tap."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.board.names import collapse_spaces
from companion.rules import actions
from companion.rules.game import MAX_NAME, Player
from companion.ui.shell.context import GameContext
from companion.ui.widgets import fields
from companion.ui.widgets.acting import act
from companion.wording.language import _
from companion.wording.pieces import color_label


@dataclass
class _Typing:
    texts: dict[int, str] = field(default_factory=dict)
    fields: dict[int, Hashable] = field(default_factory=dict)  # which field each was typed in
    unsaved: set[int] = field(default_factory=set)
    keystrokes: dict[int, int] = field(default_factory=dict)


def name_field(ui: GameContext, player: Player) -> ft.Control:
    """A field that is left alone while it agrees with the game, and replaced after an undo."""
    typing = ui.state(_Typing)
    text = typing.texts.get(player.id)
    identity: Hashable
    if text is not None and (
        player.id in typing.unsaved or collapse_spaces(text) == player.given_name
    ):
        identity = typing.fields[player.id]
    else:
        text = player.given_name
        identity = player.id, text, typing.keystrokes.get(player.id, 0)

    def typed(text: str) -> None:
        typing.texts[player.id], typing.fields[player.id] = text, identity
        typing.keystrokes[player.id] = typing.keystrokes.get(player.id, 0) + 1
        typing.unsaved.add(player.id)
        ui.taps.unsaved = partial(_save, ui)

    label = _("{color}’s name", color=color_label(player.color))
    save = ui.on(lambda: None)  # any tap saves the typing first
    return fields.field(ui, (identity, player.color), label, text, typed, save, MAX_NAME)


async def _save(ui: GameContext) -> None:
    typing = ui.state(_Typing)
    for player in ui.game.players:
        if player.id in typing.unsaved:
            try:
                if (name := collapse_spaces(typing.texts[player.id])) != player.given_name:
                    await act(ui, actions.Rename(player.id, name))
            finally:
                # Only now, or a redraw during the save would put the old name back.
                typing.unsaved.discard(player.id)
