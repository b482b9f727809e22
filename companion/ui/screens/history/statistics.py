"""The group's statistics, in tabs."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

import flet as ft

from companion.history.games import History
from companion.history.season import PersonResults, Season, results_by_person
from companion.history.selection import Filter, year_of
from companion.history.statistics import Statistics
from companion.history.store import ListedGame
from companion.ui import theme
from companion.ui.screens.history import filters, panels
from companion.ui.screens.history.panels import titled
from companion.ui.shell.context import Context
from companion.ui.shell.transfer import Transfer
from companion.ui.widgets.buttons import button, choice, quiet_button
from companion.ui.widgets.layout import beside
from companion.ui.widgets.pages import empty_state, half_page, plain_page, side_by_side
from companion.ui.widgets.pictures import shareable
from companion.ui.widgets.text import fitted, note, small
from companion.wording.language import _, ngettext

_PAGE = 12  # rows of a panel


class _Tab(Enum):
    WINS = auto()
    SEASON = auto()
    SCORES = auto()
    RECORDS = auto()


@dataclass
class _Chosen:
    tab: _Tab = _Tab.WINS
    games: Filter = field(default_factory=Filter)
    rows: int = _PAGE


@dataclass
class _Loaded:
    statistics: Statistics | None = None
    tab: _Tab = _Tab.WINS
    games: list[ListedGame] = field(default_factory=list)  # all of them, once they are needed
    year: int | None = None  # the season's, unless the filter has a period
    season: Season | None = None
    everyone: list[PersonResults] = field(default_factory=list)


async def enter(ui: Context, history: History) -> None:
    """With no filter the running sums do, and only the season reads the games themselves."""
    chosen, loaded = ui.page_state(_Chosen), ui.state(_Loaded)
    if chosen.games.group:
        group = await history.as_they_count_now(chosen.games.group)
        chosen.games = replace(chosen.games, group=group)
    tab, filtered = chosen.tab, chosen.games != Filter()
    picked = chosen.games.pick(await _games(ui, history)) if filtered or tab is _Tab.SEASON else []
    source = picked if filtered else None
    found = await history.statistics(tab in (_Tab.WINS, _Tab.SEASON), source)
    if not found.careers:
        tab, found = _Tab.RECORDS, await history.statistics(games=source)
    if tab is _Tab.SEASON:
        loaded.year = None if chosen.games.year or chosen.games.days else year_of(picked[-1])
        season = Filter(loaded.year).pick(picked)
        loaded.season, loaded.everyone = Season(season), results_by_person(picked)
        unchecked = sum(not game.summary.checked for game in season)
        found = replace(found, games=len(season), unchecked=unchecked)
    loaded.statistics, loaded.tab = found, tab


async def _games(ui: Context, history: History) -> list[ListedGame]:
    loaded = ui.state(_Loaded)
    loaded.games = loaded.games or await history.finished()
    return loaded.games


def build(ui: Context, history: History, transfer: Transfer) -> ft.Control:
    loaded, chosen = ui.state(_Loaded), ui.page_state(_Chosen)
    found = loaded.statistics
    if not found or not (found.games or chosen.games != Filter()):
        text = _("Finish a game and its figures appear here. The example game does not count.")
        empty = empty_state(ui, ft.Icons.BAR_CHART, _("Nothing to count yet"), text)
        return plain_page(ui, _("Statistics"), [empty])
    count = ngettext("From {n} finished game", "From {n} finished games", found.games)
    which = quiet_button(ft.Icons.FILTER_LIST, _("Filter"), ui.on(_open_filter, ui, history))
    content = [*([_tabs(ui, history)] if found.careers else []), beside(small(count), which)]
    if described := filters.describe(chosen.games, loaded.games):
        content.append(note(described, ft.Icons.FILTER_LIST))
    if not found.games:
        content.append(
            empty_state(ui, ft.Icons.SEARCH_OFF, _("No such games"), _("Try a wider filter."))
        )
        return plain_page(ui, _("Statistics"), content)
    unchecked = ngettext(
        "{n} is from the score pad, and not checked by the app.",
        "{n} are from the score pad, and not checked by the app.",
        found.unchecked,
    )
    content += [note(unchecked)] if found.unchecked else []
    if not found.careers:
        content.append(note(_("Give players names, and each one’s wins and scores appear here.")))
    content += side_by_side(ui, *_panels(ui, transfer, found, chosen.rows))
    longest = max(len(found.careers), len(found.rivalries) if loaded.tab is _Tab.WINS else 0)
    if longest > chosen.rows and loaded.tab is not _Tab.RECORDS:
        more = ui.on(setattr, chosen, "rows", 4 * chosen.rows)
        content.append(ft.Row([button(_("Show more"), more, primary=False)]))
    return plain_page(ui, _("Statistics"), content, key=loaded.tab.name)


def _panels(
    ui: Context, transfer: Transfer, whole: Statistics, rows: int
) -> tuple[list[ft.Control], list[ft.Control]]:
    loaded = ui.state(_Loaded)
    found = replace(whole, careers=whole.careers[:rows], rivalries=whole.rivalries[:rows])
    match loaded.tab:
        case _Tab.WINS:
            return [titled(_("Games won"), panels.wins(ui, found), 4)], [
                titled(_("Head to head"), panels.rivalries(ui, found))
            ]
        case _Tab.SEASON if loaded.season:
            name = _("The {year} season", year=loaded.year) if loaded.year else _("The table")
            width, table = (
                half_page(ui) - 2 * theme.MARGIN,
                titled(name, panels.season(ui, loaded.season, rows), 4),
            )
            shown, send = shareable(ui, transfer, table, width, "ttr-season")
            share = ft.Row([button(_("Share the season"), send, primary=False)])
            return [shown, share], [titled(_("Streaks"), panels.streaks(ui, loaded.everyone, rows))]
        case _Tab.SCORES:
            sources = titled(_("Where the points come from"), panels.sources(ui, found))
            tickets = titled(_("Tickets completed"), panels.tickets(ui, found))
            return [titled(_("Scores over time"), panels.scores(ui, found))], [sources, tickets]
    return [titled(_("Best in one game"), panels.records(ui, found))], [
        titled(_("Most claimed routes"), panels.routes(ui, found))
    ]


def _tabs(ui: Context, history: History) -> ft.Control:
    async def show(tab: _Tab) -> None:
        ui.page_state(_Chosen).tab = tab
        await enter(ui, history)

    names = zip(_Tab, (_("Wins"), _("Season"), _("Scores"), _("Records")), strict=True)
    look = {"expand": True, "height": theme.OUTLINED_TARGET, "alignment": ft.Alignment.CENTER}
    tabs = [
        choice(
            fitted(name, size=theme.NORMAL, font=theme.STRONG),
            name,
            ui.on(show, tab),
            tab is ui.state(_Loaded).tab,
            (2, 2),
            **look,
        )
        for tab, name in names
    ]
    return ft.Row(tabs, spacing=4)


async def _open_filter(ui: Context, history: History) -> None:
    games, chosen = await _games(ui, history), ui.page_state(_Chosen)

    async def choose(picked: Filter) -> None:
        chosen.games = picked
        await enter(ui, history)

    ui.overlays.show(lambda: filters.build(ui, chosen.games, games, choose))
