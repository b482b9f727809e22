"""Every screen, and what it is given. A flow is imported when it is first opened."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.board import Board
from companion.history.library import Library
from companion.ui.screens import about, home
from companion.ui.screens.game_actions import GameActions
from companion.ui.shell.board_choice import BoardChoice
from companion.ui.shell.context import Context, GameContext, Screen
from companion.ui.shell.device import Device
from companion.ui.shell.overlays import Sheet
from companion.ui.shell.preferences import Preferences
from companion.ui.shell.screen_id import ScreenId
from companion.ui.shell.transfer import Transfer


@dataclass(frozen=True)
class Services:
    library: Library
    device: Device
    boards: BoardChoice
    transfer: Transfer
    preferences: Preferences

    @property
    def game_actions(self) -> GameActions:
        return GameActions(self.library, self.device, self.transfer, self.boards, self.preferences)


def screen_for(services: Services, ui: Context) -> Screen:
    if isinstance(ui, GameContext):
        from companion.ui.screens.in_game import game_screen

        return game_screen(ui, services.game_actions, services.library.history)
    match ui.place.screen:
        case ScreenId.HOME:
            needs = services.device, services.game_actions, services.boards.featured
            build = partial(home.build, ui, *needs, services.preferences)
            return Screen(build, partial(home.enter, ui, services.library.history))
        case ScreenId.ABOUT:
            return Screen(partial(about.build, ui))
        case ScreenId.OLD_LINK:
            from companion.ui.screens.guests import joining

            return Screen(partial(joining.old_link, ui))
        case ScreenId.TUNNEL:
            return _on_the_chosen_board(services, partial(_tunnel_screen, services, ui))
        case (
            ScreenId.HISTORY
            | ScreenId.STATISTICS
            | ScreenId.PEOPLE
            | ScreenId.PERSON
            | ScreenId.BIN
        ):
            return _history_screen(services, ui)
        case ScreenId.DATA:
            return _data_screen(services, ui)
        case ScreenId.LINK:
            from companion.ui.screens.history import received

            return Screen(ft.Container, partial(received.enter, ui, services.library))
    return _on_the_chosen_board(services, partial(_learn_screen, services, ui))


def _on_the_chosen_board(services: Services, screen: Callable[[Board], Screen]) -> Screen:
    async def enter() -> None:
        if own_enter := screen(await services.boards.load()).enter:
            await own_enter()

    return Screen(lambda: screen(services.boards.board).build(), enter)


def _tunnel_screen(services: Services, ui: Context, board: Board) -> Screen:
    from companion.ui.screens.tunnel import walkthrough

    board = board if board.tunnels else services.boards.featured
    build = partial(walkthrough.with_no_game, ui, board, services.preferences)
    return Screen(build, partial(walkthrough.resume, ui, services.preferences))


def _history_screen(services: Services, ui: Context) -> Screen:
    from companion.ui.screens.history import deleted, games, people, person, statistics

    library, history = services.library, services.library.history
    match ui.place.screen:
        case ScreenId.STATISTICS:
            build = partial(statistics.build, ui, history, services.transfer)
            return Screen(build, partial(statistics.enter, ui, history))
        case ScreenId.PEOPLE:
            return Screen(partial(people.build, ui, history), partial(people.enter, ui, history))
        case ScreenId.PERSON:
            build = partial(person.build, ui)
            return Screen(build, partial(person.enter, ui, history))
        case ScreenId.BIN:
            return Screen(partial(deleted.build, ui, library), partial(deleted.enter, ui, history))
    build = partial(games.build, ui, library, services.game_actions)
    return Screen(build, partial(games.enter, ui, library))


def _data_screen(services: Services, ui: Context) -> Screen:
    from companion.ui.screens.history import data

    tools = data.Tools(
        services.library.archive, services.transfer, services.preferences, services.device
    )
    return Screen(partial(data.build, ui, tools), partial(data.enter, ui, tools))


def _learn_screen(services: Services, ui: Context, board: Board) -> Screen:
    from companion.ui.screens.learn import aid, lesson, menu, practice, rule_search, set_up_guide

    featured, preferences = services.boards.featured, services.preferences
    match ui.place.screen:
        case ScreenId.LEARN:
            build = partial(menu.build, ui, services.boards)
            return Screen(build, partial(menu.enter, ui, preferences))
        case ScreenId.FIRST_GAME:
            from companion.ui.screens.learn.first_game import screen, screen_state

            enter = partial(screen_state.enter, ui, featured, preferences)
            return Screen(partial(screen.build, ui), enter)
        case ScreenId.AID:
            return Screen(partial(aid.build, ui, board, services.transfer))
        case ScreenId.LESSON:
            needs = ui, board, preferences
            return Screen(partial(lesson.build, *needs), partial(lesson.enter, *needs))
        case ScreenId.SET_UP_GUIDE:
            return Screen(
                partial(set_up_guide.build, ui, board, services.game_actions),
                partial(set_up_guide.enter, ui, board, preferences),
            )
        case ScreenId.PRACTICE:
            board = board if board.tunnels else featured
            return Screen(partial(practice.build, ui, board), partial(practice.enter, ui, board))
        case ScreenId.RULES:
            return Screen(partial(rule_search.build, ui, board))
    raise ValueError(ui.place)


def waiting_request(ui: Context) -> Sheet | None:
    """Return the sheet that comes before any other: a phone asks for a seat."""
    if not (isinstance(ui, GameContext) and ui.client.presence.requests):
        return None
    from companion.ui.screens.guests.sharing import seat_request

    return seat_request(ui)
