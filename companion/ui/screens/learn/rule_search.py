"""Looking up a rule or a city, from Home or in the middle of a game."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.board import Board
from companion.board.geometry import extent
from companion.learn.places import BoardAnswer
from companion.learn.rule_cards import RuleCard, rule_cards
from companion.learn.search import MAX_QUESTION, search
from companion.rules.game import Game
from companion.ui import theme
from companion.ui.map.camera import MapArea
from companion.ui.map.scene import scene_of
from companion.ui.map.still import still_detail
from companion.ui.shell.context import Context
from companion.ui.widgets.fields import field
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import panel, room_in_panel, scrolling, stack
from companion.ui.widgets.pages import centred, in_columns, title_bar
from companion.ui.widgets.rule_card import card_body, opens_card
from companion.ui.widgets.text import body, caption, heading, note
from companion.wording.language import _

_MAP_HEIGHT = 220


@dataclass
class _Asking:
    question: str = ""


def build(ui: Context, board: Board, game: Game | None = None) -> ft.Control:
    state = ui.state(_Asking)

    def typed(text: str) -> None:
        state.question = text[:MAX_QUESTION]
        ui.taps.redraw()

    box = field(
        ui,
        ui.place,
        _("Ask a question"),
        state.question,
        typed,
        limit=MAX_QUESTION,
        icon=ft.Icons.SEARCH,
        autofocus=True,
    )
    content = [_found(ui, found) for found in search(board, state.question, game)]
    if not content:
        hint = _("For example: can I use a wild on a ferry")
        if state.question.strip():
            hint = _("Nothing found. Try other words, or pick a rule below.")
        content = [
            note(hint),
            heading(_("All rules")),
            ui.memo(("index", ui.viewport.is_tablet), partial(_index, ui, board, game)),
        ]
    top = ft.Row([box], margin=ft.Margin(theme.MARGIN, 0, theme.MARGIN, 4))
    return centred(ui, [title_bar(ui, _("Rules")), top, scrolling(content)])


def _found(ui: Context, found: RuleCard | BoardAnswer) -> ft.Control:
    parts = card_body(found) if isinstance(found, RuleCard) else [body(found.text), _map(ui, found)]
    return ft.Semantics(content=panel(stack([caption(found.title), *parts])), container=True)


def _map(ui: Context, found: BoardAnswer) -> ft.Control:
    """A still picture, so that a finger on it scrolls the list."""
    picture, width = found.picture, room_in_panel(ui.viewport.page_width)
    assert picture.game
    alone = picture.cities[0] if len(picture.cities) == 1 else None
    lit = () if alone else picture.tracks
    scene = scene_of(picture.game, rings=picture.cities, spotlight=lit, circled=alone)
    size = width, _MAP_HEIGHT * (1.5 if ui.viewport.is_tablet else 1)
    area = MapArea(extent(picture.tracks, picture.cities), closest=1)
    return still_detail(picture.game.board, ui.viewport.palette, scene, area, size)


def _index(ui: Context, board: Board, game: Game | None, key: str) -> ft.Control:
    icon = ft.Icons.MENU_BOOK_OUTLINED
    rows = [
        list_item(icon, card.title, opens_card(ui, board, rule))
        for rule, card in rule_cards(board, game.options if game else None).items()
    ]
    return ft.Container(stack(in_columns(ui, rows)), key=key)
