"""A game again, move by move."""

from dataclasses import dataclass, field

import flet as ft

from companion.rules.events import Event
from companion.rules.game import Game
from companion.ui import theme
from companion.ui.map.camera import MapArea
from companion.ui.map.panel import map_panel
from companion.ui.map.scene import scene_of
from companion.ui.shell.bookmarks import SCORES_HIDDEN
from companion.ui.shell.context import GameContext
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import empty_state, plain_page, title_bar
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import ONE_LINE, body, fitted, note, small, spoken, strong
from companion.wording.events import narrate
from companion.wording.language import _
from companion.wording.phrases import n_points, n_trains_left
from companion.wording.players import name_of


@dataclass
class _Replay:
    frames: list[tuple[Game, Event]] = field(default_factory=list)
    at: int = 0

    def step(self, by: int) -> None:
        self.jump(self.at + by)

    def jump(self, to: int) -> None:
        self.at = min(max(to, 0), len(self.frames) - 1)


async def enter(ui: GameContext) -> None:
    ui.state(_Replay).frames = ui.client.replay()


def build(ui: GameContext) -> ft.Control:
    replay = ui.state(_Replay)
    if not replay.frames:
        text = _("Come back once a route is claimed.")
        empty = empty_state(ui, ft.Icons.PLAY_CIRCLE_OUTLINE, _("No moves yet"), text)
        return plain_page(ui, _("Replay"), [empty])
    game, event = replay.frames[replay.at]
    text = narrate(event)
    before = replay.frames[replay.at - 1][0].owners if replay.at else {}
    last = len(replay.frames) - 1

    def board() -> ft.Control:
        new = tuple(track for track in game.owners if track not in before)
        return map_panel(ui, game.board, scene_of(game, spotlight=new), MapArea())

    def listing() -> ft.Control:
        rows: list[ft.Control] = [
            small(_("Move {number} of {moves}", number=replay.at + 1, moves=last + 1)),
            spoken(strong(text, size=theme.LARGE), text, live_region=True),
        ]
        for player in game.players:
            figures = n_trains_left(game.trains_left(player))
            if not (ui.game.in_play and SCORES_HIDDEN.of(ui.client)):
                figures += f" · {n_points(game.marker(player))}"
            row = ft.Row(
                [
                    badge(player.color, 24),
                    body(name_of(player), expand=True, **ONE_LINE),
                    fitted(figures, theme.MUTED),
                ]
            )
            rows.append(spoken(row, f"{name_of(player)}: {figures}"))
        if ui.game.keeps_secrets:
            rows.append(note(_("Tickets are left out until the reveal.")))
        return scrolling(rows)

    back, onward = replay.at > 0, replay.at < last
    controls = [
        icon_button(
            ft.Icons.FIRST_PAGE,
            _("First move"),
            ui.on(replay.jump, 0) if back else None,
            framed=True,
        ),
        button(_("Previous"), ui.on(replay.step, -1) if back else None, primary=False, narrow=True),
        button(_("Next"), ui.on(replay.step, 1) if onward else None, narrow=True),
        icon_button(
            ft.Icons.LAST_PAGE,
            _("Last move"),
            ui.on(replay.jump, last) if onward else None,
            framed=True,
        ),
    ]
    return split(
        ui, title_bar(ui, _("Replay")), Focus.BOTH, board, listing, [ft.Row(controls, spacing=6)]
    )
