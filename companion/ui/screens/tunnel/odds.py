"""The chances of a tunnel, before the reveal."""

from collections import Counter
from enum import Enum, auto
from fractions import Fraction

import flet as ft

from companion.board import Board, Card
from companion.rules.deck import full_deck
from companion.rules.odds import tunnel_odds
from companion.rules.tunnel import matching_cards
from companion.ui import theme
from companion.ui.shell.context import Context
from companion.ui.widgets.buttons import button
from companion.ui.widgets.numbers import stepper
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import banner, fitted, heading, small, spoken
from companion.wording.language import _, ngettext
from companion.wording.phrases import join_or
from companion.wording.pieces import color_name


class _Pile(Enum):
    """The cards that the player can count. Only whether a card matches changes the odds."""

    SPARE = auto()  # matching cards in their hand
    MATCHING = auto()  # matching cards elsewhere in sight
    OTHER = auto()


class OddsSheet:
    def __init__(
        self, ui: Context, board: Board, offer: tuple[Card, ...], any_length: bool
    ) -> None:
        self._ui, self._board, self._any_length = ui, board, any_length
        self._matching = matching_cards(offer)
        self._lay(offer)

    def _lay(self, offer: tuple[Card, ...]) -> None:
        rest = list((full_deck(self._board) - Counter(offer)).elements())
        self._offer, self._counts = offer, dict.fromkeys(_Pile, 0)
        self._useful = [card for card in rest if card in self._matching]
        self._useless = [card for card in rest if card not in self._matching]

    def _length(self) -> list[ft.Control]:
        offer, lengths = self._offer, [track.length for track in self._board.tunnels]
        less = self._ui.on(self._lay, offer[1:]) if len(offer) > min(lengths) else None
        more = self._ui.on(self._lay, (*offer, offer[0])) if len(offer) < max(lengths) else None
        return [stepper(_("Cards laid down"), len(offer), less, more)] if self._any_length else []

    def build(self) -> ft.Control:
        spare, matching, other = self._counts.values()
        seen = [*self._useful[spare : spare + matching], *self._useless[:other]]
        odds = tunnel_odds(self._board, self._offer, self._useful[:spare], seen)
        kinds = join_or(map(color_name, self._matching))
        success = ngettext(
            "{chance} to get through with {n} spare card",
            "{chance} to get through with {n} spare cards",
            spare,
            chance=_percent(odds.success),
        )
        assumption = _(
            "This assumes a full deck, less your offer and the cards counted here: "
            "{matching} of the other {unseen} would match. The app cannot know the pile.",
            matching=odds.matching,
            unseen=odds.unseen,
        )
        content = [
            ft.Row([_chance(n, chance) for n, chance in enumerate(odds.extra)], spacing=4),
            banner(success, ft.Icons.PERCENT),
            *self._length(),
            self._counter(_Pile.SPARE, _("Spare {kinds} cards in your hand", kinds=kinds)),
            heading(_("Face up, discarded or otherwise in sight")),
            self._counter(_Pile.MATCHING, _("More {kinds} cards", kinds=kinds)),
            self._counter(_Pile.OTHER, _("Cards of other colours")),
            small(assumption),
        ]
        return sheet(self._ui, _("Your chances"), content, [button(_("Done"), self._ui.dismiss)])

    def _counter(self, pile: _Pile, label: str) -> ft.Control:
        less = self._ui.on(self._change, pile, -1) if self._counts[pile] else None
        more = self._ui.on(self._change, pile, 1) if self._uncounted(pile) else None
        return stepper(label, self._counts[pile], less, more)

    def _uncounted(self, pile: _Pile) -> int:
        spare, matching, other = self._counts.values()
        return (
            len(self._useless) - other
            if pile is _Pile.OTHER
            else len(self._useful) - spare - matching
        )

    def _change(self, pile: _Pile, by: int) -> None:
        self._counts[pile] = max(self._counts[pile] + min(by, self._uncounted(pile)), 0)


def _percent(chance: Fraction) -> str:
    """Rounding never turns a possibility into a certainty."""
    least = Fraction(1, 1000)
    if 0 < chance < least:
        return f"<{_percent(least)}"
    if 1 - least < chance < 1:
        return f">{_percent(1 - least)}"
    whole, tenth = divmod(round(chance / least), 10)
    # Translators: a percentage, with the language's decimal mark.
    return _("{whole}.{tenth}%", whole=whole, tenth=tenth)


def _chance(extra: int, chance: Fraction) -> ft.Control:
    label = _("{n} extra", n=extra)
    column = ft.Column(
        [fitted(_percent(chance), size=theme.LARGE, font=theme.STRONG), small(label)],
        spacing=0,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    return spoken(column, f"{label}: {_percent(chance)}", expand=True)
