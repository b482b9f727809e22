"""A tunnel's verdict, and what becomes of each card afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass

import flet as ft

from companion.board import Board, Card
from companion.rules.tunnel import Surcharge, Turned, in_words
from companion.ui import theme
from companion.ui.app import App
from companion.ui.widgets.cards import card_picture
from companion.ui.widgets.layout import card, stack
from companion.ui.widgets.text import banner, body, heading, note, small, spoken, strong
from companion.words import count


def verdict(due: Surcharge) -> list[ft.Control]:
    content = [_turned(turned) for turned in due.turned]
    content = content or [body("No card could be turned, so nothing is added.")]
    cost = f"It costs {count(due.extra, 'more card')}." if due.extra else "No extra cost."
    content.append(banner(cost, ft.Icons.ADD_CIRCLE if due.extra else ft.Icons.CHECK_CIRCLE))
    if due.all_locomotives:
        content.append(
            note(
                "The offer was all locomotives, so only revealed locomotives count, even on a "
                "coloured tunnel, and only locomotives can pay for them."
            )
        )
    if due.extra:
        content += [
            heading("Pay with any one of these" if len(due.ways) > 1 else "Pay with"),
            *map(_way, due.ways),
        ]
    return content


def _turned(turned: Turned) -> ft.Control:
    word, color = ("Matches", theme.BAD) if turned.matches else ("No match", theme.GOOD)
    words = stack([strong(word, color), small(turned.reason)], 0)
    words.expand = True
    row = ft.Row(
        [
            card_picture(turned.card, 44),
            words,
            strong("+1" if turned.matches else "0", color, theme.LARGE),
        ]
    )
    return spoken(row, f"{turned.card.title()}: {word}. {turned.reason}")


def _way(cards: Sequence[Card]) -> ft.Control:
    row = ft.Row(
        [*(card_picture(card, 32) for card in cards), body(in_words(cards), expand=True)], spacing=4
    )
    return spoken(row, f"Pay with {in_words(cards)}")


@dataclass
class _Aftermath:
    notice: str | None = None
    lines: Sequence[str] = ()


def aftermath(app: App) -> list[ft.Control]:
    """What to do with the cards. It needs no answer, and goes when the notice changes."""
    told = app.state(_Aftermath)
    if told.notice != app.notice:
        return []
    return [card(note(" ".join(told.lines), ft.Icons.STYLE_OUTLINED, live=True))]


def tell_aftermath(
    app: App, board: Board, offer: Sequence[Card], due: Surcharge, paid: bool
) -> None:
    length = len(offer)
    if paid:
        points = count(board.route_points[length], "point")
        extra = f" and the {count(due.extra, 'extra card')}" if due.extra else ""
        steps = [
            f"Discard the {count(length, 'card')} offered{extra}.",
            f"Place {count(length, 'train')} and score {points}, as printed.",
        ]
    else:
        steps = [
            f"Take the {count(length, 'card')} offered back into your hand.",
            "The route stays open. A later attempt turns new cards.",
        ]
    if due.turned:
        steps.insert(1, "Discard the cards that were turned; nobody keeps them.")
    told = app.state(_Aftermath)
    told.notice, told.lines = app.notice, [*steps, "The turn is over."]
