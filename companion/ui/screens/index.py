"""Every screen, by its name in an address."""

import flet as ft

from companion.ui.app import App, Build, Screen
from companion.ui.screens import about, history, home, marking, players, results, tickets


def _with_players(build: Build) -> Build:
    """An undo or a link can lead here with too few players; then that comes first."""

    def guarded(app: App) -> ft.Control:
        return build(app) if app.seat.game.has_enough_players else players.build(app)

    return guarded


SCREENS = {
    "home": Screen(home.build, home.enter),
    "about": Screen(about.build),
    "history": Screen(history.build, history.enter),
    "players": Screen(players.build, in_game=True),
    "map": Screen(_with_players(marking.build), in_game=True),
    "tickets": Screen(_with_players(tickets.build), in_game=True),
    "results": Screen(_with_players(results.build), results.enter, in_game=True),
}
