"""History: every game, and what can be done with one."""

from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.table.people import Person
from companion.table.store import Kind, Listing
from companion.ui import theme
from companion.ui.app import App
from companion.ui.places import Place
from companion.ui.screens.history import game_actions
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, choice, pill, tool
from companion.ui.widgets.entries import entry
from companion.ui.widgets.layout import beside, stack
from companion.ui.widgets.pages import empty_state, plain_page
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import ONE_LINE, body, small, strong
from companion.ui.wording import brief, day
from companion.words import count, listing, number

_PAGE = 10
_MOST_FILTERS = 12


@dataclass
class _Shelf:
    games: list[Listing] = field(default_factory=list)
    more: bool = False
    people: list[Person] = field(default_factory=list)
    person: str | None = None
    deleted: list[str] = field(default_factory=list)


async def enter(app: App) -> None:
    app.state(_Shelf).people = await app.library.history.people()
    await _fetch(app, _PAGE)


async def _fetch(app: App, wanted: int) -> None:
    shelf = app.state(_Shelf)
    found = await app.library.history.games(wanted + 1, person=shelf.person)
    shelf.games, shelf.more = found[:wanted], len(found) > wanted


def build(app: App) -> ft.Control:
    shelf = app.state(_Shelf)
    content = [app.memo(game, partial(_game, app, game)) for game in shelf.games]
    if shelf.more:
        older = app.on(_fetch, app, len(shelf.games) + _PAGE)
        content.append(ft.Row([button("Show older games", older, primary=False)]))
    if not content:
        content = [
            empty_state(
                app,
                ft.Icons.HISTORY,
                "No games yet",
                "Score a game from Home and it is kept here, or restore a backup under Your data.",
            )
        ]
    if len(shelf.people) > 1:
        content.insert(0, _filters(app))
    links = [
        tool(ft.Icons.BAR_CHART, "Statistics", app.on(app.go, Place("statistics"))),
        tool(ft.Icons.GROUP_OUTLINED, "People", app.on(app.go, Place("people"))),
        tool(ft.Icons.IMPORT_EXPORT, "Your data", app.on(app.go, Place("data"))),
    ]
    undo = button("Undo", app.on(_undelete, app), ft.Icons.UNDO, expand=False)
    notice = [beside(body("Game deleted."), undo)] if shelf.deleted else []
    return plain_page(app, "History", content, links, above_actions=notice)


def _filters(app: App) -> ft.Control:
    shelf = app.state(_Shelf)

    async def choose(name: str | None) -> None:
        shelf.person, app.sheet = name, None
        await _fetch(app, _PAGE)

    def everyone(app: App) -> ft.Control:
        rows = [entry(badge(p.color), p.name, app.on(choose, p.name)) for p in shelf.people]
        return sheet(app, "Games with…", rows)

    pills = [pill("Everyone", app.on(choose, None), shelf.person is None)]
    pills += (
        pill(
            brief(person.name),
            app.on(choose, person.name),
            person.name == shelf.person,
            f"Games with {person.name}",
        )
        for place, person in enumerate(shelf.people)
        if place < _MOST_FILTERS or person.name == shelf.person
    )
    if len(shelf.people) > _MOST_FILTERS:
        pills.append(pill("Others…", app.on(app.show, everyone), False))
    return ft.Row(pills, spacing=6, scroll=ft.ScrollMode.HIDDEN)


def outcome(game: Listing) -> str:
    """Return the date, and who won or how far the game has got."""
    return f"{_when(game)} · {_state(game)}"


def _when(game: Listing) -> str:
    return "Example" if game.kind is Kind.EXAMPLE else day(game.started)


def _state(game: Listing) -> str:
    if winners := game.summary.winners:
        return f"{listing(seat.name for seat in winners)} won with {number(winners[0].total)}"
    return f"{count(len(game.summary.routes), 'route')} so far"


def _game(app: App, game: Listing, key: str) -> ft.Control:
    seats = sorted(game.summary.seats, key=lambda seat: seat.rank)
    people = [
        ft.Row(
            [
                badge(seat.color, 18),
                small(seat.name, theme.INK, expand=True, **ONE_LINE),
                strong(number(seat.total) if seat.rank else "", size=theme.SMALL),
            ],
            spacing=6,
        )
        for seat in seats
    ]
    content = stack([small(_when(game)), strong(_state(game)), *people], 2)
    said = f"{listing(seat.name for seat in game.summary.seats)}. {outcome(game)}"
    rematch = app.on(game_actions.rematch, app, game.id)
    menu = app.on(app.show, partial(_menu, game))
    actions = ft.Column(
        [
            ft.Row([tool(ft.Icons.AUTORENEW, "Rematch", rematch)]),
            ft.Row([tool(ft.Icons.MORE_HORIZ, "More", menu)]),
        ],
        spacing=4,
        width=80,
    )
    main = choice(content, said, app.on(game_actions.resume, app, game.id), expand=True)
    return ft.Row(
        [main, actions],
        spacing=4,
        intrinsic_height=True,
        vertical_alignment=ft.CrossAxisAlignment.STRETCH,
        key=key,
    )


def _menu(game: Listing, app: App) -> ft.Control:
    delete = entry(ft.Icons.DELETE_OUTLINE, "Delete", app.on(_delete, app, game.id))
    entries = game_actions.entries(app, game.id, finished=bool(game.summary.winners))
    return sheet(app, outcome(game), [*entries, delete])


async def _delete(app: App, game_id: str) -> None:
    shelf = app.state(_Shelf)
    await app.library.set_deleted(game_id, True)
    shelf.deleted.append(game_id)
    app.sheet = None
    await _fetch(app, max(len(shelf.games), _PAGE))


async def _undelete(app: App) -> None:
    shelf = app.state(_Shelf)
    if shelf.deleted:
        await app.library.set_deleted(shelf.deleted[-1], False)
        shelf.deleted.pop()
        await _fetch(app, max(len(shelf.games) + 1, _PAGE))
