"""The buttons under the map in Play along, and the sheet behind More."""

from functools import partial

import flet as ft

from companion.rules import actions
from companion.rules.game import Turns
from companion.rules.turns import is_last_round, still_to_play
from companion.ui.map.camera import MapArea
from companion.ui.map.panel import QUARTER_TURNS, look_at
from companion.ui.screens.entry.switches import SWITCHES, flip, start_catching_up
from companion.ui.screens.guests import joining
from companion.ui.screens.learn.coach_switch import COACH
from companion.ui.screens.play import networks, rival, turn_calls
from companion.ui.shell.bookmarks import RECORDING, SCORES_HIDDEN, Recording
from companion.ui.shell.context import GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.acting import act
from companion.ui.widgets.buttons import button, tool
from companion.ui.widgets.game_frame import kept_button, undo_button
from companion.ui.widgets.items import list_item, switch_item
from companion.ui.widgets.sheet import full_sheet, sheet
from companion.ui.widgets.text import body
from companion.ui.widgets.turns import take_turn
from companion.wording.language import _
from companion.wording.players import short_name


def main_row(ui: GameContext) -> ft.Control:
    advice = ui.game.options.advice
    label = _("What now?") if advice else _("Tickets")
    wide = ui.viewport.has_large_text
    tickets = [kept_button(ui, label, ui.to(ScreenId.TICKETS), primary=False, expand=wide)]
    main = _main(ui) or kept_button(ui, _("Catch up"), ui.on(_catch_up, ui), primary=False)
    return ft.Row(
        [undo_button(ui), *([] if ui.client.is_display else tickets), main],
        spacing=6,
        key="actions",
    )


def _main(ui: GameContext) -> ft.Control | None:
    game, mover = ui.game, ui.client.mover
    if ui.client.catching_up:
        return kept_button(ui, _("All caught up"), ui.on(_caught_up, ui))
    if ui.client.recording.stations:
        return kept_button(ui, _("Cancel"), flip(ui, RECORDING, "stations")[0], primary=False)
    if player := rival.due(ui):
        return rival.button(ui, player)
    if is_last_round(game) and not (game.turns.following and still_to_play(game)):
        return kept_button(ui, _("The game is over"), ui.opens(_ending, ui))
    if game.turns.following and mover:
        drew = ui.on(_drew, ui, mover.id, game.turns)
        return kept_button(ui, _("{name} drew cards", name=short_name(mover)), drew)
    return joining.seat_button(ui) if ui.client.is_display else None


async def _catch_up(ui: GameContext) -> None:
    await (start_catching_up(ui) if ui.client.is_display else ui.go(ScreenId.PHOTO))


async def _caught_up(ui: GameContext) -> None:
    await RECORDING.save(ui.client, Recording())
    ui.overlays.notify()
    await turn_calls.after_catching_up(ui)


def _ending(ui: GameContext) -> ft.Control:
    text = _("That uncovers everyone’s tickets, which cannot be taken back.")
    if ui.game.devices.shared:
        text = _("No more turns are taken. Tickets stay secret until the reveal.")
    buttons = [
        button(_("Keep playing"), ui.dismiss, primary=False),
        button(_("End the game"), ui.on(act, ui, actions.EndGame())),
    ]
    return sheet(ui, _("Is the game over?"), [body(text)], buttons)


async def _drew(ui: GameContext, player: int, _turns: Turns) -> None:
    """The turns tell this button from the next one, which on one's own phone reads the same."""
    await take_turn(ui, actions.DrawCards(player), partial(_pass_on, ui))


async def _pass_on(ui: GameContext) -> None:
    networks.show_the_movers(ui)
    await rival.play(ui)


async def _hide_scores(ui: GameContext, on: bool) -> None:
    await SCORES_HIDDEN.save(ui.client, on)
    ui.overlays.dismiss()


def more(ui: GameContext) -> ft.Control:
    client, board = ui.client, ui.game.board
    views = [
        tool(ft.Icons.ZOOM_OUT_MAP, _("Whole board"), ui.on(_whole_board, ui)),
        tool(ft.Icons.FORMAT_LIST_BULLETED, _("By list"), *flip(ui, SWITCHES, "by_list")),
        tool(ft.Icons.ROTATE_90_DEGREES_CW_OUTLINED, _("Turn the map"), ui.on(_turn_the_map, ui)),
        tool(ft.Icons.HISTORY, _("Log"), ui.to(ScreenId.LOG)),
    ]
    items: list[tuple[object, ft.IconData, str, Handler]] = [
        (client.view.redo, ft.Icons.REDO, _("Redo"), ui.on(_redo, ui)),
        (board.stations, ft.Icons.HOUSE_OUTLINED, _("Station"), flip(ui, RECORDING, "stations")[0]),
        (
            _main(ui) and not client.catching_up,
            ft.Icons.FAST_FORWARD_OUTLINED,
            _("Catch up"),
            ui.on(_catch_up, ui),
        ),
        (
            board.learn_folder,
            ft.Icons.SEARCH,
            _("Ask about a rule or a city"),
            ui.opens(_rules, ui),
        ),
        (True, ft.Icons.TUNE, _("Settings"), ui.opens(_settings, ui)),
        (
            not client.is_display,
            ft.Icons.FLAG_OUTLINED,
            _("End the game now"),
            ui.to(ScreenId.RESULTS),
        ),
    ]
    rows = [list_item(icon, label, on_tap) for applies, icon, label, on_tap in items if applies]
    return sheet(ui, _("More"), [ft.Row(views, spacing=0), *rows])


def _settings(ui: GameContext) -> ft.Control:
    game, hidden = ui.game, SCORES_HIDDEN.of(ui.client)
    following, hide = game.turns.following, ui.on(_hide_scores, ui, not hidden)
    content = [
        switch_item(
            ft.Icons.VISIBILITY_OFF_OUTLINED, _("Hide scores"), hide, hidden, _("Until the end")
        )
    ]
    if game.board.learn_folder:
        detail = _("Explains rules as they come up")
        content.append(
            switch_item(ft.Icons.SCHOOL_OUTLINED, _("Coach"), *flip(ui, COACH, "on"), detail)
        )
    if ui.client.is_display:
        return sheet(ui, _("Settings"), content, [joining.seat_button(ui)])
    follow = ui.on(_follow, ui, not following)
    clock = switch_item(
        ft.Icons.TIMER_OUTLINED, _("Follow every turn"), follow, following, _("With a turn clock")
    )
    turns = rival.speech_item(ui) if game.options.rivals and following else [clock]
    detail = _("Names, own phones and house rules")
    players = list_item(ft.Icons.GROUP_OUTLINED, _("Players"), ui.to(ScreenId.PLAYERS), detail)
    return sheet(ui, _("Settings"), [*turns, *content, players])


async def _redo(ui: GameContext) -> None:
    if redo := ui.client.view.redo:
        await act(ui, redo)


def _whole_board(ui: GameContext) -> None:
    look_at(ui, MapArea())
    ui.overlays.dismiss()


async def _turn_the_map(ui: GameContext) -> None:
    await QUARTER_TURNS.save(ui.client, (QUARTER_TURNS.of(ui.client) + 1) % 4)


async def _follow(ui: GameContext, on: bool) -> None:
    await act(ui, actions.FollowTurns(on))
    if ui.game.turns.following and ui.game.owners:
        turn_calls.ask(ui)


def _rules(ui: GameContext) -> ft.Control:
    from companion.ui.screens.learn import rule_search

    return full_sheet(rule_search.build(ui, ui.game.board, ui.game))
