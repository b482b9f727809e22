"""The set-up guide: a checklist that ends in Play along."""

from dataclasses import dataclass, field

import flet as ft

from companion.board import load_board
from companion.learn.guidance import Chore, checklist
from companion.rules.game import Game
from companion.rules.options import Options
from companion.table.store import Kind
from companion.ui import theme
from companion.ui.app import App
from companion.ui.art import set_up
from companion.ui.art.svg import svg
from companion.ui.places import Place
from companion.ui.screens.game.house_rules import variant_choices
from companion.ui.widgets.buttons import button
from companion.ui.widgets.entries import entry
from companion.ui.widgets.numbers import number_choices
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import heading


@dataclass
class _Checklist:
    players: int = 4
    variant: str = Options.variant
    ticked: set[int] = field(default_factory=set)

    def choose(self, players: int) -> None:
        self.players = players

    def tick(self, step: int) -> None:
        self.ticked ^= {step}


def build(app: App) -> ft.Control:
    state, board = app.state(_Checklist), load_board()
    counts = range(board.min_players, board.max_players + 1)
    chores = checklist(state.players, state.variant)
    content = [
        heading("How many are playing?"),
        *number_choices(app, counts, state.players, "player", lambda n: app.on(state.choose, n)),
        entry(
            ft.Icons.TUNE,
            board.variants[state.variant].name,
            app.on(app.show, _variants),
            "Tap if you play with Europa 1912",
        ),
        heading(f"{len(state.ticked)} of {len(chores)} done"),
        *(_chore(app, step, chore) for step, chore in enumerate(chores)),
    ]
    return plain_page(app, "Set-up guide", content, [button("Play along", app.on(_play, app))])


def _variants(app: App) -> ft.Control:
    state = app.state(_Checklist)

    def choose(variant: str) -> None:
        state.variant, state.ticked = variant, set()
        app.dismiss()

    return sheet(
        app, "Tickets", variant_choices(load_board(), state.variant, lambda id: app.on(choose, id))
    )


def _chore(app: App, step: int, chore: Chore) -> ft.Control:
    state = app.state(_Checklist)
    done = step in state.ticked
    drawing = svg(
        set_up.picture(
            chore.picture, Game(Options(variant=state.variant)), state.players, app.palette
        ),
        set_up.SIZE,
        set_up.SIZE,
    )
    picture = ft.Image(drawing, width=72, height=72)
    box = ft.Icon(ft.Icons.CHECK_BOX if done else ft.Icons.CHECK_BOX_OUTLINE_BLANK, color=theme.INK)
    return entry(picture, chore.title, app.on(state.tick, step), chore.text, box, done)


async def _play(app: App) -> None:
    table = await app.library.start(
        Kind.PLAY_ALONG, like=Game(Options(variant=app.state(_Checklist).variant))
    )
    await app.go(Place("players", table.id))
    await app.seat.mark(coach=True)
