"""The screens of a game, and what stands in for one that a device cannot be shown yet.

A flow is imported when it is first opened, since each costs a phone's browser tens of milliseconds.
"""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.history.games import History
from companion.ui.screens.entry.hand_camera import HAND
from companion.ui.screens.game_actions import GameActions
from companion.ui.screens.photo.screen_state import AUDIT
from companion.ui.shell.context import GameContext, Screen
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.turns import ATTEMPT

_Build = Callable[[GameContext], ft.Control]


def game_screen(ui: GameContext, actions: GameActions, history: History) -> Screen:
    seated = partial(_seated, ui, actions)
    if ui.place.screen is ScreenId.DETAILS:
        from companion.ui.screens.results import details

        return Screen(
            partial(seated, details.build, needs_players=False), partial(details.enter, ui)
        )
    if ui.place.screen is ScreenId.PICTURE:
        from companion.ui.screens.results import afterwards, picture

        return Screen(
            partial(_admitted, ui, partial(picture.build, offers=actions)),
            partial(afterwards.enter, ui, history, actions.preferences),
        )
    if ui.place.screen is ScreenId.RESULTS:
        results = partial(_results, actions=actions)
        return Screen(partial(seated, results), partial(_enter_results, ui, actions))
    if ui.game.pad and ui.place.screen not in (ScreenId.PLAYERS, ScreenId.OPTIONS):
        from companion.ui.screens.pad import entering

        return Screen(partial(seated, entering.build))
    match ui.place.screen:
        case ScreenId.PLAYERS:
            from companion.ui.screens.set_up import known_people, players

            return Screen(
                partial(seated, partial(players.build, offers=actions), needs_players=False),
                partial(known_people.enter, ui, history),
            )
        case ScreenId.PHOTO:
            from companion.ui.screens.photo import choosing

            ways = partial(choosing.build, offers=actions)
            return Screen(
                partial(seated, ways, needs_players=False),
                partial(choosing.enter, ui, actions),
            )
        case ScreenId.TICKETS | ScreenId.MAP if (
            ui.place.screen is ScreenId.TICKETS or ui.client.is_for_advice
        ):
            from companion.ui.screens.hands import job

            tickets = partial(_tickets, actions=actions)
            return Screen(partial(seated, tickets), partial(job.enter, ui, actions.transfer))
        case ScreenId.MAP if ui.game.options.rivals:
            from companion.ui.screens.play import rival

            return Screen(partial(seated, _map), partial(rival.enter, ui, actions.preferences))
        case ScreenId.REVIEW:
            from companion.ui.screens.results import review

            return Screen(
                partial(_admitted, ui, partial(_review, actions=actions)), partial(review.enter, ui)
            )
        case ScreenId.OPTIONS:
            from companion.ui.screens.set_up import house_rules

            return Screen(
                partial(seated, partial(house_rules.build, offers=actions), needs_players=False)
            )
        case ScreenId.REPLAY:
            from companion.ui.screens.history import replay

            return Screen(partial(_admitted, ui, replay.build), partial(replay.enter, ui))
        case ScreenId.WALKTHROUGH:
            from companion.ui.screens.tunnel import walkthrough

            return Screen(partial(seated, _walkthrough), partial(walkthrough.enter, ui))
    return Screen(partial(seated, _log if ui.place.screen is ScreenId.LOG else _map))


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


async def _enter_results(ui: GameContext, actions: GameActions) -> None:
    from companion.ui.screens.results import afterwards

    if ui.game.pad:  # it has no finale, so this shows the winner
        await actions.save_result(ui)
    await actions.back_up_corrections(ui)
    await afterwards.enter(ui, actions.library.history, actions.preferences)


def _results(ui: GameContext, actions: GameActions) -> ft.Control:
    """No screen shows a winner while a question about the photo is open."""
    from companion.ui.screens.results import opening

    buttons = []
    if ui.client.is_received:
        from companion.ui.screens.history import outcome, received

        if page := outcome.question(ui, actions.library.archive):
            return page
        buttons = [received.keep_button(ui, actions.library)]
    if ui.game.pad:
        from companion.ui.screens.pad.outcome import build

        return build(ui, actions, buttons)
    if HAND.of(ui.client):
        from companion.ui.screens.hands import screen

        if screen.waiting_hand(ui):
            return screen.unchecked(ui)
    if AUDIT.of(ui.client):
        from companion.ui.screens.photo import auditing
        from companion.ui.screens.play import scoreboard

        if asked := auditing.question(ui):
            seated = ui.game.devices.plays(ui.client.author)
            return auditing.build(ui, asked) if seated else scoreboard.waiting(ui)
    return opening.build(ui, actions, buttons)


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


def _review(ui: GameContext, actions: GameActions) -> ft.Control:
    from companion.ui.screens.results import review

    if ui.game.is_final or (ui.game.can_be_scored and not ui.game.can_be_finished):
        return review.build(ui)
    return _seated(ui, actions, partial(_results, actions=actions))


def _tickets(ui: GameContext, actions: GameActions) -> ft.Control:
    from companion.ui.screens.entry import tickets
    from companion.ui.screens.hands import screen
    from companion.ui.screens.play import my_tickets

    own = partial(my_tickets.build, offers=actions)
    return screen.build(ui) or (own if ui.game.keeps_secrets else tickets.build)(ui)


def _walkthrough(ui: GameContext) -> ft.Control:
    from companion.ui.screens.play import scoreboard
    from companion.ui.screens.tunnel import walkthrough

    if not ATTEMPT.of(ui.client):
        return _map(ui)
    if ui.viewport.is_tablet and ui.viewport.is_wide:
        return scoreboard.around(ui, walkthrough.in_game(ui))
    return walkthrough.in_game(ui)


def _log(ui: GameContext) -> ft.Control:
    from companion.ui.screens.play import log

    return log.build(ui)


_FOR_DISPLAYS = (ScreenId.WALKTHROUGH, ScreenId.LOG)
