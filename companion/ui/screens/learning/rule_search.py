"""Looking up a rule, from Learn or in the middle of a game."""

from dataclasses import dataclass

import flet as ft

from companion.learn.rule_cards import RuleCard, rule_cards
from companion.learn.search import MAX_QUESTION, search
from companion.ui import theme
from companion.ui.app import App
from companion.ui.widgets.entries import entry
from companion.ui.widgets.fields import field
from companion.ui.widgets.layout import card, scrolling, stack
from companion.ui.widgets.pages import centred, title_bar
from companion.ui.widgets.rule_card import card_body, open_card
from companion.ui.widgets.text import caption, heading, note


@dataclass
class _Asking:
    question: str = ""


def build(app: App) -> ft.Control:
    state = app.state(_Asking)

    def typed(text: str) -> None:
        state.question = text[:MAX_QUESTION]
        app.redraw()

    box = field(
        app,
        app.place,
        "Ask a question",
        state.question,
        typed,
        limit=MAX_QUESTION,
        icon=ft.Icons.SEARCH,
    )
    content = [_found(found) for found in search(state.question)]
    if not content:
        hint = "For example: can I use a wild on a ferry"
        if state.question.strip():
            hint = "Nothing found. Try other words, or pick a rule below."
        content = [
            note(hint),
            heading("All rules"),
            app.memo("all rules", lambda key: _index(app, key)),
        ]
    top = ft.Row([box], margin=ft.Margin(theme.MARGIN, 0, theme.MARGIN, 4))
    return centred(app, [title_bar(app, "Rules"), top, scrolling(content)])


def _found(found: RuleCard) -> ft.Control:
    name = caption(found.title)
    return ft.Semantics(content=card(stack([name, *card_body(found)])), container=True)


def _index(app: App, key: str) -> ft.Control:
    icon = ft.Icons.MENU_BOOK_OUTLINED
    rows = [
        entry(icon, card.title, app.on(open_card, app, rule)) for rule, card in rule_cards().items()
    ]
    return ft.Container(stack(rows), key=key)
