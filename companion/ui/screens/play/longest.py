"""The longest path so far."""

from dataclasses import dataclass

import flet as ft

from companion.scoring.evidence import Evidence
from companion.scoring.longest import longest_path
from companion.table.screen_id import ScreenId
from companion.ui import theme
from companion.ui.map.camera import shot_of
from companion.ui.map.panel import look_at, map_panel
from companion.ui.map.scene import scene_of
from companion.ui.shell.context import GameContext
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.game_frame import game_frame
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.split import Focus
from companion.ui.widgets.text import strong
from companion.wording.language import _
from companion.wording.phrases import n_trains
from companion.wording.players import name_of


@dataclass
class _Shown:
    player: int | None = None


def build(ui: GameContext) -> ft.Control:
    game, shown = ui.game, ui.state(_Shown)
    paths = {player.id: longest_path(player.routes) for player in game.players}
    ranked = sorted(game.players, key=lambda player: -paths[player.id].length)
    chosen = shown.player if shown.player in paths else ranked[0].id
    evidence = Evidence.of(paths[chosen])

    def show(player_id: int) -> None:
        shown.player = player_id
        look_at(ui, shot_of(Evidence.of(paths[player_id])))

    def listing() -> ft.Control:
        rows = [
            list_item(
                badge(player.color),
                f"{name_of(player)}: {n_trains(paths[player.id].length)}",
                ui.on(show, player.id),
                selected=player.id == chosen,
            )
            for player in ranked
        ]
        return scrolling([strong(_("Longest path so far"), size=theme.LARGE), *rows])

    def board() -> ft.Control:
        return map_panel(ui, game.board, scene_of(game, evidence=evidence), shot_of(evidence))

    back = ft.Row([button(_("Back to the map"), ui.to(ScreenId.MAP))])
    return game_frame(ui, Focus.BOTH, board, listing, [back])
