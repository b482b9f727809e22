"""History: every game, and what can be done with one."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.history.library import Library
from companion.history.store import ListedGame
from companion.rules.game import Game
from companion.table.store import StoreError
from companion.ui import theme
from companion.ui.screens.game_actions import GameActions, game_caption, game_date, game_state
from companion.ui.screens.history import chosen_game
from companion.ui.shell.context import Context
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets import fields
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, button_row, choice, icon_button, tool
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import beside, scroll_mark, scrolling, stack
from companion.ui.widgets.pages import empty_state, footer, plain_page, title_bar
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import ONE_LINE, body, small, strong
from companion.wording.language import _
from companion.wording.phrases import join_and, number
from companion.wording.players import name_of

_PAGE = 10
_LIST_WIDTH = 400  # on a tablet


@dataclass
class _GameList:
    games: list[ListedGame] = field(default_factory=list)
    more: bool = False
    came_from: str | None = None  # the game that was open before
    deleted: list[str] = field(default_factory=list)
    has_bin: bool = False
    backup_due: bool = False
    boards: dict[str, Game] = field(default_factory=dict)  # the position of the chosen game


@dataclass
class _Filter:
    text: str = ""
    wanted: int = _PAGE
    game: str | None = None  # the one last opened, or beside the list on a tablet


async def enter(ui: Context, library: Library) -> None:
    ui.state(_GameList).came_from = ui.page_state(_Filter).game
    await _fetch(ui, library, ui.page_state(_Filter).wanted)
    ui.state(_GameList).backup_due = (await library.archive.last_backup()).is_due


async def _fetch(ui: Context, library: Library, wanted: int) -> None:
    shown, chosen, history = ui.state(_GameList), ui.page_state(_Filter), library.history
    found, chosen.wanted = await history.find(chosen.text, wanted + 1), wanted
    shown.games, shown.more = found[:wanted], len(found) > wanted
    shown.has_bin = bool(await history.deleted(1))
    if game := _chosen(ui):
        await _load(ui, library, game.id)


def _chosen(ui: Context) -> ListedGame | None:
    games = ui.state(_GameList).games
    return next(
        (g for g in games if g.id == ui.page_state(_Filter).game), games[0] if games else None
    )


async def _choose(ui: Context, library: Library, game_id: str) -> None:
    ui.page_state(_Filter).game = game_id
    await _load(ui, library, game_id)


async def _load(ui: Context, library: Library, game_id: str) -> None:
    with suppress(StoreError):  # a damaged game says so when it is opened
        if game := await library.position(game_id):
            ui.state(_GameList).boards = {game_id: game}


def build(ui: Context, library: Library, offers: GameActions) -> ft.Control:
    shown = ui.state(_GameList)
    chosen = _chosen(ui) if ui.viewport.is_tablet else None

    def card(game: ListedGame) -> ft.Control:
        selected = game is chosen if chosen else None
        return ui.memo((game, selected), partial(_game, ui, library, offers, game, selected))

    content = []
    for place, each in enumerate(shown.games):
        content += [scroll_mark("last")] if place > 1 and each.id == shown.came_from else []
        content.append(card(each))
    if shown.more:
        older = ui.on(_fetch, ui, library, len(shown.games) + _PAGE)
        content.append(ft.Row([button(_("Show older games"), older, primary=False)]))
    searching = bool(ui.page_state(_Filter).text)
    if searching and not content:
        content = [empty_state(ui, ft.Icons.SEARCH_OFF, _("No such games"), _("Try fewer words."))]
    elif not content:
        text = _("Score a game from Home and it is kept here, or restore a backup under Your data.")
        content = [empty_state(ui, ft.Icons.HISTORY, _("No games yet"), text)]
    if searching or len(shown.games) > 1:
        content.insert(0, _search(ui, library))
    if shown.backup_due:
        detail = _("Your latest games are in no backup yet")
        due = list_item(
            ft.Icons.ARCHIVE_OUTLINED, _("Time for a backup"), ui.to(ScreenId.DATA), detail
        )
        content.insert(0, due)
    links = [
        tool(ft.Icons.BAR_CHART, _("Statistics"), ui.to(ScreenId.STATISTICS)),
        tool(ft.Icons.GROUP_OUTLINED, _("People"), ui.to(ScreenId.PEOPLE)),
        tool(ft.Icons.IMPORT_EXPORT, _("Your data"), ui.to(ScreenId.DATA)),
        *([tool(ft.Icons.DELETE_OUTLINE, _("Bin"), ui.to(ScreenId.BIN))] if shown.has_bin else []),
    ]
    undo = button(
        _("Undo"), ui.on(_undelete, ui, library, len(shown.deleted)), ft.Icons.UNDO, expand=False
    )
    notice = [beside(body(_("Game deleted.")), undo)] if shown.deleted else []
    if chosen is None:
        return plain_page(ui, _("History"), content, links, above_actions=notice)
    parts = [title_bar(ui, _("History")), scrolling(content), footer([*notice, button_row(links)])]
    buttons = [
        button(_("Rematch"), ui.on(offers.rematch, ui, chosen.id), primary=False),
        button(_("Open"), ui.on(ui.router.resume, chosen.id)),
    ]
    menu, width = _items(ui, library, offers, chosen), ui.viewport.size[0] - _LIST_WIDTH
    game = chosen_game.build(ui, chosen, shown.boards.get(chosen.id), width, menu, buttons)
    return ft.Row(
        [ft.Column(parts, spacing=0, expand=True), game],
        spacing=0,
        vertical_alignment=ft.CrossAxisAlignment.STRETCH,
    )


def _search(ui: Context, library: Library) -> ft.Control:
    chosen = ui.page_state(_Filter)

    def typed(text: str) -> None:
        chosen.text, chosen.game = text, None
        ui.taps.run_in_background(ui.run(partial(_fetch, ui, library, _PAGE)))

    box = fields.field(
        ui, "search", _("Name, place or note"), chosen.text, typed, icon=ft.Icons.SEARCH
    )
    return ft.Row([box], key="search")


async def _open(ui: Context, game_id: str) -> None:
    ui.page_state(_Filter).game = game_id
    await ui.router.resume(game_id)


def _game(
    ui: Context,
    library: Library,
    offers: GameActions,
    game: ListedGame,
    selected: bool | None,
    key: str,
) -> ft.Control:
    """`selected` is None where there is no room for a game beside the list."""
    people = [
        ft.Row(
            [
                badge(seat.color, 18),
                small(name_of(seat.who), theme.INK, expand=True, **ONE_LINE),
                strong(number(seat.total) if seat.rank else "", size=theme.SMALL),
            ],
            spacing=6,
        )
        for seat in sorted(game.summary.seats, key=lambda seat: seat.rank)
    ]
    content = stack([small(game_date(game)), strong(game_state(game)), *people], 2)
    said = f"{join_and(name_of(seat.who) for seat in game.summary.seats)}. {game_caption(game)}"
    if selected is not None:
        tap = ui.on(ui.router.resume, game.id) if selected else ui.on(_choose, ui, library, game.id)
        return choice(content, said, tap, selected, key=key)
    menu = icon_button(ft.Icons.MORE_VERT, _("More"), ui.opens(_menu, ui, library, offers, game))
    card = choice(content, said, ui.on(_open, ui, game.id), expand=True)
    return ft.Row([card, menu], spacing=0, vertical_alignment=ft.CrossAxisAlignment.START, key=key)


def _menu(ui: Context, library: Library, offers: GameActions, game: ListedGame) -> ft.Control:
    told = [body(game.note)] if game.note else []
    again = list_item(ft.Icons.AUTORENEW, _("Rematch"), ui.on(offers.rematch, ui, game.id))
    return sheet(ui, game_caption(game), [*told, again, *_items(ui, library, offers, game)])


def _items(
    ui: Context, library: Library, offers: GameActions, game: ListedGame
) -> list[ft.Control]:
    delete = list_item(ft.Icons.DELETE_OUTLINE, _("Delete"), ui.on(_delete, ui, library, game.id))
    items = offers.menu(ui, game.id, game.kind, len(game.summary.routes))
    return [*items, delete]


async def _delete(ui: Context, library: Library, game_id: str) -> None:
    shown = ui.state(_GameList)
    await library.set_deleted(game_id, True)
    shown.deleted.append(game_id)
    ui.overlays.close_sheets()
    await _fetch(ui, library, max(len(shown.games), _PAGE))


async def _undelete(ui: Context, library: Library, count: int) -> None:
    shown = ui.state(_GameList)
    if len(shown.deleted) == count:
        await library.set_deleted(shown.deleted[-1], False)
        shown.deleted.pop()
        await _fetch(ui, library, max(len(shown.games) + 1, _PAGE))
