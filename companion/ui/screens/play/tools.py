"""The rows of buttons under the map in Play along, and the sheet behind More."""

import flet as ft

from companion.rules import actions
from companion.table.screen_id import ScreenId
from companion.ui.screens.entry import marking, switches
from companion.ui.screens.entry.switches import Switch
from companion.ui.screens.guests import joining, sharing
from companion.ui.screens.play import catching_up
from companion.ui.screens.play.claiming import Asking
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import act
from companion.ui.widgets.buttons import tool
from companion.ui.widgets.game_frame import action_row, kept_button
from companion.ui.widgets.items import list_item, switch_item
from companion.ui.widgets.sheet import full_sheet, sheet
from companion.ui.widgets.turns import take_turn
from companion.wording.language import _
from companion.wording.players import short_name


def tool_row(ui: GameContext) -> ft.Control:
    mark, behind, asking = ui.bookmark, ui.client.catching_up, ui.state(Asking).price

    def build(key: str) -> ft.Control:
        station = marking.switch_tool(ui, ft.Icons.HOUSE_OUTLINED, _("Station"), switches.STATIONS)
        tools = [
            *([station] if ui.game.board.stations else []),
            tool(ft.Icons.STYLE_OUTLINED, _("Price"), ui.on(_ask_price, ui), asking),
            tool(
                ft.Icons.FAST_FORWARD_OUTLINED, _("Catch up"), ui.on(catching_up.flip, ui), behind
            ),
            tool(ft.Icons.HISTORY, _("Log"), ui.to(ScreenId.LOG)),
            tool(ft.Icons.MORE_HORIZ, _("More"), ui.opens(_more, ui)),
        ]
        return ft.Row(tools, spacing=4, key=key)

    return ui.memo(("play-tools", mark.stations, asking, behind), build)


def _ask_price(ui: GameContext) -> None:
    ui.state(Asking).flip()
    ui.overlays.notify()


def main_row(ui: GameContext) -> ft.Control:
    return action_row(ui, _main(ui))


def _main(ui: GameContext) -> ft.Control:
    turns, mover = ui.game.turns, ui.client.mover
    if ui.client.catching_up:
        return kept_button(ui, _("All caught up"), ui.on(catching_up.flip, ui))
    if turns.following and mover:
        drew = ui.on(take_turn, ui, actions.DrawCards(mover.id))
        return kept_button(ui, _("{name} drew cards", name=short_name(mover)), drew)
    if turns.waiting:
        return kept_button(ui, _("The game is over"), ui.on(act, ui, actions.EndGame()))
    if ui.client.is_display:
        return joining.seat_button(ui)
    label = _("Back to the map") if ui.bookmark.scoreboard else _("Scoreboard")
    return kept_button(ui, label, ui.on(Switch.flip, switches.SCOREBOARD, ui), primary=False)


def _more(ui: GameContext) -> ft.Control:
    def item(switch: Switch, icon: ft.IconData, label: str, detail: str) -> ft.Control:
        on_tap = ui.on(_flip_and_close, ui, switch)
        return switch_item(icon, label, on_tap, switch.is_on(ui.bookmark), detail)

    following = bool(ui.game.turns.following)
    longest = list_item(ft.Icons.ROUTE_OUTLINED, _("Longest paths"), ui.to(ScreenId.LONGEST))
    teaching = [
        list_item(ft.Icons.SEARCH, _("Look up a rule"), ui.opens(_rules, ui)),
        item(
            switches.COACH,
            ft.Icons.SCHOOL_OUTLINED,
            _("Coach"),
            _("Explains rules as they come up"),
        ),
    ]
    content = [
        list_item(ft.Icons.PLACE_OUTLINED, _("Find a city"), ui.opens(_cities, ui)),
        *(teaching if ui.game.board.learn_folder else []),
        *([] if ui.bookmark.hide_scores else [longest]),
        item(
            switches.HIDE_SCORES,
            ft.Icons.VISIBILITY_OFF_OUTLINED,
            _("Hide scores"),
            _("Until the end"),
        ),
        item(
            switches.ONE_PLAYER,
            ft.Icons.VISIBILITY_OUTLINED,
            _("One player"),
            _("To compare with the board"),
        ),
        item(
            switches.BY_LIST,
            ft.Icons.FORMAT_LIST_BULLETED,
            _("By list"),
            _("Pick routes without the map"),
        ),
    ]
    if ui.client.is_display:
        return sheet(ui, _("More"), content, [joining.seat_button(ui)])
    follow, end = ui.on(_follow, ui, not following), ui.to(ScreenId.RESULTS)  # which asks first
    content = [
        switch_item(
            ft.Icons.TIMER_OUTLINED,
            _("Follow every turn"),
            follow,
            following,
            _("With a turn clock"),
        ),
        item(
            switches.SCOREBOARD,
            ft.Icons.LEADERBOARD_OUTLINED,
            _("Scoreboard"),
            _("Large figures for the whole table"),
        ),
        list_item(
            ft.Icons.PHOTO_CAMERA_OUTLINED, _("Catch up from a photo"), ui.to(ScreenId.PHOTO)
        ),
        *content,
        list_item(ft.Icons.FLAG_OUTLINED, _("End the game now"), end, _("It can be reopened")),
        sharing.invite_item(ui),
    ]
    return sheet(ui, _("More"), content)


async def _follow(ui: GameContext, on: bool) -> None:
    await act(ui, actions.FollowTurns(on))
    if ui.game.turns.following and ui.game.owners:
        catching_up.ask_whose_turn(ui)


def _rules(ui: GameContext) -> ft.Control:
    from companion.ui.screens.learn import rule_search

    return full_sheet(rule_search.build(ui, ui.game.board, ui.game))


def _cities(ui: GameContext) -> ft.Control:
    from companion.ui.screens.learn import cities

    return full_sheet(cities.build(ui, ui.game.board, ui.game))


async def _flip_and_close(ui: GameContext, switch: Switch) -> None:
    await switch.flip(ui)
    ui.overlays.dismiss()
