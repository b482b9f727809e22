"""A tunnel's verdict, and what becomes of each card afterwards."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.board import Board, Card, Track
from companion.rules.tunnel import Surcharge
from companion.table.attempt import TunnelAttempt
from companion.ui import theme
from companion.ui.shell.context import Context
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.cards import card_picture
from companion.ui.widgets.layout import panel, stack
from companion.ui.widgets.numbers import number_choices
from companion.ui.widgets.text import banner, body, heading, note, small, spoken, strong
from companion.wording.language import _, ngettext
from companion.wording.phrases import n_points, sentences, signed
from companion.wording.pieces import cards_text, color_label, color_name, why_it_matches


def offered(attempt: TunnelAttempt) -> str:
    if not attempt.offer:
        return _("The offer is being laid down.")
    if attempt.offer[0] is Card.LOCOMOTIVE:
        return _("Only locomotives")
    return _("Paying in {color}, with any locomotives", color=color_name(attempt.offer[0]))


def how_many(board: Board, color: Card | None) -> str:
    """With no colour, it is whichever was paid."""
    ask = _("How many are of the colour paid, or locomotives?")
    if color is Card.LOCOMOTIVE:
        ask = _("How many are locomotives?")
    elif color:
        ask = _("How many are {color} or locomotives?", color=color_name(color))
    return sentences(turn_them(board), ask)


def turn_them(board: Board) -> str:
    cards = board.tunnel_cards
    return ngettext(
        "Turn {n} card from the draw pile.", "Turn {n} cards from the draw pile.", cards
    )


def counts(
    ui: Context, board: Board, chosen: int | None, on_tap: Callable[[int], Handler]
) -> list[ft.Control]:
    def matches(n: int) -> str:
        return ngettext("{n} card matches", "{n} cards match", n)

    return number_choices(
        ui, range(board.tunnel_cards + 1), -1 if chosen is None else chosen, matches, on_tap
    )


def extra_cost(extra: int, size: float = theme.NORMAL) -> ft.Control:
    if not extra:
        return banner(_("No extra cost."), ft.Icons.CHECK_CIRCLE, size=size)
    cost = ngettext("It costs {n} more card.", "It costs {n} more cards.", extra)
    return banner(cost, ft.Icons.ADD_CIRCLE, size=size)


def verdict(due: Surcharge) -> list[ft.Control]:
    content = [_turned(due, card) for card in due.turned]
    if not content and due.counted is None:
        content.append(body(_("No card could be turned, so nothing is added.")))
    content.append(extra_cost(due.extra))
    if due.all_locomotives:
        text = _(
            "The offer was all locomotives, so only revealed locomotives count, even on a "
            "coloured tunnel, and only locomotives can pay for them."
        )
        content.append(note(text))
    if due.extra:
        content.append(
            heading(_("Pay with any one of these") if len(due.ways) > 1 else _("Pay with"))
        )
        content += map(_way, due.ways)
    return content


def _turned(due: Surcharge, card: Card) -> ft.Control:
    matches, reason = due.matches(card), why_it_matches(due, card)
    word, color = (_("Matches"), theme.BAD) if matches else (_("No match"), theme.GOOD)
    words = stack([strong(word, color), small(reason)], 0)
    words.expand = True
    row = ft.Row([card_picture(card, 44), words, strong(signed(int(matches)), color, theme.LARGE)])
    return spoken(row, f"{color_label(card)}: {word}. {reason}")


def _way(cards: Sequence[Card]) -> ft.Control:
    words = body(cards_text(cards), expand=True, margin=ft.Margin.only(left=theme.GAP))
    row = ft.Row([*(card_picture(card, 32) for card in cards), words], spacing=4)
    return spoken(row, _("Pay with {cards}", cards=cards_text(cards)))


def instructions(ui: Context) -> list[ft.Control]:
    """What to do with the cards. It needs no answer, and goes when the notice changes."""
    text = ui.overlays.instructions
    return [note(text, ft.Icons.STYLE_OUTLINED, live=True)] if text else []


def numbered(steps: Sequence[str]) -> ft.Control:
    def row(number: int, step: str) -> ft.Control:
        figure = ft.Container(strong(str(number), theme.ACCENT, theme.LARGE), width=20)
        words = body(step, size=theme.LARGE, expand=True)
        return ft.Row([figure, words], vertical_alignment=ft.CrossAxisAlignment.START)

    rows = [row(number, step) for number, step in enumerate(steps, start=1)]
    return spoken(panel(stack(rows, 16)), sentences(*steps), live_region=True)


def what_to_do(
    board: Board, track: Track | None, extra: int, paid: bool, any_turned: bool = True
) -> list[str]:
    """With no track, the app does not know how long the tunnel is."""
    first, then = (
        _("Take your cards back."),
        _("The route stays open. A later attempt turns new cards."),
    )
    if paid and track:
        first, then = _discard(track.length, extra), _place(track.length, board.points(track))
    elif paid:
        first, then = (
            _("Discard all the cards that you paid."),
            _("Place your trains, and score the route as printed."),
        )
    turned = _("Discard the cards that were turned; nobody keeps them.") if any_turned else ""
    return [step for step in (first, turned, then, _("The turn is over.")) if step]


def _discard(offered: int, extra: int) -> str:
    if not extra:
        return ngettext("Discard the {n} card offered.", "Discard the {n} cards offered.", offered)
    return ngettext(
        "Discard the {n} card offered and {extra}.",
        "Discard the {n} cards offered and {extra}.",
        offered,
        extra=ngettext("the {n} extra card", "the {n} extra cards", extra),
    )


def _place(trains: int, points: int) -> str:
    return ngettext(
        "Place {n} train and score {points}, as printed.",
        "Place {n} trains and score {points}, as printed.",
        trains,
        points=n_points(points),
    )
