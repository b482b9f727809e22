"""The first game's lists, which do all that a tap on the map does."""

import flet as ft

from companion.board import Track
from companion.learn.first_game import coach
from companion.learn.first_game.aims import aims
from companion.learn.first_game.state import Do, Phase
from companion.ui import theme
from companion.ui.screens.learn.first_game.cards import ticket_width
from companion.ui.screens.learn.first_game.screen_state import (
    FirstGameScreen,
    choose,
    point_at,
    start_again,
)
from companion.ui.shell.context import Context
from companion.ui.widgets.badges import track_sign
from companion.ui.widgets.buttons import button, choice
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import grid
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import ONE_LINE, body, spoken, strong
from companion.ui.widgets.tickets import ticket_picture
from companion.wording.language import _, ngettext, pgettext
from companion.wording.pieces import ticket_text, track_text


def routes(ui: Context) -> ft.Control:
    state = ui.state(FirstGameScreen).state
    advised = [spot for spot in aims(state) if isinstance(spot, Track)]
    free = (track for track in state.script.corner if state.game.is_open_to(state.learner, track))
    free = (track for track in free if state.script.is_arranged or coach.can_pay(state, track))
    tracks = {(track.name, track.color): track for track in (*advised, *free)}
    items = [
        list_item(track_sign(t.color_id), t.name, ui.on(point_at, ui, t), track_text(t))
        for t in tracks.values()
    ]
    return sheet(ui, _("Claim a route"), items)


def cities(ui: Context) -> ft.Control:
    cells = [
        choice(
            strong(city.name, **ONE_LINE),
            city.name,
            ui.on(point_at, ui, city),
            padding=(theme.GAP, 13),
            expand=True,
        )
        for city in sorted(
            ui.state(FirstGameScreen).state.script.cities, key=lambda city: city.name
        )
    ]
    return sheet(ui, _("Build a station"), grid(cells, 2))


def tickets(ui: Context) -> ft.Control:
    state, rows = ui.state(FirstGameScreen).state, []
    for ticket in state.learner.tickets:
        plan = state.plan_for((ticket,))
        standing = ngettext("Needs {n} more train", "Needs {n} more trains", plan.trains)
        if not plan.trains:
            standing = _("No way is open") if plan.given_up else pgettext("ticket", "Done")
        picture = ticket_picture(state.game.board, ticket, ticket_width(ui))
        row = ft.Row([picture, body(standing, expand=True)], spacing=theme.MARGIN)
        rows.append(spoken(row, f"{ticket_text(ticket)}. {standing}"))

    async def draw() -> None:
        ui.overlays.close_sheets()
        await choose(ui, Do.DRAW_TICKETS)

    more = ui.on(draw) if state.phase is Phase.TURN else None
    buttons = [button(_("Draw more"), more, primary=False), button(_("Back"), ui.dismiss)]
    return sheet(ui, _("Your tickets"), rows, buttons)


def restart(ui: Context) -> ft.Control:
    buttons = [
        button(_("Start again"), ui.on(start_again, ui), primary=False),
        button(_("Play on"), ui.dismiss),
    ]
    return sheet(ui, _("Start again?"), [body(_("This game will be forgotten."))], buttons)
