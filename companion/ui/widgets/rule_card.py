"""A rule card, and the link that opens one over whatever is on screen."""

from functools import partial

import flet as ft

from companion.learn.guidance import Tip
from companion.learn.rule_cards import RuleCard, rule_cards
from companion.rules.rule import Rule
from companion.ui import theme
from companion.ui.app import App
from companion.ui.widgets.buttons import button, choice, pressable
from companion.ui.widgets.cards import captioned_rows
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, heading, note, small, strong


def card_body(card: RuleCard) -> list[ft.Control]:
    ruling = note(f"Our ruling, where the rulebook is silent: {card.ruling}", ft.Icons.GAVEL)
    rows = captioned_rows(card.puzzle.picture.rows, 32) if card.puzzle else []
    example = [heading("Example"), *rows, small(card.example, theme.INK)]
    return [body(card.text), *([ruling] if card.ruling else []), *example]


def _card_sheet(rule: Rule, app: App) -> ft.Control:
    card = rule_cards()[rule]
    return sheet(app, card.title, card_body(card), [button("Back", app.on(app.dismiss))])


def open_card(app: App, rule: Rule) -> None:
    app.show_over(partial(_card_sheet, rule))


def rule_link(app: App, rule: Rule) -> ft.Control:
    icon = ft.Icon(ft.Icons.MENU_BOOK_OUTLINED, size=20, color=theme.ACCENT)
    content = ft.Row([icon, strong("Read the rule", theme.ACCENT)], spacing=theme.GAP)
    inset = ft.Padding.symmetric(vertical=13)
    return pressable(content, "Read the rule", app.on(open_card, app, rule), padding=inset)


def coach_tip(app: App, tip: Tip) -> ft.Control:
    icon = ft.Icon(ft.Icons.SCHOOL_OUTLINED, color=theme.ACCENT)
    content = ft.Row(
        [icon, small(tip.text, theme.INK, expand=True), ft.Container(height=38)], spacing=theme.GAP
    )
    return choice(
        content, f"Coach: {tip.text}", app.on(open_card, app, tip.rule), padding=(theme.GAP, 6)
    )
