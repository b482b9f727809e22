"""Every screen, by its name in an address."""

import flet as ft

from companion.ui.app import App, Build, Screen
from companion.ui.screens import (
    about,
    history,
    home,
    learn,
    lesson,
    log,
    longest,
    marking,
    my_tickets,
    players,
    playing,
    practice,
    results,
    rule_search,
    set_up,
    tickets,
    tunnel,
)


def _with_players(build: Build) -> Build:
    """An undo or a link can lead here with too few players; then that comes first."""

    def guarded(app: App) -> ft.Control:
        return build(app) if app.seat.game.has_enough_players else players.build(app)

    return guarded


def _map(app: App) -> ft.Control:
    return (playing.build if app.seat.game.options.play_along else marking.build)(app)


def _tickets(app: App) -> ft.Control:
    return (my_tickets.build if app.seat.game.in_play else tickets.build)(app)


def _walkthrough(app: App) -> ft.Control:
    return (tunnel.build if app.seat.bookmark.attempt else _map)(app)


def _longest(app: App) -> ft.Control:
    return (_map if app.seat.bookmark.hide_scores else longest.build)(app)


SCREENS = {
    "home": Screen(home.build, home.enter),
    "about": Screen(about.build),
    "history": Screen(history.build, history.enter),
    "tunnel": Screen(tunnel.build),
    "learn": Screen(learn.build, learn.enter),
    "lesson": Screen(lesson.build, lesson.enter),
    "set-up": Screen(set_up.build),
    "practice": Screen(practice.build),
    "rules": Screen(rule_search.build),
    "rulebook": Screen(rule_search.build, in_game=True),
    "players": Screen(players.build, in_game=True),
    "map": Screen(_with_players(_map), in_game=True),
    "walkthrough": Screen(_with_players(_walkthrough), in_game=True),
    "log": Screen(_with_players(log.build), in_game=True),
    "longest": Screen(_with_players(_longest), in_game=True),
    "tickets": Screen(_with_players(_tickets), in_game=True),
    "results": Screen(_with_players(results.build), results.enter, in_game=True),
}
