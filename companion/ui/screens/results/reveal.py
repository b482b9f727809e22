"""The reveal: the score grows step by step, and the players change places as it does."""

from collections.abc import Callable
from dataclasses import dataclass

import flet as ft

from companion.scoring.result import PlayerScore
from companion.ui import theme
from companion.ui.app import App
from companion.ui.screens.results.winner import caveats, verdict
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, button_row
from companion.ui.widgets.game_frame import steps
from companion.ui.widgets.layout import card, room_in_card, scrolling, stack
from companion.ui.widgets.pages import centred, footer, page_width
from companion.ui.widgets.split import Focus, column_width, split
from companion.ui.widgets.text import ONE_LINE, small, spoken, strong, title
from companion.words import count, number, signed


@dataclass(frozen=True)
class Stage:
    name: str
    points: Callable[[PlayerScore], int]
    detail: Callable[[PlayerScore], str]


STAGES = (
    Stage("Routes", lambda s: s.route_points, lambda s: count(len(s.player.routes), "route")),
    Stage(
        "Tickets",
        lambda s: s.ticket_points,
        lambda s: f"{s.tickets_completed} of {len(s.tickets)} completed",
    ),
    Stage("Stations", lambda s: s.station_points, lambda s: f"{len(s.stations)} built"),
    Stage(
        "European Express",
        lambda s: s.bonus_points,
        lambda s: f"Longest path: {count(s.longest_path, 'train')}",
    ),
    Stage("Winner", lambda s: 0, lambda s: f"Place {s.rank}"),
)

_AROUND = 205  # about the height of the steps, the heading and the buttons
_GLIDE = ft.Animation(500, ft.AnimationCurve.EASE_IN_OUT)


def build(app: App) -> ft.Control:
    step, result = app.seat.bookmark.reveal_step, app.seat.view.result
    last = step == len(STAGES) - 1
    top = (
        verdict(result)
        if last
        else stack(
            [small(f"Step {step + 1} of {len(STAGES)}"), title(STAGES[step].name, size=30)], 2
        )
    )
    skip = app.on(show_stage, app, len(STAGES))
    actions = [button("Score sheet", skip)]
    if not last:
        onward = button(
            f"Next: {STAGES[step + 1].name.split()[-1]}", app.on(show_stage, app, step + 1)
        )
        actions = [button("Skip to the end", skip, primary=False), onward]
    notes, controls = caveats(result) if step == 0 else [], [button_row(actions)]
    width, height = app.size
    if app.is_low:
        race = scrolling([_race(app, step, width - column_width(app), height)], middle=True)
        words = scrolling([top, *notes])
        return split(app, steps(app), Focus.BOTH, lambda: race, lambda: words, controls)
    race = _race(app, step, page_width(app), height - _AROUND * app.text_scale)
    return centred(app, [steps(app), scrolling([top, race, *notes]), footer(controls)])


async def show_stage(app: App, step: int) -> None:
    winner = app.seat.view.result.standings[0].player
    await app.seat.mark(reveal_step=step, player=winner.id)


def _race(app: App, step: int, width: float, height: float) -> ft.Control:
    """A card for each player, drawn closer together if that brings all within this room."""
    result = app.seat.view.result

    def so_far(score: PlayerScore, step: int = step) -> int:
        return sum(stage.points(score) for stage in STAGES[: step + 1])

    last = step == len(STAGES) - 1
    order = result.standings if last else sorted(result.players, key=lambda s: -so_far(s))
    most = max(1, *(so_far(s, n) for s in result.players for n in range(len(STAGES))))
    bare = 24 + 44 * app.text_scale  # the lines of text, the bar and the gap to the next card
    room = height - 2 * theme.MARGIN + theme.GAP
    inset = min(max((room / len(order) - bare) / 2, 3), theme.MARGIN)
    pitch, length = bare + 2 * inset, room_in_card(width)

    def row(score: PlayerScore) -> ft.Control:
        stage, total = STAGES[step], so_far(score)
        gain = stage.points(score)
        words = ft.Column(
            [strong(score.name, **ONE_LINE), small(stage.detail(score), **ONE_LINE)],
            spacing=0,
            expand=True,
        )
        change = strong(
            "" if last or not step else signed(gain), theme.BAD if gain < 0 else theme.GOOD
        )
        figure = strong(number(total), size=theme.TITLE)
        bar = ft.Container(
            width=max(length * total / most, 8),
            height=8,
            bgcolor=theme.PAINTS[score.color][0],
            border=ft.Border.all(1, theme.MUTED),
            border_radius=4,
            animate=_GLIDE,
        )
        content = stack([ft.Row([badge(score.color, 32), words, change, figure]), ft.Row([bar])], 6)
        return ft.Container(
            spoken(card(content, inset), f"{score.name}: {total} points. {stage.detail(score)}"),
            top=order.index(score) * pitch,
            left=0,
            right=0,
            animate_position=_GLIDE,
        )

    return ft.Stack([row(score) for score in result.players], height=len(order) * pitch - theme.GAP)
