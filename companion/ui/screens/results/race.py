"""The totals during the finale, as bars that grow and change places."""

import flet as ft

from companion.scoring.result import PlayerScore
from companion.table.finale import Beat, Stage
from companion.ui import theme
from companion.ui.shell.context import GameContext
from companion.ui.widgets.badges import badge
from companion.ui.widgets.text import ONE_LINE, fitted, spoken, strong
from companion.wording.phrases import n_points, number, signed
from companion.wording.players import name_of

_ROOM_FOR_BARS = 800  # the height of a screen, with text of the usual size
_GLIDE = ft.Animation(500, ft.AnimationCurve.EASE_IN_OUT)


def race(ui: GameContext, beat: Beat, counted: bool, width: float) -> ft.Control:
    """Until the beat is `counted`, its points are left out."""
    view, glide = ui.client.view, None if ui.viewport.reduces_motion else _GLIDE
    totals = {p: n - (0 if counted else beat.gains.get(p, 0)) for p, n in beat.totals.items()}
    order = sorted(view.result.players, key=lambda score: -totals[score.player.id])
    # Scaled to a round figure, since the winner's exact total is not to be given away.
    most = (max(max(each.totals.values()) for each in view.finale) // 50 + 1) * 50
    size = 30 if ui.viewport.is_tablet else theme.LARGE
    pitch = size * theme.LINE_HEIGHT * ui.viewport.text_scale + (20 if ui.viewport.is_tablet else 8)

    def said(score: PlayerScore) -> str:
        return f"{name_of(score.player)}: {n_points(totals[score.player.id])}."

    def column(score: PlayerScore) -> ft.Control:
        figure = fitted(number(totals[score.player.id]), size=theme.LARGE, font=theme.STRONG)
        middle, share = ft.CrossAxisAlignment.CENTER, width / len(order)
        content = ft.Column(
            [badge(score.color, 22), figure], spacing=0, horizontal_alignment=middle
        )
        left = order.index(score) * share
        return ft.Container(
            spoken(content, said(score)), width=share, top=0, left=left, animate_position=glide
        )

    if ui.viewport.size[1] / ui.viewport.text_scale < _ROOM_FOR_BARS and not ui.viewport.is_tablet:
        return ft.Stack(list(map(column, view.result.players)), height=56, key="in a row")

    def row(score: PlayerScore) -> ft.Control:
        name, total = name_of(score.player), totals[score.player.id]
        gain = (
            beat.gains.get(score.player.id) if counted and beat.stage is not Stage.ROUTES else None
        )
        change = strong(
            "" if gain is None else signed(gain),
            theme.BAD if (gain or 0) < 0 else theme.GOOD,
            size * 0.8,
        )
        words = strong(name, size=size * 0.8, expand=True, **ONE_LINE)
        figure = strong(number(total), size=size)
        bar = ft.Container(
            width=max(width * total / most, 5),
            height=6,
            bgcolor=theme.CHART_PAINTS[score.color],
            border=ft.Border.all(1, theme.INK),
            border_radius=3,
            animate=glide,
        )
        content = ft.Column(
            [ft.Row([badge(score.color, size), words, change, figure]), bar], spacing=0
        )
        return ft.Container(
            spoken(content, said(score)),
            top=order.index(score) * pitch,
            left=0,
            right=0,
            animate_position=glide,
        )

    return ft.Stack(
        [row(score) for score in view.result.players], height=len(order) * pitch, key="race"
    )
