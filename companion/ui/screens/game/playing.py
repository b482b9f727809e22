"""The map in Play along, with the referee on."""

from functools import partial

import flet as ft

from companion.board import City, Track
from companion.learn.guidance import Tip, last_round_tip, turn_actions
from companion.rules import actions
from companion.rules.rule import Rule
from companion.table.intent import track_to_claim
from companion.ui.acting import act
from companion.ui.app import App, Handler
from companion.ui.screens.game import marking, piece_menu, sharing, turn_sheet, watching
from companion.ui.screens.tunnel.verdict import aftermath
from companion.ui.widgets.buttons import button, tool
from companion.ui.widgets.chips import live_figure, player_row
from companion.ui.widgets.entries import entry, switch_entry
from companion.ui.widgets.game_frame import action_row, last_round, status
from companion.ui.widgets.rule_card import coach_tip
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import banner
from companion.ui.wording import called
from companion.words import listing


def build(app: App) -> ft.Control:
    game, player = app.seat.game, app.seat.player
    if not game.in_play:
        return marking.build(app, [*aftermath(app), *_game_over(app)])

    name = called(player)
    hint = f"{name}’s turn. Tap the route that is claimed."
    if app.seat.bookmark.stations:
        hint = f"Tap the city where {name} builds."
    elif game.turns.catching_up:
        hint = f"Tap {name}’s routes, in any order."
    drew = button(f"{name} drew cards", app.on(_drew_cards, app))
    if game.turns.catching_up:
        drew = button("All caught up", app.on(_catch_up, app))
    controls = [
        *last_round(game),
        *(aftermath(app) or (_coach(app) if app.seat.bookmark.coach else [])),
        *watching.invitation_to_watch(app),
        status(app, hint),
        player_row(app, partial(live_figure, app), marking.choose),
        _tools(app),
        action_row(app, drew),
    ]
    return marking.map_screen(app, _claim, _place_station, controls)


def _coach(app: App) -> list[ft.Control]:
    if tip := last_round_tip(app.seat.game):
        return [coach_tip(app, tip)]
    options = f"Each turn: {listing(turn_actions(), 'or').lower()}."
    return [coach_tip(app, Tip(Rule.TURN, options))]


def _game_over(app: App) -> list[ft.Control]:
    reopen = tool(ft.Icons.REPLAY, "Reopen", app.on(_reopen, app))
    log = tool(ft.Icons.HISTORY, "Log", app.on(app.go_in_game, "log"))
    return [ft.Row([banner("Game over", ft.Icons.FLAG, expand=3), log, reopen], spacing=6)]


async def _reopen(app: App) -> None:
    await app.seat.mark(reveal_step=0)
    await act(app, actions.Reopen())


def _tools(app: App) -> ft.Control:
    mark, catching_up = app.seat.bookmark, app.seat.game.turns.catching_up

    def build(key: str) -> ft.Control:
        longest = None if mark.hide_scores else app.on(app.go_in_game, "longest")
        tools = [
            tool(
                ft.Icons.HOUSE_OUTLINED,
                "Station",
                app.on(marking.flip, app, "stations"),
                mark.stations,
            ),
            tool(ft.Icons.FAST_FORWARD_OUTLINED, "Catch up", app.on(_catch_up, app), catching_up),
            tool(ft.Icons.ROUTE_OUTLINED, "Longest", longest),
            tool(ft.Icons.HISTORY, "Log", app.on(app.go_in_game, "log")),
            tool(ft.Icons.MORE_HORIZ, "More", app.on(app.show, _more)),
        ]
        return ft.Row(tools, spacing=4, key=key)

    return app.memo(("live tools", mark.stations, mark.hide_scores, catching_up), build)


def _more(app: App) -> ft.Control:
    def switch(icon: ft.IconData, label: str, detail: str, name: str) -> ft.Control:
        on = getattr(app.seat.bookmark, name)
        return switch_entry(icon, label, app.on(_flip_and_close, app, name), on, detail)

    content = [
        entry(ft.Icons.SEARCH, "Look up a rule", app.on(app.go_in_game, "rulebook")),
        switch(ft.Icons.SCHOOL_OUTLINED, "Coach", "Explains rules as they come up", "coach"),
        switch(ft.Icons.VISIBILITY_OFF_OUTLINED, "Hide scores", "Until the end", "hide_scores"),
        switch(ft.Icons.VISIBILITY_OUTLINED, "One player", "To compare with the board", "solo"),
        switch(ft.Icons.FORMAT_LIST_BULLETED, "By list", "Pick routes without the map", "by_list"),
        entry(
            ft.Icons.FLAG_OUTLINED,
            "End the game now",
            app.on(act, app, actions.EndGame()),
            "It can be reopened",
        ),
    ]
    return sheet(app, "More", [*content, sharing.invite_entry(app)])


async def _flip_and_close(app: App, name: str) -> None:
    await marking.flip(app, name)
    app.dismiss()


async def _drew_cards(app: App) -> None:
    await act(app, actions.DrawCards(app.seat.player.id))


async def _catch_up(app: App) -> None:
    # While catching up the choice of player stays put, instead of following the turn.
    await app.seat.mark(player=app.seat.player.id)
    await act(app, actions.CatchUp(not app.seat.game.turns.catching_up))


async def _claim(app: App, tapped: Track, then: Handler | None = None) -> None:
    game = app.seat.game
    if game.turns.catching_up:
        await marking.claim(app, tapped, then)
    # The sheet can still change the player, so a twin that anyone could take is offered.
    elif track := next(filter(None, (track_to_claim(game, p, tapped) for p in game.players)), None):
        await turn_sheet.open_for(app, track, then)
    else:
        app.show(partial(piece_menu.for_route, tapped))


async def _place_station(app: App, city: City) -> None:
    if app.seat.game.turns.catching_up or app.seat.game.builders(city):
        await marking.place_station(app, city)
    else:
        await turn_sheet.open_for(app, city)
