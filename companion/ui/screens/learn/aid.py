"""The rules on one page, for a host to read out, show or print."""

import flet as ft

from companion.board import Board
from companion.learn.rule_cards import rule_cards
from companion.rules.rule import Rule
from companion.ui import theme
from companion.ui.shell.context import Context
from companion.ui.shell.transfer import Transfer
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import stack
from companion.ui.widgets.pages import plain_page, side_by_side
from companion.ui.widgets.pictures import shareable
from companion.ui.widgets.text import fitted, small, spoken, strong, title
from companion.wording.language import _, translate
from companion.wording.phrases import n_points, n_trains

_TURN = {
    Rule.GOAL: ft.Icons.EMOJI_EVENTS,
    Rule.TURN: ft.Icons.AUTORENEW,
    Rule.DRAW_CARDS: ft.Icons.STYLE,
    Rule.ROUTE_PRICE: ft.Icons.TRAIN,
    Rule.DRAW_TICKETS: ft.Icons.CONFIRMATION_NUMBER,
}
_THE_REST = {
    Rule.FERRY: ft.Icons.SAILING,
    Rule.TUNNEL: ft.Icons.LANDSCAPE,
    Rule.STATION_BORROWS: ft.Icons.HOUSE,
    Rule.LAST_ROUND: ft.Icons.FLAG,
    Rule.FINAL_SCORING: ft.Icons.FUNCTIONS,
}
_PAPER = theme.LIGHT  # in both themes, since it may be printed


def build(ui: Context, board: Board, transfer: Transfer) -> ft.Control:
    cards = rule_cards(board)

    def part(rule: Rule, icon: ft.IconData) -> ft.Control:
        card = cards[rule]
        words = ft.Column(
            [strong(card.title, _PAPER.ink), small(card.text, _PAPER.ink)], spacing=0, expand=True
        )
        row = ft.Row(
            [ft.Icon(icon, color=_PAPER.accent), words],
            vertical_alignment=ft.CrossAxisAlignment.START,
        )
        return spoken(row, f"{card.title}. {card.text}")

    first, second = (
        [part(*each) for each in half.items() if each[0] in cards] for half in (_TURN, _THE_REST)
    )
    name = title(translate(board.name), _PAPER.ink, text_align=ft.TextAlign.CENTER)
    page = ft.Container(
        stack([name, *side_by_side(ui, [*first, _points(board)], second)], theme.MARGIN),
        bgcolor=_PAPER.card,
        padding=theme.MARGIN,
    )
    width = ui.viewport.page_width - 2 * theme.MARGIN
    shown, send = shareable(ui, transfer, page, width, f"ttr-aid-{board.id}")
    return plain_page(ui, _("One-page aid"), [shown], [button(_("Share or print"), send)])


def _points(board: Board) -> ft.Control:
    def column(upper: ft.Control, lower: ft.Control) -> ft.Control:
        return ft.Column(
            [upper, lower], spacing=0, horizontal_alignment=ft.CrossAxisAlignment.CENTER
        )

    worth = sorted(board.route_points.items())
    cells = [
        column(
            fitted(_("Trains"), _PAPER.muted), fitted(_("Points"), _PAPER.ink, font=theme.STRONG)
        )
    ]
    cells += (
        column(fitted(str(n), _PAPER.muted), fitted(str(p), _PAPER.ink, font=theme.STRONG))
        for n, p in worth
    )
    row = ft.Row(cells, alignment=ft.MainAxisAlignment.SPACE_AROUND)
    said = ". ".join(f"{n_trains(n)}: {n_points(points)}" for n, points in worth)
    return spoken(ft.Container(row, bgcolor=_PAPER.tint, padding=6, border_radius=6), said)
