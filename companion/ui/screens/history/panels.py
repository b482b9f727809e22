"""The rows of each panel of statistics."""

from collections.abc import Iterator, Sequence

import flet as ft

from companion.board import Category
from companion.history.season import PersonResults, Season
from companion.history.statistics import RECENT_GAMES, Statistics
from companion.history.summary import Figure
from companion.ui import theme
from companion.ui.map.scene import Heat, Scene
from companion.ui.map.still import still_map
from companion.ui.screens.history.charts import bar, chart_row, legend, paint, pips, sparkline
from companion.ui.shell.context import Context
from companion.ui.shell.handlers import Handler
from companion.ui.shell.places import Place
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import pressable
from companion.ui.widgets.layout import panel, room_in_panel, stack
from companion.ui.widgets.pages import half_page
from companion.ui.widgets.text import (
    ONE_LINE,
    body,
    caption,
    fitted,
    heading,
    note,
    small,
    spoken,
    strong,
)
from companion.wording.language import N_, _, ngettext, translate
from companion.wording.phrases import day, join_and, number, percent
from companion.wording.players import name_of
from companion.wording.results import category_label

_MOST_ROUTES = 5
_RECORDS = {
    Figure.TOTAL: N_("Highest score"),
    Figure.LONGEST_PATH: N_("Longest path"),
    Figure.TICKET_POINTS: N_("Most ticket points"),
    Figure.TICKETS_COMPLETED: N_("Most tickets completed"),
}


def titled(name: str, rows: Iterator[ft.Control], spacing: float = 10) -> ft.Control:
    return panel(stack([caption(name), *rows], spacing))


def to_person(ui: Context, person: str) -> Handler:
    """An id from a backup can hold any character, so an address has it in hexadecimal."""
    return ui.on(ui.router.go, Place(ScreenId.PERSON, topic=person.encode().hex()))


def _link(ui: Context, person: str, content: ft.Control, label: str) -> ft.Control:
    row = ft.Row(
        [
            ft.Container(content, expand=True),
            ft.Icon(ft.Icons.CHEVRON_RIGHT, size=20, color=theme.MUTED),
            ft.Container(height=theme.TARGET),
        ],
        spacing=0,
    )
    return pressable(row, label, to_person(ui, person), border_radius=4)


def _bar(ui: Context, whole: float, *parts: tuple[float, str]) -> ft.Control:
    return bar(parts, whole, _chart_width(ui), ui.viewport.palette)


def wins_of(wins: int, games: int) -> str:
    return ngettext("{wins} of {n} game", "{wins} of {n} games", games, wins=wins)


def wins(ui: Context, found: Statistics) -> Iterator[ft.Control]:
    palette = ui.viewport.palette
    for c in found.careers:
        figures = wins_of(c.wins, c.games)
        mark = bar([(c.wins, paint(c.who))], c.games, _chart_width(ui) - 20, palette)
        yield _link(ui, c.person, chart_row(c.who, figures, mark), f"{name_of(c.who)}: {figures}")


def season(ui: Context, found: Season, shown: int) -> Iterator[ft.Control]:
    yield small(_("The share of opponents beaten"))
    for results in found.table[:shown]:
        place = found.places.get(results.person)
        wins = ngettext("{n} win", "{n} wins", results.wins)
        figures = f"{percent(results.beaten)} · {wins}"
        mark = bar(
            [(results.beaten, paint(results.who))], 1, _chart_width(ui) - 52, ui.viewport.palette
        )
        mark = ft.Container(mark, opacity=1 if place else 0.35)
        rank = fitted(str(place or "–"), theme.ACCENT, theme.LARGE, theme.STRONG)
        row = ft.Row(
            [
                ft.Container(rank, width=28),
                ft.Container(chart_row(results.who, figures, mark), expand=True),
            ],
            spacing=4,
        )
        yield _link(
            ui,
            results.person,
            row,
            f"{f'{place}. ' if place else ''}{name_of(results.who)}: {figures}",
        )
    if len(found.places) < len(found.table):
        yield small(_("It takes {n} games to have a place.", n=found.games_needed))


def streaks(ui: Context, everyone: Sequence[PersonResults], shown: int) -> Iterator[ft.Control]:
    winners = sorted((f for f in everyone if f.wins), key=lambda f: (-f.streak, -f.longest_streak))
    yield small(_("Games won in a row"))
    for results in winners[:shown]:
        now, best = results.streak, results.longest_streak
        won = [seat.rank == 1 for seat in results.seats]
        mark = pips(won, paint(results.who), _chart_width(ui), ui.viewport.palette)
        yield chart_row(results.who, _("now {now} · best {best}", now=now, best=best), mark)


def scores(ui: Context, found: Statistics) -> Iterator[ft.Control]:
    if found.games == 1:
        yield note(_("One game is a point, not a line. Play another and the trend starts here."))
        return
    totals = [total for career in found.careers for total in career.recent_totals]
    low, high = min(totals), max(totals)
    yield small(
        _(
            "Up to {games} latest games, on a scale from {low} to {high}",
            games=RECENT_GAMES,
            low=number(low),
            high=number(high),
        )
    )
    for c in [c for c in found.careers if len(c.recent_totals) > 1] or found.careers:
        last, best = number(c.recent_totals[-1]), number(max(c.recent_totals))
        line = sparkline(
            c.recent_totals, paint(c.who), low, high, _chart_width(ui), ui.viewport.palette
        )
        yield chart_row(c.who, _("last {last} · best {best}", last=last, best=best), line)


def sources(ui: Context, found: Statistics) -> Iterator[ft.Control]:
    colors = {
        Category.ROUTES: theme.SLATE,
        Category.TICKETS: theme.BRASS,
        Category.STATIONS: ui.viewport.palette.good,
        Category.BONUSES: ui.viewport.palette.bad,
    }
    if not (careers := [career for career in found.careers if career.sources]):
        yield small(_("These games have totals only."))
        return
    most = max(sum(max(points, 0) for points in career.sources.values()) for career in careers)
    bonuses = [b for board in found.routes for v in board.variants.values() for b in v.bonuses]
    shown = careers[0].sources
    yield legend([category_label(c, bonuses) for c in shown], [colors[c] for c in shown])
    for c in careers:
        figures = " + ".join(number(round(points)) for points in c.sources.values())
        parts = ((points, colors[category]) for category, points in c.sources.items())
        yield chart_row(c.who, figures.replace("+ −", "− "), _bar(ui, most, *parts))
    yield small(_("Points in an average game"))
    if any(points < 0 for career in found.careers for points in career.sources.values()):
        yield small(_("Stripes are points lost on failed tickets."))


def tickets(ui: Context, found: Statistics) -> Iterator[ft.Control]:
    if not (careers := [career for career in found.careers if career.tickets]):
        yield small(_("No tickets were entered."))
    for c in careers:
        done = _bar(ui, c.tickets, (c.tickets_completed, paint(c.who)))
        yield chart_row(
            c.who, _("{part} of {whole}", part=c.tickets_completed, whole=c.tickets), done
        )


def rivalries(ui: Context, found: Statistics) -> Iterator[ft.Control]:
    yield small(
        _("Games in which each finished ahead of the other")
        if found.rivalries
        else _("Nobody has finished ahead of anyone yet.")
    )
    for r in found.rivalries:
        first, second = name_of(r.first.who), name_of(r.second.who)
        names: list[ft.Control] = [
            body(first, expand=True, **ONE_LINE),
            strong(f"{r.ahead} : {r.behind}"),
            body(second, expand=True, text_align=ft.TextAlign.RIGHT, **ONE_LINE),
        ]
        other = theme.BRASS if r.first.color is r.second.color else paint(r.second.who)
        shares = _bar(ui, r.ahead + r.behind, (r.ahead, paint(r.first.who)), (r.behind, other))
        yield spoken(stack([ft.Row(names), shares], 3), f"{first} {r.ahead}, {second} {r.behind}")


def records(ui: Context, found: Statistics) -> Iterator[ft.Control]:
    for record in (r for r in found.records if r.value or r.figure is Figure.TOTAL):
        what, (first, date) = translate(_RECORDS[record.figure]), record.holders[0]
        names = join_and(name_of(who) for who, _date in record.holders)
        holders = names if record.holders[1:] else f"{names}, {day(date)}"
        words = ft.Column([body(what), small(holders)], spacing=0, expand=True)
        row = ft.Row([badge(first.color), words, strong(number(record.value), size=theme.TITLE)])
        yield spoken(row, f"{what}: {record.value}. {holders}")


def routes(ui: Context, found: Statistics) -> Iterator[ft.Control]:
    for board, claimed in found.routes.items():
        if len(found.routes) > 1:
            yield heading(translate(board.name))
        heat = tuple(Heat(track, times / claimed[0][1]) for track, times in reversed(claimed))
        scene = Scene(heat, ())
        yield still_map(board, ui.viewport.palette, scene, _chart_width(ui), tracks=False)
        for track, times in claimed[:_MOST_ROUTES]:
            claims = ngettext("{n} claim", "{n} claims", times)
            row = ft.Row([body(track.name, expand=True), small(claims)])
            yield spoken(row, f"{track.name}: {claims}")


def _chart_width(ui: Context) -> float:
    return room_in_panel(half_page(ui))
