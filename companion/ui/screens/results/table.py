"""One table for everyone: the players across, and where their points come from down."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.board import Category, Color
from companion.history.summary import POINTS, Seat
from companion.rules.game import Game
from companion.ui import theme
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import pressable
from companion.ui.widgets.layout import stack
from companion.ui.widgets.text import fitted, spoken
from companion.wording.language import _, ngettext
from companion.wording.phrases import number
from companion.wording.players import name_of
from companion.wording.results import category_label

OnCell = Callable[[Color, Category | None], Handler]
"""The category is None for a player's total."""

_LABELS = 88  # their width
_RULE = ft.Border.only(top=ft.BorderSide(1, theme.LINE))
_DOUBLE_RULE = ft.Border.only(top=ft.BorderSide(2, theme.INK))


def score_table(game: Game, seats: Sequence[Seat], on_cell: OnCell | None = None) -> ft.Control:
    """With no `on_cell` it is only to be read, and so can be lower."""
    ranked, height = sorted(seats, key=lambda seat: seat.rank), theme.TARGET if on_cell else 32

    def cell(points: int, said: str, tap: Handler | None, is_total: bool = False) -> ft.Control:
        size, font = (theme.LARGE, theme.STRONG) if is_total else (18, theme.BODY)
        figure = fitted(number(points), theme.BAD if points < 0 else theme.INK, size, font)
        face = ft.Container(figure, height=height, alignment=ft.Alignment.CENTER)
        return pressable(face, said, tap, expand=True) if tap else spoken(face, said, expand=True)

    def row(label: str, cells: list[ft.Control], rule: ft.Border | None = _RULE) -> ft.Control:
        name = ft.Container(fitted(label, theme.MUTED, letters=11), width=_LABELS)
        parts = [ft.Semantics(content=name, exclude_semantics=True), *cells]
        return ft.Container(ft.Row(parts, spacing=0), border=rule)

    def line(label: str, points: list[int], category: Category | None) -> ft.Control:
        cells = [
            cell(
                n,
                f"{name_of(s.who)}. {label}: {number(n)}",
                on_cell(s.color, category) if on_cell and category else None,
            )
            for s, n in zip(ranked, points, strict=True)
        ]
        return row(label, cells)

    def total(seat: Seat) -> ft.Control:
        said = ngettext(
            "{n} point, place {rank}", "{n} points, place {rank}", seat.total, rank=seat.rank
        )
        tap = on_cell(seat.color, None) if on_cell else None
        return cell(seat.total, f"{name_of(seat.who)}, {said}", tap, is_total=True)

    def head(seat: Seat) -> ft.Control:
        parts = [badge(seat.color, 22), fitted(name_of(seat.who), letters=7)]
        column = ft.Column(parts, spacing=0, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
        return ft.Semantics(content=column, exclude_semantics=True, expand=True)

    starts = [0 if game.pad else game.options.head_start(seat.color) for seat in ranked]
    rows = [row("", list(map(head, ranked)), None)]
    rows += [line(_("Head start"), starts, None)] if any(starts) else []
    rows += (
        line(category_label(c, game.variant.bonuses), [s.figure(POINTS[c]) for s in ranked], c)
        for c in game.board.categories(game.variant)
    )
    return stack([*rows, row(_("Total"), list(map(total, ranked)), _DOUBLE_RULE)], 0)
