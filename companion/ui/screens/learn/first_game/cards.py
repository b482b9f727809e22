"""The learner's side of the table: the row, the hand, what is laid down, and tickets."""

from collections import Counter
from collections.abc import Sequence

import flet as ft

from companion.board import Card, Ticket
from companion.learn.first_game.state import Choice, Do
from companion.ui import theme
from companion.ui.screens.learn.first_game.screen_state import FirstGameScreen, choose
from companion.ui.shell.context import Context
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.buttons import choice, pressable
from companion.ui.widgets.cards import card_back, card_picture, card_row, price_row
from companion.ui.widgets.layout import distinct, grid
from companion.ui.widgets.text import fitted, small, spoken
from companion.ui.widgets.tickets import ticket_picture
from companion.wording.language import _
from companion.wording.pieces import cards_text, color_name, price_text, short_label, ticket_text

_MIDDLE = ft.CrossAxisAlignment.CENTER


def _height(ui: Context) -> float:
    return 72 if ui.viewport.is_tablet else 48


def _labelled(label: str, content: ft.Control) -> ft.Control:
    return ft.Column([small(label), content], spacing=2, tight=True)


def row_and_pile(ui: Context, advised: Choice) -> ft.Control:
    def cell(picture: ft.Control, name: str, label: str, wanted: Choice) -> ft.Control:
        face = ft.Column(
            [picture, fitted(name, letters=7)], spacing=0, horizontal_alignment=_MIDDLE
        )
        on_tap = ui.on(choose, ui, wanted.do, wanted.what)
        return choice(face, label, on_tap, wanted == advised or None, (1, 4), expand=True)

    cells = [
        cell(
            card_picture(card, _height(ui)),
            short_label(card),
            _("Take {card} from the row", card=color_name(card)),
            Choice(Do.TAKE, str(place)),
        )
        for place, card in enumerate(ui.state(FirstGameScreen).state.match.row)
    ]
    pile = cell(card_back(_height(ui)), _("Pile"), _("Draw from the pile"), Choice(Do.DRAW_BLIND))
    return _labelled(_("The row and the pile"), ft.Row([*cells, pile], spacing=4))


def hand(ui: Context) -> ft.Control:
    """Cards of one colour are a stack. They can be tapped only while paying."""
    screen = ui.state(FirstGameScreen)
    held = Counter(sorted(screen.hand, key=list(Card).index))
    if not held:
        return _labelled(_("Your hand"), ft.Container(small(_("No cards")), height=_height(ui)))

    def stack_of(card: Card) -> ft.Control:
        count = ft.Container(
            fitted(str(held[card]), theme.NAVY, font=theme.STRONG),
            bgcolor=theme.BRASS,
            border_radius=10,
            padding=ft.Padding.symmetric(horizontal=5),
            right=0,
            bottom=0,
        )
        picture = ft.Container(card_picture(card, _height(ui)), padding=ft.Padding(5, 0, 10, 2))
        return ft.Stack([picture, count])

    if not screen.is_paying:
        stacks = ft.Row(list(map(stack_of, held)), spacing=0, wrap=True)
        said = _("You hold {cards}.", cards=cards_text(list(held.elements())))
        return _labelled(_("Your hand"), spoken(stacks, said))
    buttons = [
        pressable(
            stack_of(card),
            _("Lay down {card}, of which you hold {n}", card=color_name(card), n=n),
            ui.on(screen.lay, card),
        )
        for card, n in held.items()
    ]
    return _labelled(_("Your hand"), ft.Row(buttons, spacing=0, wrap=True))


def on_the_table(ui: Context) -> ft.Control:
    """The price or, in a tunnel, the offer and the turned cards; and the cards laid down."""
    screen, groups = ui.state(FirstGameScreen), []
    if attempt := screen.state.match.tunnel:
        groups.append(_labelled(_("Offered"), card_row(attempt.offer, _height(ui))))
        groups.append(_labelled(_("Turned"), card_row(attempt.due.turned, _height(ui))))
    elif screen.spot:
        price = screen.state.match.price_of(screen.spot)
        groups.append(
            _labelled(_("Price"), spoken(price_row(price, _height(ui)), price_text(price)))
        )
    laid = [
        pressable(
            card_picture(card, _height(ui)),
            _("Take back {card}", card=color_name(card)),
            ui.on(screen.take_back, place),
            padding=ft.Padding.symmetric(horizontal=7.5),
        )
        for place, card in enumerate(screen.laid)
    ]
    if laid:
        groups.append(_labelled(_("Laid down"), ft.Row(distinct(laid), spacing=0, wrap=True)))
    return ft.Row(groups, spacing=theme.MARGIN, run_spacing=theme.GAP, wrap=True)


def ticket_grid(ui: Context, tickets: Sequence[Ticket]) -> list[ft.Control]:
    screen = ui.state(FirstGameScreen)
    width = ticket_width(ui)

    def cell(ticket: Ticket, on_tap: Handler) -> ft.Control:
        kept = ticket in screen.picked
        box = ft.Icon(
            ft.Icons.CHECK_BOX if kept else ft.Icons.CHECK_BOX_OUTLINE_BLANK, color=theme.INK
        )
        picture = ticket_picture(screen.state.game.board, ticket, width)
        content = ft.Row([picture, box], spacing=2, alignment=ft.MainAxisAlignment.CENTER)
        return choice(content, ticket_text(ticket), on_tap, kept, (2, 6), expand=True)

    return grid([cell(ticket, ui.on(screen.pick, ticket)) for ticket in tickets], 2)


def ticket_width(ui: Context) -> float:
    return min(ui.viewport.size[0], ui.viewport.column_width) / 2 - 52
