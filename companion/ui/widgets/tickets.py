"""A picture of a ticket."""

from functools import lru_cache

import flet as ft

from companion.board import Board, Ticket
from companion.ui.art import ticket as art
from companion.ui.art.svg import svg


def ticket_picture(board: Board, ticket: Ticket | None, width: float) -> ft.Image:
    """With no ticket, the back of one. It stretches with its box, so that it can be turned."""
    height = width * art.HEIGHT / art.WIDTH
    return ft.Image(
        _svg(board, ticket),
        width=width,
        height=height,
        fit=ft.BoxFit.FILL,
        exclude_from_semantics=True,
    )


@lru_cache(256)
def _svg(board: Board, ticket: Ticket | None) -> bytes:
    return svg(art.face(board, ticket) if ticket else art.back(), art.WIDTH, art.HEIGHT)
