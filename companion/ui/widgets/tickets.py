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


def ticket_thumbnail(board: Board, ticket: Ticket, width: float) -> ft.Image:
    height = width * art.THUMBNAIL[1] / art.THUMBNAIL[0]
    picture = _thumbnail(board, ticket)
    return ft.Image(
        picture, width=width, height=height, border_radius=4, exclude_from_semantics=True
    )


@lru_cache(256)
def _thumbnail(board: Board, ticket: Ticket) -> bytes:
    return svg(art.thumbnail(board, ticket), *art.THUMBNAIL)


@lru_cache(256)
def _svg(board: Board, ticket: Ticket | None) -> bytes:
    return svg(art.face(board, ticket) if ticket else art.back(), art.WIDTH, art.HEIGHT)
