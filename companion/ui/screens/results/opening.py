"""The results: whatever must be settled first, then the reveal, then the winner."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.board import Ticket
from companion.rules import actions
from companion.rules.rule import Rule
from companion.table.finale import Stage
from companion.ui.screens.game_actions import GameActions
from companion.ui.screens.results import result, reveal, review, which_box
from companion.ui.screens.results.remarks import caveats, warnings
from companion.ui.screens.results.step import step_of
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.acting import act
from companion.ui.widgets.buttons import button, button_row
from companion.ui.widgets.game_frame import steps
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import centred, empty_state, footer
from companion.ui.widgets.people import player_choices
from companion.ui.widgets.rule_card import rule_link
from companion.ui.widgets.text import note, small
from companion.wording.language import _
from companion.wording.phrases import join_and, sentences
from companion.wording.players import name_of
from companion.wording.results import explain_tie


def build(ui: GameContext, offers: GameActions, buttons: Sequence[ft.Control] = ()) -> ft.Control:
    game = ui.game
    if game.in_play:
        return _still_on(ui)
    if game.keeps_secrets:
        return _ready(ui)
    if disputed := game.disputed_tickets:
        return _dispute(ui, disputed[0])
    if ui.client.view.box_matters:
        return centred(ui, [steps(ui), scrolling(which_box.content(ui, offers), middle=True)])
    if step_of(ui).stage is not Stage.WINNER:
        return reveal.build(ui, offers)
    return _result(ui, offers, buttons)


def _result(ui: GameContext, offers: GameActions, buttons: Sequence[ft.Control]) -> ft.Control:
    async def again() -> None:
        await reveal.show_stage(ui, offers, Stage.ROUTES)
        ui.overlays.dismiss()

    scored = ui.client.view.result
    ties = [note(explain_tie(tie), ft.Icons.BALANCE) for tie in scored.ties]
    above = [*warnings(scored), *ties, *(rule_link(ui, ui.game.board, Rule.TIES) if ties else [])]
    detail = _("What won it, and what nearly did")
    below = [
        small(_("Tap a figure to see why, on the map.")),
        list_item(ft.Icons.LIGHTBULB_OUTLINE, _("Review"), review.opens(ui, None, None), detail),
        *caveats(scored),
    ]
    more = [list_item(ft.Icons.REPLAY, _("Reveal again"), ui.on(again))]
    return result.page(ui, offers, above, below, partial(review.opens, ui), more, buttons)


def _question(
    ui: GameContext, icon: ft.IconData, heading: str, text: str, answers: list[ft.Control]
) -> ft.Control:
    content = [empty_state(ui, icon, heading, text)]
    if len(answers) > 1:  # a list of players may be too high for the foot of the screen
        return centred(ui, [steps(ui), scrolling([*content, *answers], middle=True)])
    return centred(ui, [steps(ui), scrolling(content, middle=True), footer(answers)])


def _still_on(ui: GameContext) -> ft.Control:
    end = ui.on(act, ui, actions.EndGame(), lambda: ui.go(ScreenId.TICKETS))
    answers = [
        button(_("End the game now"), end, primary=False),
        button(_("Keep playing"), ui.to(ScreenId.MAP)),
    ]
    text = _("Results come after the last round. Ending now shows all tickets. You can reopen it.")
    return _question(
        ui, ft.Icons.TRAIN_OUTLINED, _("The game is still on"), text, [button_row(answers)]
    )


def _ready(ui: GameContext) -> ft.Control:
    view = ui.client.view
    missing = [
        name_of(player) for player in view.game.players if player.id not in view.with_tickets
    ]
    text = sentences(
        _("No tickets yet from {names}.", names=join_and(missing))
        if missing
        else _("Everyone has entered tickets."),
        _("The reveal shows all of them."),
    )
    reveal = button(
        _("Reveal on every screen"), ui.on(act, ui, actions.Reveal()), primary=not missing
    )
    return _question(ui, ft.Icons.EMOJI_EVENTS_OUTLINED, _("Ready?"), text, [ft.Row([reveal])])


def _dispute(ui: GameContext, ticket: Ticket) -> ft.Control:
    holders = ui.game.holders(ticket)

    async def settle(holder: int) -> None:
        for player in ui.game.holders(ticket):
            if player.id != holder:
                await act(ui, actions.DropTicket(player.id, ticket.id))

    names = join_and(map(name_of, holders))
    text = _("{names} each picked it, but there is only one. Who has the card?", names=names)
    answers = player_choices(ui, holders, lambda name: _("It belongs to {name}", name=name), settle)
    return _question(ui, ft.Icons.CONFIRMATION_NUMBER_OUTLINED, ticket.name, text, answers)
