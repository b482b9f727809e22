"""Every screen, by its name in an address."""

import flet as ft

from companion.ui.app import App, Build, Screen
from companion.ui.screens import about, home
from companion.ui.screens.game import (
    house_rules,
    joining,
    log,
    longest,
    marking,
    my_tickets,
    players,
    playing,
    tickets,
    watching,
)
from companion.ui.screens.history import data, games, people, picture, replay, statistics
from companion.ui.screens.learning import lesson, menu, practice, rule_search, set_up
from companion.ui.screens.results import opening
from companion.ui.screens.tunnel import walkthrough


def _at_table(build: Build, needs_players: bool = True) -> Build:
    """Show a game's screen unless the device lacks a seat, or the game lacks players."""

    def guarded(app: App) -> ft.Control:
        game, author = app.seat.game, app.seat.author
        if not game.devices.admits(author):
            return joining.build(app)
        if not game.devices.plays(author):
            return (opening.build if game.revealed and game.can_be_scored else watching.display)(
                app
            )
        return (build if game.has_enough_players or not needs_players else players.build)(app)

    return guarded


def _looking(build: Build) -> Build:
    """A look at a game needs no seat, but a guest must have been let in."""

    def guarded(app: App) -> ft.Control:
        stranger = app.device.is_guest and not app.seat.game.devices.admits(app.seat.author)
        return (joining.build if stranger else build)(app)

    return guarded


def _map(app: App) -> ft.Control:
    return (playing.build if app.seat.game.options.play_along else marking.build)(app)


def _tickets(app: App) -> ft.Control:
    return (my_tickets.build if app.seat.game.keeps_secrets else tickets.build)(app)


def _walkthrough(app: App) -> ft.Control:
    return (walkthrough.build if app.seat.bookmark.attempt else _map)(app)


def _longest(app: App) -> ft.Control:
    return (_map if app.seat.bookmark.hide_scores else longest.build)(app)


SCREENS = {
    "home": Screen(home.build, home.enter),
    "about": Screen(about.build),
    "history": Screen(games.build, games.enter),
    "statistics": Screen(statistics.build, statistics.enter, parent="history"),
    "people": Screen(people.build, people.enter, parent="history"),
    "data": Screen(data.build, data.enter, parent="history"),
    "replay": Screen(
        _looking(replay.build), replay.enter, in_game=True, aside=True, parent="history"
    ),
    "picture": Screen(_looking(picture.build), in_game=True, aside=True, parent="history"),
    "options": Screen(
        _at_table(house_rules.build, needs_players=False), in_game=True, parent="players"
    ),
    "old-link": Screen(joining.old_link),
    "tunnel": Screen(walkthrough.build),
    "learn": Screen(menu.build, menu.enter),
    "lesson": Screen(lesson.build, lesson.enter, parent="learn"),
    "set-up": Screen(set_up.build, parent="learn"),
    "practice": Screen(practice.build, parent="learn"),
    "rules": Screen(rule_search.build, parent="learn"),
    "rulebook": Screen(rule_search.build, in_game=True, aside=True, parent="map"),
    "players": Screen(_at_table(players.build, needs_players=False), players.enter, in_game=True),
    "map": Screen(_at_table(_map), in_game=True),
    "walkthrough": Screen(_at_table(_walkthrough), in_game=True, parent="map"),
    "log": Screen(_at_table(log.build), in_game=True),
    "longest": Screen(_at_table(_longest), in_game=True),
    "tickets": Screen(_at_table(_tickets), in_game=True),
    "results": Screen(_at_table(opening.build), opening.enter, in_game=True),
}
