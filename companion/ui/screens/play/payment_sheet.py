"""The sheet behind "Can I pay with these?"."""

from dataclasses import dataclass, field

import flet as ft

from companion.board import Card
from companion.rules.payment import check_payment
from companion.rules.prices import Price
from companion.rules.refusals import Refusal
from companion.ui import theme
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import refusal_lines
from companion.ui.widgets.buttons import button
from companion.ui.widgets.cards import card_pad, hand
from companion.ui.widgets.layout import stack
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import banner, body
from companion.wording.language import _
from companion.wording.pieces import price_text

_MOST_CARDS = 12  # unless several can stand in for one


@dataclass
class PaymentSheet:
    ui: GameContext
    price: Price
    cards: list[Card] = field(default_factory=list)

    def add(self, card: Card) -> None:
        if len(self.cards) < max(_MOST_CARDS, self.price.cards * self.price.stand_in):
            self.cards.append(card)

    def build(self) -> ft.Control:
        ui = self.ui
        content = [
            stack(self._answer()),
            hand(ui, self.cards, _("Tap the cards that you would pay with.")),
            *card_pad(ui, ui.game.board.cards, self.add),
        ]
        return sheet(ui, _("Can I pay with these?"), content, [button(_("Back"), ui.dismiss)])

    def _answer(self) -> list[ft.Control]:
        if not self.cards:
            return [body(_("The price is {price}.", price=price_text(self.price)), theme.MUTED)]
        try:
            check_payment(self.price, self.cards)
        except Refusal as refusal:
            return refusal_lines(self.ui, refusal)
        return [banner(_("Yes, these pay for it."), ft.Icons.CHECK_CIRCLE)]
