"""A player's own tickets during play, behind a cover."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.board import Ticket
from companion.scoring.progress import Progress, Standing, ticket_progress
from companion.ui import theme
from companion.ui.app import App
from companion.ui.map.camera import Shot, shot_of
from companion.ui.map.scene import scene_of
from companion.ui.screens.game.tickets import picker
from companion.ui.widgets.board import board_panel, look_at
from companion.ui.widgets.buttons import button
from companion.ui.widgets.entries import entry
from companion.ui.widgets.game_frame import action_row, game_frame, status, steps
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import centred, empty_state
from companion.ui.widgets.people import player_choices
from companion.ui.widgets.split import Focus
from companion.ui.widgets.text import body, heading, strong
from companion.ui.wording import called

_MARKS = {
    Standing.DONE: (ft.Icons.CHECK_CIRCLE, theme.GOOD),
    Standing.BY_STATION: (ft.Icons.HOUSE, theme.GOOD),
    Standing.OPEN: (ft.Icons.TIMELAPSE, theme.ACCENT),
    Standing.BLOCKED: (ft.Icons.BLOCK, theme.BAD),
}


@dataclass
class _Open:
    """Never saved, so that a reload or another screen puts the cover back."""

    picking: bool = False
    shown: Ticket | None = None


def build(app: App) -> ft.Control:
    state, own = app.state(_Open), app.seat.own_players
    if len(own) == 1 and not app.seat.is_host and app.seat.uncovered is None:
        _uncover(app, own[0].id)  # a player's own phone needs no cover
    if app.seat.uncovered not in [player.id for player in own]:
        return _cover(app)
    game, player = app.seat.game, app.seat.player
    picking = state.picking or not player.tickets or not game.in_play
    progress = [] if picking else ticket_progress(game, player)
    shown = next((item for item in progress if item.ticket is state.shown), None)

    def board() -> ft.Control:
        scene = scene_of(game, evidence=shown.evidence(player) if shown else None)
        return board_panel(app, game.board, scene, Shot())

    def listing() -> ft.Control:
        rows = [_row(app, item, item is shown) for item in progress]
        return scrolling([strong(f"{called(player)}’s tickets", size=theme.LARGE), *rows], "mine")

    def flip() -> None:
        state.picking, app.notice = not picking, ""

    hide = button("Hide", app.on(app.go_in_game, "map"))
    other = button(
        "Done" if picking else "Change", app.on(flip) if player.tickets else None, primary=False
    )
    hint = (
        f"Tap the tickets that {called(player)} holds."
        if picking
        else "Tap a ticket to see its way."
    )
    controls = [status(app, hint), action_row(app, other, hide)]
    if not game.in_play:
        onward = "results" if len(own) == 1 else "tickets"
        controls[1] = action_row(app, button("That is all of them", app.on(app.go_in_game, onward)))
    if picking:
        return game_frame(app, Focus.LIST, board, lambda: picker(app), controls)
    return game_frame(app, Focus.BOTH, board, listing, controls)


def _row(app: App, item: Progress, shown: bool) -> ft.Control:
    def point() -> None:
        app.state(_Open).shown = item.ticket
        look_at(app, shot_of(item.evidence(app.seat.player)))

    icon, color = _MARKS[item.standing]
    points = strong(str(item.ticket.points), theme.ACCENT, theme.LARGE)
    return entry(
        ft.Icon(icon, color=color), item.ticket.name, app.on(point), item.text, points, shown
    )


def _uncover(app: App, player_id: int) -> None:
    app.seat.uncovered = player_id
    app.state(_Open).picking = not app.seat.player.tickets


def _cover(app: App) -> ft.Control:
    own = app.seat.own_players
    text = "Tickets are secret until the reveal. Only you will see yours."
    content = [empty_state(app, ft.Icons.LOCK_OUTLINE, "Pass the phone", text)]
    choices = [
        heading("Who is holding it?"),
        *player_choices(app, own, "I am", partial(_uncover, app)),
    ]
    if not own:
        choices = [body("Everyone has their tickets on their own phone.")]
    return centred(app, [steps(app), scrolling([*content, *choices], middle=True)])
