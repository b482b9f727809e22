"""The longest path so far."""

from dataclasses import dataclass

import flet as ft

from companion.scoring.evidence import Evidence
from companion.scoring.longest import longest_path
from companion.ui import theme
from companion.ui.app import App
from companion.ui.map.camera import shot_of
from companion.ui.map.scene import scene_of
from companion.ui.widgets.badges import badge
from companion.ui.widgets.board import board_panel, look_at
from companion.ui.widgets.buttons import button
from companion.ui.widgets.entries import entry
from companion.ui.widgets.game_frame import game_frame
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.split import Focus
from companion.ui.widgets.text import strong
from companion.words import count


@dataclass
class _Shown:
    player: int | None = None


def build(app: App) -> ft.Control:
    game, shown = app.seat.game, app.state(_Shown)
    paths = {player.id: longest_path(player.routes) for player in game.players}
    ranked = sorted(game.players, key=lambda player: -paths[player.id].length)
    chosen = shown.player if shown.player in paths else ranked[0].id
    evidence = Evidence.of(paths[chosen])

    def show(player_id: int) -> None:
        shown.player = player_id
        look_at(app, shot_of(Evidence.of(paths[player_id])))

    def listing() -> ft.Control:
        rows = [
            entry(
                badge(player.color),
                f"{player.name}: {count(paths[player.id].length, 'train')}",
                app.on(show, player.id),
                f"Score marker on {game.route_points(player)}",
                selected=player.id == chosen,
            )
            for player in ranked
        ]
        return scrolling([strong("Longest path so far", size=theme.LARGE), *rows])

    def board() -> ft.Control:
        return board_panel(app, game.board, scene_of(game, evidence=evidence), shot_of(evidence))

    back = ft.Row([button("Back to the map", app.on(app.go_in_game, "map"))])
    return game_frame(app, Focus.BOTH, board, listing, [back])
