"""The chances of a tunnel, before the reveal."""

from collections import Counter
from fractions import Fraction
from itertools import islice

import flet as ft

from companion.board import Board, Card
from companion.rules.deck import full_deck
from companion.rules.odds import tunnel_odds
from companion.rules.tunnel import matching_cards
from companion.ui import theme
from companion.ui.app import App
from companion.ui.widgets.buttons import button
from companion.ui.widgets.numbers import stepper
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import banner, heading, small, snug, spoken
from companion.words import count


class OddsSheet:
    def __init__(self, board: Board, offer: tuple[Card, ...]) -> None:
        self.board, self.offer = board, offer
        self.matching = matching_cards(offer)
        self.rest = full_deck(board) - Counter(offer)
        # Only whether a card matches changes the odds, so they are counted in two kinds.
        self.counts = {"spare": 0, "matching": 0, "other": 0}

    def _cards(self, matching: bool) -> list[Card]:
        return [card for card in self.rest.elements() if (card in self.matching) == matching]

    def build(self, app: App) -> ft.Control:
        spare, matching, other = self.counts.values()
        useful, useless = self._cards(True), self._cards(False)
        seen = [*islice(useful, spare, spare + matching), *useless[:other]]
        odds = tunnel_odds(self.board, self.offer, useful[:spare], seen)
        kinds = " or ".join(self.matching)

        def counter(name: str, label: str, room: int) -> ft.Control:
            def change(by: int) -> None:
                others = self.counts["spare"] + self.counts["matching"] - self.counts[name]
                most = len(useless) if name == "other" else len(useful) - others
                self.counts[name] = min(max(self.counts[name] + by, 0), most)

            less = app.on(change, -1) if self.counts[name] else None
            return stepper(label, self.counts[name], less, app.on(change, 1) if room else None)

        content = [
            ft.Row([_chance(n, chance) for n, chance in enumerate(odds.extra)], spacing=4),
            banner(
                f"{_percent(odds.success)} to get through with {count(spare, 'spare card')}",
                ft.Icons.PERCENT,
            ),
            counter("spare", f"Spare {kinds} cards in your hand", len(useful) - spare - matching),
            heading("Face up, discarded or otherwise in sight"),
            counter("matching", f"More {kinds} cards", len(useful) - spare - matching),
            counter("other", "Cards of other colours", len(useless) - other),
            small(
                f"This assumes a full deck, less your offer and the cards counted here: "
                f"{odds.matching} of the other {odds.unseen} would match. "
                "The app cannot know the pile."
            ),
        ]
        return sheet(app, "Your chances", content, [button("Done", app.on(app.dismiss))])


def _percent(chance: Fraction) -> str:
    """Rounding never turns a possibility into a certainty."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    return ">99.9%" if Fraction(999, 1000) < chance < 1 else f"{float(chance):.1%}"


def _chance(extra: int, chance: Fraction) -> ft.Control:
    column = ft.Column(
        [snug(_percent(chance), size=theme.LARGE, font=theme.STRONG), small(f"{extra} extra")],
        spacing=0,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    return spoken(column, f"{extra} extra: {_percent(chance)}", expand=True)
