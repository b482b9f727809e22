"""Pictures of train cards, and a pad to pick them from."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

import flet as ft

from companion.board import Board, Card
from companion.board.colors import GRAY
from companion.rules.prices import Price
from companion.ui import theme
from companion.ui.art.shapes import Fill, Shape, Stroke, box, closed, placed
from companion.ui.art.svg import svg
from companion.ui.art.symbols import SYMBOLS
from companion.ui.shell.context import Context
from companion.ui.widgets.badges import RIM
from companion.ui.widgets.buttons import choice, pressable
from companion.ui.widgets.layout import distinct, grid
from companion.ui.widgets.text import fitted, small, spoken
from companion.wording.language import _, ngettext
from companion.wording.pieces import cards_text, color_label, color_name, short_label

_WIDE, _HIGH = 70, 100


def card_picture(color: str, height: float = 48) -> ft.Control:
    """A card of this colour; gray stands for any one colour."""
    width = height * _WIDE / _HIGH
    return ft.Image(_card(color), width=width, height=height, exclude_from_semantics=True)


def card_back(height: float) -> ft.Control:
    """The top of the pile."""
    return ft.Container(
        ft.Icon(ft.Icons.QUESTION_MARK, color=theme.BRASS, size=height / 2),
        width=height * _WIDE / _HIGH,
        height=height,
        bgcolor=theme.NAVY,
        border=ft.Border.all(2, theme.BRASS),
        border_radius=height / 10,
    )


def card_place(number: int, height: float) -> ft.Control:
    """Where a card is still to be turned."""
    return ft.Container(
        small(str(number)),
        width=height * _WIDE / _HIGH,
        height=height,
        alignment=ft.Alignment.CENTER,
        border=ft.Border.all(2, theme.LINE),
        border_radius=6,
    )


def turned_cards(board: Board, cards: Sequence[Card], height: float) -> ft.Control:
    """The cards that have been turned for a tunnel, and places for the rest."""
    done, wanted = len(cards), board.tunnel_cards
    places = [card_place(n + 1, height) for n in range(done, wanted)]
    return spoken(
        ft.Row([*(card_picture(card, height) for card in cards), *places], tight=True),
        ngettext("{done} of {n} card turned", "{done} of {n} cards turned", wanted, done=done),
    )


@cache
def _card(color: str) -> bytes:
    fill, mark = theme.PAINTS[color]
    face = box(10, 10, _WIDE - 10, _HIGH - 10)
    shapes: list[Shape] = [
        Stroke(closed([face]), RIM, 20, rounded=True),
        Stroke(closed([face]), fill, 15, rounded=True),
        Fill((face,), fill),
        Stroke(closed([face]), theme.blend(fill, mark, 0.45), 2, rounded=True),
    ]
    if SYMBOLS[color]:
        shapes.append(Fill(placed(SYMBOLS[color], (_WIDE / 2, _HIGH / 2), 15), mark))
    return svg(shapes, _WIDE, _HIGH)


def _fan(pictures: Iterable[ft.Control]) -> ft.Control:
    return ft.Row(list(pictures), spacing=4, run_spacing=4, wrap=True)


def card_row(cards: Sequence[Card], height: float = 48) -> ft.Control:
    return spoken(
        _fan(card_picture(card, height) for card in cards),
        _("Cards: {cards}", cards=cards_text(cards)),
    )


def price_row(price: Price, height: float = 48) -> ft.Control:
    rest = [price.color or GRAY] * (price.cards - price.locomotives)
    return _fan(card_picture(card, height) for card in [Card.LOCOMOTIVE] * price.locomotives + rest)


def captioned_rows(rows: Iterable[tuple[str, Sequence[Card]]], height: float) -> list[ft.Control]:
    """Groups of cards side by side, as far as they fit."""
    groups: list[ft.Control] = [
        ft.Column([small(caption), card_row(cards, height)], spacing=2)
        for caption, cards in rows
        if cards
    ]
    return [ft.Row(groups, spacing=24, run_spacing=theme.GAP, wrap=True)] if groups else []


def card_face(card: Card, height: float, short: bool = False) -> ft.Control:
    """A card with its name under it."""
    name = short_label(card) if short else color_label(card)
    parts = [card_picture(card, height), fitted(name, letters=7 if short else 12)]
    return ft.Column(parts, spacing=0, horizontal_alignment=ft.CrossAxisAlignment.CENTER)


def card_pad(
    ui: Context,
    cards: Sequence[Card],
    pick: Callable[[Card], object],
    label: Callable[[Card], str] = color_label,
    compact: bool = False,
) -> list[ft.Control]:
    """A button for each of these kinds of card. `label` names one for screen readers."""
    roomy = ui.viewport.size[1] >= 780 and not compact

    def key(card: Card) -> ft.Control:
        content = card_face(card, 56 if roomy else 36, short=ui.viewport.is_low or compact)
        return choice(content, label(card), ui.on(pick, card), padding=(1, 5), expand=True)

    columns = 5 if compact else 3 if roomy or len(cards) % 2 else 4
    if ui.viewport.is_low:
        columns = len(cards) if ui.viewport.text_scale <= 1 else 5
    return grid([key(card) for card in cards], min(len(cards), columns))


def hand(ui: Context, cards: list[Card], empty: str) -> ft.Control:
    """The cards picked so far; a tap takes one back."""

    def take_back(index: int) -> None:
        del cards[index : index + 1]

    held = (
        pressable(
            card_picture(card),
            _("Take back {card}", card=color_name(card)),
            ui.on(take_back, index),
            padding=ft.Padding.symmetric(horizontal=7.5),
        )
        for index, card in enumerate(cards)
    )
    if not cards:
        return ft.Row([ft.Container(height=theme.TARGET), small(empty, expand=True)], spacing=0)
    return ft.Row(distinct(list(held)), spacing=0, run_spacing=4, wrap=True)
