"""The map in Play along, with the referee on."""

from functools import partial

import flet as ft

from companion.board import Track
from companion.rules import actions
from companion.ui.map.camera import MapArea
from companion.ui.screens.entry import marking
from companion.ui.screens.guests import watching
from companion.ui.screens.play import (
    claiming,
    message,
    networks,
    rival,
    scoreboard,
    state_of_play,
    tools,
)
from companion.ui.screens.results.step import STEP
from companion.ui.screens.tunnel.verdict import instructions
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.acting import act
from companion.ui.widgets.buttons import icon_button, tool
from companion.ui.widgets.chips import live_facts, player_row
from companion.ui.widgets.game_frame import way_out
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import banner
from companion.wording.language import _

_TAPS = marking.MapTaps(claiming.tap_track, claiming.tap_city, claiming.hold)
_TOP_INSET = ft.Padding.only(top=4, bottom=2)


def build(ui: GameContext) -> ft.Control:
    if not ui.game.in_play:
        return marking.build(ui, instructions(ui) or [_game_over(ui)])
    mover, placed = ui.client.mover, rival.placed(ui)
    lit = (placed,) if isinstance(placed, Track) else watching.tunnel_track(ui)
    opening = networks.area_of(mover) if mover else MapArea(readable=True)
    opening = MapArea() if ui.viewport.is_tablet else opening

    def board() -> ft.Control:
        if marking.focus(ui) is Focus.LIST:
            return marking.listing(ui, _TAPS)
        return marking.board_map(ui, _TAPS, opening, lit)

    if ui.viewport.is_tablet:
        told = watching.unfolding(ui) or [message.build(ui)]
        return scoreboard.build(ui, _top(ui), board(), told, tools.main_row(ui))
    chips = player_row(ui, partial(live_facts, ui), networks.choose)
    controls = [message.build(ui), chips, tools.main_row(ui)]
    return split(ui, _top(ui), Focus.MAP, board, ft.Container, controls)


def _top(ui: GameContext) -> ft.Control:
    def ends(_key: str) -> list[ft.Control]:
        more = icon_button(ft.Icons.MORE_HORIZ, _("More"), ui.opens(tools.more, ui))
        return [*(way_out(ui) or [ft.Container(width=8)]), more]

    first, last = ui.memo(("top", ui.router.origin), ends)
    middle = ft.Container(state_of_play.build(ui), expand=True, padding=_TOP_INSET)
    return ft.Row([first, middle, last], spacing=4)


def _game_over(ui: GameContext) -> ft.Control:
    reopen = tool(ft.Icons.REPLAY, _("Reopen"), ui.on(_reopen, ui))
    log = tool(ft.Icons.HISTORY, _("Log"), ui.to(ScreenId.LOG))
    return ft.Row([banner(_("Game over"), ft.Icons.FLAG, expand=3), log, reopen], spacing=6)


async def _reopen(ui: GameContext) -> None:
    await STEP.save(ui.client, None)
    await act(ui, actions.Reopen())
