"""Tunnel practice: one dealt attempt after another."""

import random
from dataclasses import dataclass, field

import flet as ft

from companion.learn.puzzles.puzzle import Puzzle
from companion.learn.puzzles.tunnels import deal_attempt
from companion.ui.app import App
from companion.ui.screens.learning.puzzle import Answering, puzzle_page
from companion.ui.widgets.pages import title_bar


@dataclass
class _Dealer:
    waiting: list[Puzzle] = field(default_factory=list)
    attempts: int = 0


def build(app: App) -> ft.Control:
    dealer = app.state(_Dealer)
    if not dealer.waiting:
        dealer.waiting, dealer.attempts = deal_attempt(random.Random()), dealer.attempts + 1

    def onward() -> None:
        del dealer.waiting[:1]
        app.state(Answering).clear()

    top = title_bar(app, f"Practice: tunnel {dealer.attempts}")
    key = f"{dealer.attempts}-{len(dealer.waiting)}"
    return puzzle_page(app, top, dealer.waiting[0], key, "Next", app.on(onward))
