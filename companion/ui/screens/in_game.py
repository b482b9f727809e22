"""The screens of a game, and what stands in for one that a device cannot be shown yet.

A flow is imported when it is first opened, since each costs a phone's browser tens of milliseconds.
"""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.history.games import History
from companion.table.screen_id import ScreenId
from companion.ui.screens.game_actions import GameActions
from companion.ui.shell.context import GameContext, Screen

_Build = Callable[[GameContext], ft.Control]


def game_screen(ui: GameContext, actions: GameActions, history: History) -> Screen:
    seated = partial(_seated, ui, actions)
    if ui.place.screen is ScreenId.DETAILS:
        from companion.ui.screens.results import details

        return Screen(
            partial(seated, details.build, needs_players=False), partial(details.enter, ui)
        )
    if ui.game.pad and ui.place.screen not in (ScreenId.PLAYERS, ScreenId.OPTIONS):
        from companion.ui.screens.pad import entering, outcome
        from companion.ui.screens.results import afterwards

        if ui.place.screen is ScreenId.RESULTS:
            results = partial(outcome.build, offers=actions)
            return Screen(partial(seated, results), partial(afterwards.enter, ui, history))
        return Screen(partial(seated, entering.build))
    match ui.place.screen:
        case ScreenId.PLAYERS:
            from companion.ui.screens.set_up import players

            return Screen(
                partial(seated, partial(players.build, offers=actions), needs_players=False),
                partial(players.enter, ui, history),
            )
        case ScreenId.PHOTO:
            from companion.ui.screens.photo import choosing

            ways = partial(choosing.build, offers=actions)
            return Screen(
                partial(seated, ways, needs_players=False),
                partial(choosing.enter, ui, actions),
            )
        case ScreenId.NAMES:
            from companion.ui.screens.photo import naming

            return Screen(partial(seated, naming.build), partial(naming.enter, ui, history))
        case ScreenId.OPTIONS:
            from companion.ui.screens.set_up import house_rules

            return Screen(partial(seated, house_rules.build, needs_players=False))
        case ScreenId.RESULTS:
            from companion.ui.screens.results import afterwards

            results = partial(_results, actions=actions)
            return Screen(partial(seated, results), partial(afterwards.enter, ui, history))
        case ScreenId.PICTURE:
            from companion.ui.screens.results import picture

            return Screen(partial(_admitted, ui, partial(picture.build, transfer=actions.transfer)))
        case ScreenId.REPLAY:
            from companion.ui.screens.history import replay

            return Screen(partial(_admitted, ui, replay.build), partial(replay.enter, ui))
    return Screen(partial(seated, _RECORDING[ui.place.screen]))


def _seated(
    ui: GameContext, actions: GameActions, build: _Build, needs_players: bool = True
) -> ft.Control:
    """Build a screen that records moves, unless the device lacks a seat or the game players."""
    game, author = ui.game, ui.client.author
    if not game.devices.plays(author):
        return _unseated(ui, actions, build)
    if game.has_enough_players or not needs_players:
        return build(ui)
    from companion.ui.screens.set_up import players

    return players.build(ui, actions)


def _unseated(ui: GameContext, actions: GameActions, build: _Build) -> ft.Control:
    from companion.ui.screens.guests import joining
    from companion.ui.screens.play import scoreboard

    game = ui.game
    if not game.devices.admits(ui.client.author):
        return joining.build(ui)
    if game.in_play and game.has_enough_players:
        return (build if ui.place.screen in _FOR_DISPLAYS else _map)(ui)
    return _results(ui, actions) if game.revealed and game.can_be_scored else scoreboard.waiting(ui)


def _results(ui: GameContext, actions: GameActions) -> ft.Control:
    """No screen shows a winner while a question about the photo is open."""
    from companion.ui.screens.results import opening

    if ui.bookmark.audit:
        from companion.ui.screens.photo import auditing
        from companion.ui.screens.play import scoreboard

        if asked := auditing.question(ui):
            seated = ui.game.devices.plays(ui.client.author)
            return auditing.build(ui, asked) if seated else scoreboard.waiting(ui)
    return opening.build(ui, actions)


def _admitted(ui: GameContext, build: _Build) -> ft.Control:
    """Build a screen that only shows a game. It needs no seat, but a guest must have joined."""
    from companion.ui.screens.guests import joining

    stranger = ui.client.device.is_guest and not ui.game.devices.admits(ui.client.author)
    return (joining.build if stranger else build)(ui)


def _map(ui: GameContext) -> ft.Control:
    if ui.game.options.play_along:
        from companion.ui.screens.play import playing

        return playing.build(ui)
    from companion.ui.screens.entry import marking

    return marking.build(ui)


def _tickets(ui: GameContext) -> ft.Control:
    from companion.ui.screens.entry import tickets
    from companion.ui.screens.play import my_tickets

    return (my_tickets.build if ui.game.keeps_secrets else tickets.build)(ui)


def _walkthrough(ui: GameContext) -> ft.Control:
    from companion.ui.screens.play import scoreboard
    from companion.ui.screens.tunnel import walkthrough

    if not ui.bookmark.attempt:
        return _map(ui)
    if scoreboard.is_on(ui) and ui.viewport.is_tablet:
        return scoreboard.around(ui, walkthrough.in_game(ui, narrow=True))
    return walkthrough.in_game(ui)


def _longest(ui: GameContext) -> ft.Control:
    from companion.ui.screens.play import longest

    return (_map if ui.bookmark.hide_scores else longest.build)(ui)


def _log(ui: GameContext) -> ft.Control:
    from companion.ui.screens.play import log

    return log.build(ui)


_FOR_DISPLAYS = (ScreenId.WALKTHROUGH, ScreenId.LOG, ScreenId.LONGEST)
_RECORDING: dict[ScreenId, _Build] = {
    ScreenId.MAP: _map,
    ScreenId.TICKETS: _tickets,
    ScreenId.WALKTHROUGH: _walkthrough,
    ScreenId.LONGEST: _longest,
    ScreenId.LOG: _log,
}
