"""Saying who is to play, who set off the last round, and who still has a turn in it."""

from functools import partial

import flet as ft

from companion.rules import actions
from companion.rules.game import Player
from companion.rules.turns import (
    is_last_round,
    last_round_is_due,
    out_of_trains,
    round_after,
    still_to_play,
)
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.people import player_choices
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body
from companion.wording.language import _, ngettext
from companion.wording.players import name_of


async def after_catching_up(ui: GameContext) -> None:
    """Some of those pieces may have set off the last round, or been final turns."""
    if last_round_is_due(ui.game) and len(low := out_of_trains(ui.game)) == 1:
        await _start_last_round(ui, low[0])
    elif last_round_is_due(ui.game) or is_last_round(ui.game):
        ask(ui)


def ask(ui: GameContext) -> None:
    ui.overlays.show(partial(_question, ui))


async def _start_last_round(ui: GameContext, player: int) -> None:
    async def then() -> None:
        ask(ui)

    await act(ui, actions.StartLastRound(player), then)


def _question(ui: GameContext) -> ft.Control:
    game = ui.game
    if is_last_round(game):
        return _last_round(ui)
    if last_round_is_due(game):
        heading = ngettext(
            "Who was first down to {n} train or fewer?",
            "Who was first down to {n} trains or fewer?",
            game.board.last_round_trains,
        )
        choices = player_choices(
            ui,
            [game.player(player) for player in out_of_trains(game)],
            lambda name: _("{name} was first", name=name),
            partial(_start_last_round, ui),
        )
        return sheet(ui, heading, [body(_("That player takes the very last turn.")), *choices])
    choices = player_choices(
        ui,
        game.players,
        lambda name: _("{name} is to play", name=name),
        lambda player: act(ui, actions.TurnOf(player)),
    )
    return sheet(ui, _("Who is to play now?"), choices)


def _last_round(ui: GameContext) -> ft.Control:
    game, waiting = ui.game, still_to_play(ui.game)

    async def stay() -> None:
        ask(ui)

    def row(player: Player) -> ft.Control:
        left = player.id in waiting
        return list_item(
            badge(player.color),
            name_of(player),
            ui.on(act, ui, actions.FinalTurn(player.id, not left), stay),
            _("Still to play") if left else _("Has played"),
            ft.Icon(ft.Icons.CHECK_BOX_OUTLINE_BLANK if left else ft.Icons.CHECK_BOX),
            key=f"final-{player.id}",
        )

    rows = [row(game.player(player)) for player in round_after(game, game.turns.trigger or 0)]
    text = body(_("Tap whoever has had their final turn."))
    return sheet(ui, _("The last round"), [text, *rows], [button(_("Done"), ui.dismiss)])
