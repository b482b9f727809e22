"""The results: whatever must be settled first, then the reveal, then the score sheet."""

import flet as ft

from companion.board import Ticket
from companion.rules import actions
from companion.ui.acting import act
from companion.ui.app import App
from companion.ui.screens.results import reveal, score_sheet
from companion.ui.widgets.buttons import button, button_row
from companion.ui.widgets.game_frame import steps
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import centred, empty_state, footer
from companion.ui.widgets.people import player_choices
from companion.words import listing


async def enter(app: App) -> None:
    game = app.seat.game
    if game.can_be_scored and not game.revealed:
        await app.seat.act(actions.Reveal())


def build(app: App) -> ft.Control:
    game = app.seat.game
    if game.in_play:
        return _still_on(app)
    if game.keeps_secrets:
        return _ready(app)
    if disputed := game.disputed_tickets:
        return _dispute(app, disputed[0])
    if app.seat.bookmark.reveal_step < len(reveal.STAGES):
        return reveal.build(app)
    return score_sheet.build(app)


def _question(
    app: App, icon: ft.IconData, heading: str, text: str, answers: list[ft.Control]
) -> ft.Control:
    content = [empty_state(app, icon, heading, text)]
    if len(answers) > 1:  # a list of players may be too high for the foot of the screen
        return centred(app, [steps(app), scrolling([*content, *answers], middle=True)])
    return centred(app, [steps(app), scrolling(content, middle=True), footer(answers)])


def _still_on(app: App) -> ft.Control:
    end = app.on(act, app, actions.EndGame(), lambda: app.go_in_game("tickets"))
    answers = [
        button("End the game now", end, primary=False),
        button("Keep playing", app.on(app.go_in_game, "map")),
    ]
    text = "Results come after the last round. Ending now shows all tickets. You can reopen it."
    return _question(
        app, ft.Icons.TRAIN_OUTLINED, "The game is still on", text, [button_row(answers)]
    )


def _ready(app: App) -> ft.Control:
    view = app.seat.view
    missing = [player.name for player in view.game.players if player.id not in view.with_tickets]
    text = (
        f"No tickets yet from {listing(missing)}." if missing else "Everyone has entered tickets."
    )
    reveal = button(
        "Reveal on every screen", app.on(act, app, actions.Reveal()), primary=not missing
    )
    text += " The reveal shows all of them."
    return _question(app, ft.Icons.EMOJI_EVENTS_OUTLINED, "Ready?", text, [ft.Row([reveal])])


def _dispute(app: App, ticket: Ticket) -> ft.Control:
    holders = app.seat.game.holders(ticket)

    async def settle(holder: int) -> None:
        for player in app.seat.game.holders(ticket):
            if player.id != holder:
                await act(app, actions.DropTicket(player.id, ticket.id))
        await enter(app)

    names = listing(player.name for player in holders)
    text = f"{names} each picked it, but there is only one. Who has the card?"
    answers = player_choices(app, holders, "It belongs to", settle)
    return _question(app, ft.Icons.CONFIRMATION_NUMBER_OUTLINED, ticket.name, text, answers)
