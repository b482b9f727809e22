"""One person: their figures, their rivals and their last games."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import flet as ft

from companion.history.games import History
from companion.history.season import PersonResults, results_by_person
from companion.history.statistics import Rivalry, Statistics
from companion.history.store import ListedGame
from companion.ui import theme
from companion.ui.screens.game_actions import game_date
from companion.ui.screens.history import panels
from companion.ui.screens.history.panels import titled
from companion.ui.shell.context import Context
from companion.ui.widgets.badges import badge
from companion.ui.widgets.items import list_item
from companion.ui.widgets.pages import empty_state, plain_page, side_by_side
from companion.ui.widgets.text import body, heading, spoken, strong
from companion.wording.language import _
from companion.wording.phrases import n_points, number
from companion.wording.players import name_of

_LAST_GAMES = 10
_MOST_RIVALS = 30


@dataclass
class _Loaded:
    games: list[ListedGame] = field(default_factory=list)
    results: PersonResults | None = None
    statistics: Statistics | None = None


async def enter(ui: Context, history: History) -> None:
    loaded, everyone = ui.state(_Loaded), await history.people()
    if person := next((p.id for p in everyone if p.id.encode().hex() == ui.place.topic), None):
        loaded.games = await history.finished([person])
        found = await history.statistics(games=loaded.games)
        rivals = [
            _from_side_of(person, r)
            for r in found.rivalries
            if person in (r.first.person, r.second.person)
        ]
        career = tuple(career for career in found.careers if career.person == person)
        loaded.statistics = replace(found, careers=career, rivalries=tuple(rivals[:_MOST_RIVALS]))
        loaded.results = next(
            (results for results in results_by_person(loaded.games) if results.person == person),
            None,
        )


def _from_side_of(person: str, r: Rivalry) -> Rivalry:
    return r if r.first.person == person else Rivalry(r.second, r.first, r.behind, r.ahead)


def build(ui: Context) -> ft.Control:
    loaded = ui.state(_Loaded)
    if not ((results := loaded.results) and (found := loaded.statistics)):
        text = _("Figures appear here once they have finished a game.")
        return plain_page(
            ui,
            _("Statistics"),
            [empty_state(ui, ft.Icons.PERSON_OUTLINE, _("Nothing to count yet"), text)],
        )
    games = [
        list_item(
            badge(seat.color, 24),
            _("Place {rank} of {players}", rank=seat.rank, players=len(game.summary.seats))
            + f" · {n_points(seat.total)}",
            ui.on(ui.router.resume, game.id),
            game_date(game),
        )
        for game, seat in list(zip(loaded.games, results.seats, strict=True))[
            : -_LAST_GAMES - 1 : -1
        ]
    ]
    figures = [
        titled(_("All their games"), _figures(results), 4),
        titled(_("Scores over time"), panels.scores(ui, found)),
        titled(_("Where the points come from"), panels.sources(ui, found)),
    ]
    rest = [
        titled(_("Head to head"), panels.rivalries(ui, found)),
        heading(_("Last games")),
        *games,
    ]
    return plain_page(ui, name_of(results.who), side_by_side(ui, figures, rest))


def _figures(results: PersonResults) -> Iterator[ft.Control]:
    for what, value in (
        (_("Games won"), panels.wins_of(results.wins, len(results.seats))),
        (_("Average score"), number(round(results.average))),
        (_("Highest score"), number(results.best)),
        (
            _("Wins in a row"),
            _("now {now} · best {best}", now=results.streak, best=results.longest_streak),
        ),
    ):
        row = ft.Row([body(what, theme.MUTED, expand=True), strong(value)])
        yield spoken(row, f"{what}: {value}")
