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
from companion.ui.widgets.charts import bar, chart_row, legend, sparkline
from companion.ui.widgets.layout import card, plain_page, stack
from companion.ui.widgets.text import ONE_LINE, body, empty_state, note, small, spoken, strong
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
            app, "Statistics", [empty_state(ft.Icons.BAR_CHART, "Nothing to count yet", text)]
        )
    width = min(app.size[0], theme.COLUMN_WIDTH) - 4 * theme.MARGIN - 2
    sections = {
        "Wins": _wins(found),
        "Scores over time": _scores(app, found, width),
        "Where the points come from": _sources(app, found),
        "Tickets completed": _tickets(found),
        "Head to head": _rivalries(found),
        "Records": _records(found),
        "Most claimed routes": _routes(app, found, width),
    }
    cards = [
        card(
            stack(
                [
                    ft.Semantics(
                        content=strong(name, size=theme.LARGE), header=True, container=True
                    ),
                    *rows,
                ],
                10,
            )
        )
        for name, rows in sections.items()
    ]
    return plain_page(
        app, "Statistics", [small(f"From {count(found.games, 'finished game')}"), *cards]
    )


def _wins(found: Statistics) -> Iterator[ft.Control]:
    most = max(career.wins for career in found.careers)
    for c in found.careers:
        yield chart_row(
            c.name,
            c.color,
            f"{c.wins} of {count(c.games, 'game')}",
            bar([(c.wins, theme.ACTION)], most),
        )


def _scores(app: App, found: Statistics, width: float) -> Iterator[ft.Control]:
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
            c.name, c.color, figures, sparkline(c.recent_totals, low, high, width, app.palette)
        )


def _sources(app: App, found: Statistics) -> Iterator[ft.Control]:
    colors = (app.palette.ink, theme.BRASS, "#5F88A0", app.palette.bad)
    most = max(
        sum(max(points, 0) for points in career.sources.values()) for career in found.careers
    )
    yield legend(list(found.careers[0].sources), colors)
    for c in found.careers:
        figures = " + ".join(number(round(points)) for points in c.sources.values()).replace(
            "+ −", "− "
        )
        yield chart_row(
            c.name, c.color, figures, bar(list(zip(c.sources.values(), colors, strict=True)), most)
        )
    yield small("Points in an average game")


def _tickets(found: Statistics) -> Iterator[ft.Control]:
    for c in found.careers:
        done = bar([(c.tickets_completed, theme.GOOD)], c.tickets)
        yield chart_row(c.name, c.color, f"{c.tickets_completed} of {c.tickets}", done)


def _rivalries(found: Statistics) -> Iterator[ft.Control]:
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
        split = bar([(r.ahead, theme.INK), (r.behind, theme.BRASS)], r.ahead + r.behind)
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


def _routes(app: App, found: Statistics, width: float) -> Iterator[ft.Control]:
    most = found.routes[0][1] if found.routes else 1
    heat = tuple(Heat(track, times / most) for track, times in reversed(found.routes))
    yield still_map(load_board(), app.palette, Scene(True, heat, ()), width, tracks=False)
    for track, times in found.routes[:_MOST_ROUTES]:
        claims = count(times, "claim")
        yield spoken(
            ft.Row([body(track.name, expand=True), small(claims)]), f"{track.name}: {claims}"
        )
