"""The saved games."""

from dataclasses import dataclass, field

import flet as ft

from companion.table.store import Kind, Listing
from companion.table.table import Table
from companion.ui.app import App
from companion.ui.places import Place
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, entry
from companion.ui.widgets.layout import plain_page
from companion.ui.widgets.text import note
from companion.words import count, listing, number

_PAGE = 20


@dataclass
class _Shelf:
    games: list[Listing] = field(default_factory=list)
    more: bool = False


async def enter(app: App) -> None:
    shelf = app.state(_Shelf)
    found = await app.library.recent(_PAGE + 1, len(shelf.games))
    shelf.games += found[:_PAGE]
    shelf.more = len(found) > _PAGE


def build(app: App) -> ft.Control:
    shelf = app.state(_Shelf)
    content = [game_entry(app, game) for game in shelf.games]
    if shelf.more:
        content.append(ft.Row([button("Show older games", app.on(enter, app), primary=False)]))
    empty = note("No games yet. Every game that you start from Home is kept here.")
    return plain_page(app, "Saved games", content or [empty])


def game_entry(app: App, game: Listing, resume: bool = False) -> ft.Control:
    summary, started = game.summary, game.started.astimezone()
    names = listing(seat.name for seat in summary.seats)
    state = f"{count(summary.routes, 'route')} so far"
    if winners := summary.winners:
        state = f"{listing(seat.name for seat in winners)} won with {number(winners[0].total or 0)}"
    when = "Example" if game.kind is Kind.EXAMPLE else f"{started.day} {started:%b %Y}"
    badges = ft.Stack(
        [ft.Container(badge(seat.color, 24), left=n * 16) for n, seat in enumerate(summary.seats)],
        width=8 + 16 * len(summary.seats),
        height=24,
    )
    if resume:
        icon, label = ft.Icons.PLAY_ARROW_ROUNDED, "Last game" if winners else "Continue"
    else:
        icon, label = ft.Icons.EMOJI_EVENTS_OUTLINED if winners else ft.Icons.EDIT_OUTLINED, names
    return entry(
        icon,
        label,
        app.on(_open, app, game.id),
        f"{when} · {state}",
        badges,
        (resume and not winners) or None,
    )


async def _open(app: App, game_id: str) -> None:
    if table := await app.library.open(game_id):
        await open_table(app, table)


async def open_table(app: App, table: Table) -> None:
    """Go to where the game was left."""
    await app.go(Place(table.bookmark(table.author(app.device.id)).screen, table.id))
