"""Choosing the games that statistics count."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import flet as ft

from companion.board import load_board
from companion.history.season import results_by_person
from companion.history.selection import Filter, year_of
from companion.history.store import ListedGame
from companion.ui.shell.context import Context
from companion.ui.widgets.buttons import button, pill
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import heading
from companion.wording.language import _, ngettext, translate
from companion.wording.phrases import join_and
from companion.wording.players import shortened

_DAYS = (30, 365)
_MOST_NAMES = 60


def _last_days(days: int) -> str:
    return ngettext("Last {n} day", "Last {n} days", days)


def _players(n: int) -> str:
    return ngettext("{n} player", "{n} players", n)


def _board(board: str) -> str:
    return translate(load_board(board).name)


def describe(chosen: Filter, games: Sequence[ListedGame]) -> str:
    names = {
        s.person: s.name for game in games for s in game.summary.seats if s.person in chosen.group
    }
    parts = (
        str(chosen.year) if chosen.year else "",
        _last_days(chosen.days) if chosen.days else "",
        _("With {names}", names=join_and(names.values())) if names else "",
        _board(chosen.board) if chosen.board else "",
        _players(chosen.players) if chosen.players else "",
        _("Against the app") if chosen.against_the_app else "",
    )
    return " · ".join(filter(None, parts))


def build(
    ui: Context, chosen: Filter, games: Sequence[ListedGame], choose: Callable[[Filter], object]
) -> ft.Control:
    def option(label: str, **changes: Any) -> ft.Control:
        changed = replace(chosen, **changes)
        return pill(label, ui.on(choose, changed), changed == chosen)

    def section(name: str, pills: Iterable[ft.Control]) -> list[ft.Control]:
        return [heading(name), ft.Row(list(pills), spacing=6, run_spacing=6, wrap=True)]

    periods = [
        option(_("All time"), year=None, days=None),
        *(option(_last_days(days), year=None, days=days) for days in _DAYS),
        *(
            option(str(y), year=y, days=None)
            for y in sorted(set(map(year_of, games)), reverse=True)
        ),
    ]
    people = [
        pill(
            shortened(f.who.given_name),
            ui.on(choose, replace(chosen, group=chosen.group ^ {f.person})),
            f.person in chosen.group,
        )
        for f in sorted(results_by_person(games), key=lambda results: -len(results.seats))[
            :_MOST_NAMES
        ]
    ]
    boards = [
        option(_board(board), board=board) for board in sorted({g.summary.board for g in games})
    ]
    sizes = [option(_players(n), players=n) for n in sorted({len(g.summary.seats) for g in games})]
    opponents = [
        option(_("Among people"), against_the_app=False),
        option(_("Against the app"), against_the_app=True),
    ]
    content = [
        *(section(_("Opponents"), opponents) if any(g.summary.rivals for g in games) else []),
        *section(_("Period"), periods),
        *(section(_("Group: games that all of these played"), people) if people else []),
        *section(_("Board"), [option(_("Any board"), board=None), *boards]),
        *section(_("Number of players"), [option(_("Any number"), players=None), *sizes]),
    ]
    found = len(chosen.pick(games))
    done = button(ngettext("Show {n} game", "Show {n} games", found), ui.dismiss)
    return sheet(
        ui,
        _("Which games?"),
        content,
        [button(_("All games"), ui.on(choose, Filter()), primary=False), done],
    )
