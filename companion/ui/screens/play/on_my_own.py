"""Advice with no record of the game: one player photographs the board and their own tickets."""

import flet as ft

from companion.rules.game import Game
from companion.rules.options import Options
from companion.ui.screens.game_actions import GameActions
from companion.ui.shell.bookmarks import RECORDING
from companion.ui.shell.context import GameContext
from companion.ui.shell.places import Place
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.items import list_item
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.people import player_choices
from companion.wording.language import _


def which_colour(ui: GameContext) -> ft.Control:
    async def choose(player: int) -> None:
        await RECORDING.change(ui.client, player=player)

    choices = player_choices(ui, ui.game.players, lambda name: _("I am {name}", name=name), choose)
    others = list_item(
        ft.Icons.GROUP_ADD_OUTLINED, _("Someone is missing"), ui.to(ScreenId.PLAYERS)
    )
    return plain_page(ui, _("Which colour is yours?"), [*choices, others], narrow=True)


def new_game_item(ui: GameContext, offers: GameActions) -> ft.Control:
    async def start() -> None:
        game_id = await offers.start_advice(Game(Options(ui.game.board.id)))
        await ui.router.go(Place(ScreenId.PHOTO, game_id), replacing=True)

    return list_item(ft.Icons.RESTART_ALT, _("This is another game"), ui.on(start))
