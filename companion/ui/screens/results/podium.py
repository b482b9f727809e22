"""The winner, in their colour, above a podium."""

import math
import re
from collections.abc import Sequence
from functools import cache

import flet as ft

from companion.history.summary import Seat
from companion.ui import theme
from companion.ui.art.shapes import Fill, placed
from companion.ui.art.svg import svg
from companion.ui.widgets.badges import badge
from companion.ui.widgets.text import fitted, spoken, title
from companion.wording.language import _
from companion.wording.phrases import n_points, number, sentences
from companion.wording.players import name_of, short_name
from companion.wording.results import won_with

_LOWEST_STEP = 52
_WIDEST_STEP = 110
_BESIDE_THE_TOTAL = re.compile(r" (?=\S*\d+\D{0,5}$)|(?<=\d) (?=\D{1,4}$)")  # never alone on a line
_CENTRE = ft.CrossAxisAlignment.CENTER


def podium(seats: Sequence[Seat], width: float, height: float, sky: float = 0) -> ft.Control:
    """It is about as high as asked, and higher if the winners' names need it.

    `sky` is more room above, for its owner to cut off.
    """
    ranked = sorted(seats, key=lambda seat: seat.rank)
    winners = [seat for seat in ranked if seat.rank == 1]
    paint, ink = theme.PAINTS[winners[0].color if len(winners) == 1 else "locomotive"]
    said = won_with([name_of(seat.who) for seat in winners], winners[0].total)
    across = min((width - 2 * theme.GAP) / len(seats) - 3, _WIDEST_STEP)
    rise = max(height * 0.4 - _LOWEST_STEP, 24) / max(ranked[-1].rank - 1, 2)

    def step(seat: Seat) -> ft.Control:
        figures = [
            fitted(number(seat.total), paint, theme.TITLE - 4 * (seat.rank > 1), theme.STRONG),
        ]
        block = ft.Container(
            ft.Column([*figures], spacing=0, horizontal_alignment=_CENTRE),
            width=across,
            height=_LOWEST_STEP + rise * (ranked[-1].rank - seat.rank),
            bgcolor=ink,
            padding=ft.Padding.only(top=theme.GAP),
            border_radius=ft.BorderRadius.vertical(top=6),
        )
        name = fitted(short_name(seat.who), ink, font=theme.STRONG, letters=int(across / 8))
        column = ft.Column(
            [badge(seat.color, 30), name, block],
            spacing=2,
            width=across,
            horizontal_alignment=_CENTRE,
        )
        place = _("Place {rank}", rank=seat.rank)
        return spoken(column, sentences(f"{name_of(seat.who)}: {n_points(seat.total)}.", place))

    size = min(width / 10, height / 10, 52) * (1 if len(said) < 30 else 0.7)
    trophy = ft.Icon(ft.Icons.EMOJI_EVENTS, color=ink, size=height * 0.17)
    unbroken = _BESIDE_THE_TOTAL.sub("\N{NO-BREAK SPACE}", said)
    words = title(unbroken, ink, max(size, theme.LARGE), text_align=ft.TextAlign.CENTER)
    words.margin = ft.Margin.symmetric(horizontal=theme.MARGIN)
    steps = ft.Row(
        [step(seat) for seat in (*ranked[1::2][::-1], *ranked[::2])],
        spacing=3,
        alignment=ft.MainAxisAlignment.CENTER,
        vertical_alignment=ft.CrossAxisAlignment.END,
        margin=ft.Margin.only(top=height * 0.04),
    )
    content = ft.Container(
        ft.Column([trophy, spoken(words, said, header=True), steps], horizontal_alignment=_CENTRE),
        width=width,
        padding=ft.Padding(theme.GAP, height * 0.05 + sky, theme.GAP, 0),
    )
    rays = ft.Image(_rays(paint, ink), fit=ft.BoxFit.FILL, exclude_from_semantics=True)
    layers: list[ft.Control] = [ft.Container(rays, left=0, top=0, right=0, bottom=0), content]
    return ft.Container(ft.Stack(layers), bgcolor=paint, clip_behavior=ft.ClipBehavior.HARD_EDGE)


@cache
def _rays(paint: str, ink: str) -> bytes:
    ray = ((0, 0), (200, -11), (200, 11))
    rays = (placed([ray], (50, 100), angle=-math.pi * step / 14)[0] for step in range(15))
    return svg([Fill(tuple(rays), theme.blend(paint, ink, 0.08))], 100, 100)
