"""A rule card, and the link that opens one over whatever is on screen."""

from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from companion.board import Board
from companion.rules.rule import Rule
from companion.ui import theme
from companion.ui.shell.context import Context, GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.buttons import button, pressable
from companion.ui.widgets.cards import captioned_rows
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, heading, note, small, strong
from companion.wording.language import _

if TYPE_CHECKING:
    from companion.learn.rule_cards import RuleCard


def card_body(card: "RuleCard") -> list[ft.Control]:
    ruling = _("Our ruling, where the rulebook is silent: {ruling}", ruling=card.ruling)
    rows = captioned_rows(card.puzzle.picture.rows, 32) if card.puzzle else []
    example = [heading(_("Example")), *rows, small(card.example, theme.INK)] if card.example else []
    return [body(card.text), *([note(ruling, ft.Icons.GAVEL)] if card.ruling else []), *example]


def _card_sheet(ui: Context, board: Board, rule: Rule) -> ft.Control:
    from companion.learn.rule_cards import card_for  # most games never open one

    card = card_for(board, rule, ui.game.options if isinstance(ui, GameContext) else None)
    return sheet(ui, card.title, card_body(card), [button(_("Back"), ui.dismiss)])


def opens_card(ui: Context, board: Board, rule: Rule) -> Handler:
    return ui.on(ui.overlays.show_over, partial(_card_sheet, ui, board, rule))


def rule_link(ui: Context, board: Board, rule: Rule) -> list[ft.Control]:
    """A link to the rule's card, or nothing on a board that has no rule cards."""
    if board.learn_folder is None:
        return []
    icon, label = (
        ft.Icon(ft.Icons.MENU_BOOK_OUTLINED, size=20, color=theme.ACCENT),
        _("Read the rule"),
    )
    content = ft.Row([icon, strong(label, theme.ACCENT)], spacing=theme.GAP)
    inset = ft.Padding.symmetric(vertical=13)
    return [pressable(content, label, opens_card(ui, board, rule), padding=inset)]
