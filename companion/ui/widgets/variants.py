"""Picking one of a board's variants."""

from collections.abc import Callable

import flet as ft

from companion.board import Board, Box
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.items import list_item
from companion.ui.widgets.text import small
from companion.wording.language import translate
from companion.wording.phrases import n_tickets


def variant_choices(
    board: Board, chosen: str, on_tap: Callable[[str], Handler]
) -> list[ft.Control]:
    return [
        list_item(
            ft.Icons.CONFIRMATION_NUMBER_OUTLINED,
            translate(variant.name),
            on_tap(variant.id),
            selected=variant.id == chosen,
            trail=small(n_tickets(len(variant.tickets))),
        )
        for variant in board.variants.values()
    ]


def box_choices(board: Board, chosen: str, on_tap: Callable[[Box], Handler]) -> list[ft.Control]:
    icon = ft.Icons.INVENTORY_2_OUTLINED
    return [
        list_item(
            icon, translate(box.name), on_tap(box), translate(box.text), None, box.id == chosen
        )
        for box in board.boxes.values()
    ]
