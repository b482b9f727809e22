"""A game again, move by move."""

from dataclasses import dataclass, field

import flet as ft

from companion.rules.game import Game
from companion.ui import theme
from companion.ui.app import App
from companion.ui.map.camera import Shot
from companion.ui.map.scene import scene_of
from companion.ui.widgets.badges import badge
from companion.ui.widgets.board import board_panel
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import empty_state, plain_page, title_bar
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import ONE_LINE, body, note, small, snug, spoken, strong
from companion.words import count


@dataclass
class _Reel:
    frames: list[tuple[Game, str]] = field(default_factory=list)
    at: int = 0

    def wind(self, by: int) -> None:
        self.at = min(max(self.at + by, 0), len(self.frames) - 1)


async def enter(app: App) -> None:
    app.state(_Reel).frames = app.seat.table.replay()


def build(app: App) -> ft.Control:
    reel = app.state(_Reel)
    if not reel.frames:
        return plain_page(
            app,
            "Replay",
            [
                empty_state(
                    app,
                    ft.Icons.PLAY_CIRCLE_OUTLINE,
                    "No moves yet",
                    "Come back once a route is claimed.",
                )
            ],
        )
    game, text = reel.frames[reel.at]
    before = reel.frames[reel.at - 1][0].owners if reel.at else {}
    last = len(reel.frames) - 1

    def board() -> ft.Control:
        new = tuple(track for track in game.owners if track not in before)
        return board_panel(app, game.board, scene_of(game, spotlight=new), Shot())

    def listing() -> ft.Control:
        rows: list[ft.Control] = [
            small(f"Move {reel.at + 1} of {last + 1}"),
            spoken(strong(text, size=theme.LARGE), text, live_region=True),
        ]
        for player in game.players:
            figures = f"{count(game.trains_left(player), 'train')} left"
            if not (app.seat.game.in_play and app.seat.bookmark.hide_scores):
                figures += f" · {count(game.route_points(player), 'point')}"
            row = ft.Row(
                [
                    badge(player.color, 24),
                    body(player.name, expand=True, **ONE_LINE),
                    snug(figures, theme.MUTED),
                ]
            )
            rows.append(spoken(row, f"{player.name}: {figures}"))
        if app.seat.game.keeps_secrets:
            rows.append(note("Tickets are left out until the reveal."))
        return scrolling(rows)

    back, onward = reel.at > 0, reel.at < last
    controls = [
        icon_button(
            ft.Icons.FIRST_PAGE,
            "First move",
            app.on(reel.wind, -last) if back else None,
            framed=True,
        ),
        button("Previous", app.on(reel.wind, -1) if back else None, primary=False, narrow=True),
        button("Next", app.on(reel.wind, 1) if onward else None, narrow=True),
        icon_button(
            ft.Icons.LAST_PAGE,
            "Last move",
            app.on(reel.wind, last) if onward else None,
            framed=True,
        ),
    ]
    return split(
        app, title_bar(app, "Replay"), Focus.BOTH, board, listing, [ft.Row(controls, spacing=6)]
    )
