"""The group's statistics."""

from collections.abc import Iterator
from dataclasses import dataclass

import flet as ft

from companion.board import load_board
from companion.table.statistics import RECENT_GAMES, Statistics
from companion.ui import theme
from companion.ui.app import App
from companion.ui.map.scene import Heat, Scene
from companion.ui.map.still import still_map
from companion.ui.screens.history.charts import bar, chart_row, legend, sparkline
from companion.ui.widgets.layout import card, room_in_card, stack
from companion.ui.widgets.pages import empty_state, page_width, plain_page
from companion.ui.widgets.text import ONE_LINE, body, caption, note, small, spoken, strong
from companion.ui.wording import day
from companion.words import count, number

_MOST_RIVALRIES, _MOST_ROUTES = 10, 5


@dataclass
class _Figures:
    found: Statistics | None = None


async def enter(app: App) -> None:
    app.state(_Figures).found = await app.library.history.statistics()


def build(app: App) -> ft.Control:
    found = app.state(_Figures).found
    if not found or not found.games:
        text = "Finish a game and its figures appear here. The example game does not count."
        return plain_page(
            app, "Statistics", [empty_state(app, ft.Icons.BAR_CHART, "Nothing to count yet", text)]
        )
    sections = {
        "Wins": _wins(app, found),
        "Scores over time": _scores(app, found),
        "Where the points come from": _sources(app, found),
        "Tickets completed": _tickets(app, found),
        "Head to head": _rivalries(app, found),
        "Records": _records(found),
        "Most claimed routes": _routes(app, found),
    }
    cards = [card(stack([caption(name), *rows], 10)) for name, rows in sections.items()]
    return plain_page(
        app, "Statistics", [small(f"From {count(found.games, 'finished game')}"), *cards]
    )


def _bar(app: App, whole: float, *parts: tuple[float, str]) -> ft.Control:
    return bar(parts, whole, _chart_width(app), app.palette)


def _wins(app: App, found: Statistics) -> Iterator[ft.Control]:
    most = max(career.wins for career in found.careers)
    for c in found.careers:
        yield chart_row(
            c.name,
            c.color,
            f"{c.wins} of {count(c.games, 'game')}",
            _bar(app, most, (c.wins, app.palette.action)),
        )


def _scores(app: App, found: Statistics) -> Iterator[ft.Control]:
    if found.games == 1:
        yield note("One game is a point, not a line. Play another and the trend starts here.")
        return
    totals = [total for career in found.careers for total in career.recent_totals]
    low, high = min(totals), max(totals)
    yield small(
        f"Each player’s last {RECENT_GAMES} games, on a scale from {number(low)} to {number(high)}"
    )
    for c in found.careers:
        figures = f"last {number(c.recent_totals[-1])} · best {number(max(c.recent_totals))}"
        yield chart_row(
            c.name,
            c.color,
            figures,
            sparkline(c.recent_totals, low, high, _chart_width(app), app.palette),
        )


def _sources(app: App, found: Statistics) -> Iterator[ft.Control]:
    colors = (app.palette.ink, theme.BRASS, theme.SLATE, app.palette.bad)
    most = max(
        sum(max(points, 0) for points in career.sources.values()) for career in found.careers
    )
    yield legend(list(found.careers[0].sources), colors)
    for c in found.careers:
        figures = " + ".join(number(round(points)) for points in c.sources.values()).replace(
            "+ −", "− "
        )
        yield chart_row(
            c.name, c.color, figures, _bar(app, most, *zip(c.sources.values(), colors, strict=True))
        )
    yield small("Points in an average game")


def _tickets(app: App, found: Statistics) -> Iterator[ft.Control]:
    for c in found.careers:
        done = _bar(app, c.tickets, (c.tickets_completed, app.palette.good))
        yield chart_row(c.name, c.color, f"{c.tickets_completed} of {c.tickets}", done)


def _rivalries(app: App, found: Statistics) -> Iterator[ft.Control]:
    yield small(
        "Games in which each finished ahead of the other"
        if found.rivalries
        else "Nobody has finished ahead of anyone yet."
    )
    for r in found.rivalries[:_MOST_RIVALRIES]:
        names = [
            body(r.first.name, expand=True, **ONE_LINE),
            strong(f"{r.ahead} : {r.behind}"),
            body(r.second.name, expand=True, text_align=ft.TextAlign.RIGHT, **ONE_LINE),
        ]
        split = _bar(app, r.ahead + r.behind, (r.ahead, app.palette.ink), (r.behind, theme.BRASS))
        yield spoken(
            stack([ft.Row([*names]), split], 3),
            f"{r.first.name} {r.ahead}, {r.second.name} {r.behind}",
        )


def _records(found: Statistics) -> Iterator[ft.Control]:
    for best in found.records:
        holder = f"{best.name}, {day(best.date)}"
        words = ft.Column([body(best.title), small(holder)], spacing=0, expand=True)
        row = ft.Row([words, strong(number(best.value), size=theme.TITLE)])
        yield spoken(row, f"{best.title}: {best.value}. {holder}")


def _routes(app: App, found: Statistics) -> Iterator[ft.Control]:
    most = found.routes[0][1] if found.routes else 1
    heat = tuple(Heat(track, times / most) for track, times in reversed(found.routes))
    yield still_map(
        load_board(), app.palette, Scene(True, heat, ()), _chart_width(app), tracks=False
    )
    for track, times in found.routes[:_MOST_ROUTES]:
        claims = count(times, "claim")
        yield spoken(
            ft.Row([body(track.name, expand=True), small(claims)]), f"{track.name}: {claims}"
        )


def _chart_width(app: App) -> float:
    return room_in_card(page_width(app))
