"""Seating the app as a player."""

from dataclasses import dataclass

import flet as ft

from companion.board import Color
from companion.rules import actions
from companion.rules.options import Strength
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.items import list_item
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import heading, small
from companion.wording.advice import describe_strength
from companion.wording.language import _
from companion.wording.pieces import color_label

_ICON = ft.Icons.SMART_TOY_OUTLINED


@dataclass
class _Choice:
    strength: Strength = Strength.GENTLE


def rival_item(ui: GameContext) -> list[ft.Control]:
    game = ui.game
    people = len(game.players) - len(game.options.rivals)
    if not (game.in_play and people and len(game.players) < game.board.max_players):
        return []
    detail = _("For a game on your own, or one more seat")
    return [list_item(_ICON, _("Let the app play a colour"), ui.opens(_choosing, ui), detail)]


def _choosing(ui: GameContext) -> ft.Control:
    game, choice = ui.game, ui.state(_Choice)

    def strength(each: Strength) -> ft.Control:
        label, detail = describe_strength(each)
        tap = ui.on(setattr, choice, "strength", each)
        return list_item(_ICON, label, tap, detail, selected=each is choice.strength)

    colors = [
        list_item(
            badge(color, 24),
            color_label(color),
            ui.on(_seat, ui, color),
            spoken=_("The app plays {name}", name=color_label(color)),
        )
        for color in game.board.player_colors
        if not game.player_in(color)
    ]
    how = small(_("It has cards and tickets of its own. You place its trains."))
    content = [how, *map(strength, Strength), heading(_("Its colour")), *colors]
    return sheet(ui, _("Let the app play a colour"), content)


async def _seat(ui: GameContext, color: Color) -> None:
    async def hand_over() -> None:
        options = ui.game.options.with_rivals({color: ui.state(_Choice).strength})
        await act(ui, actions.SetOptions(options))

    if not ui.game.turns.following:  # it must know when its turn has come
        await act(ui, actions.FollowTurns(True))
    await act(ui, actions.AddPlayer(ui.client.view.next_player_id, color), hand_over)
