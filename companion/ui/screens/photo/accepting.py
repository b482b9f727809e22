"""Putting a checked draft into the game, as one entry."""

import flet as ft

from companion.rules import actions
from companion.rules.effects import apply, changes
from companion.rules.events import Event
from companion.rules.game import MAX_TRAINS, Who
from companion.table.draft import Draft
from companion.ui.screens.photo.screen_state import AUDIT, DRAFT
from companion.ui.shell.bookmarks import RECORDING
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body
from companion.wording.events import narrate
from companion.wording.language import _, ngettext


def accept_button(ui: GameContext, draft: Draft) -> ft.Control:
    game, count = ui.game, len(changes(ui.game, _move(ui, draft)))
    possible = all(
        len(draft.stations(color)) <= game.board.stations
        and game.trains - draft.trains_left(game, color) <= MAX_TRAINS
        for color in draft.colors(game)
    )
    if ui.client.is_for_advice:
        return button(_("Yes, it matches"), ui.on(_accept, ui) if possible else None)
    if not (game.in_play or game.owners):
        return button(_("Yes, it matches"), ui.on(_accept, ui) if count and possible else None)
    if not count:
        return button(_("Nothing differs from the record"), ui.on(_leave, ui, draft))
    label = ngettext("See {n} difference", "See {n} differences", count)
    return button(label, ui.opens(_differences, ui, draft) if possible else None)


def _move(ui: GameContext, draft: Draft) -> actions.SetPieces:
    return draft.move(ui.game, ui.client.view.next_player_id)


def _differences(ui: GameContext, draft: Draft) -> ft.Control:
    game, move = ui.game, _move(ui, draft)
    who = {player.id: player.who for player in game.players}
    who |= {join.player: Who(join.color, join.name) for join in move.newcomers}
    lines: list[ft.Control] = [
        ft.Row(
            [
                badge(who[change.player].color, 24),
                body(narrate(Event(game.board, change, who[change.player])), expand=True),
            ]
        )
        for change in changes(game, move)
    ]
    buttons = [
        button(_("Not yet"), ui.dismiss, primary=False),
        button(_("Accept"), ui.on(_accept, ui)),
    ]
    return sheet(ui, _("What the photo changes"), lines, buttons)


async def _accept(ui: GameContext) -> None:
    if draft := DRAFT.of(ui.client):
        move = _move(ui, draft)
        await act(ui, move, lambda: _leave(ui, draft), draft.confirmed(apply(ui.game, move)))


async def _leave(ui: GameContext, draft: Draft) -> None:
    game, notice = ui.game, ui.overlays.notice
    await AUDIT.save(ui.client, draft.audit())
    await DRAFT.save(ui.client, None)
    if ui.client.is_for_advice:
        await ui.router.go(ui.place.moved_to(ScreenId.TICKETS), replacing=True)
        return
    await RECORDING.change(ui.client, player=None, stations=False)
    nameless = ui.client.is_host and not all(player.given_name for player in game.players)
    first_photo = nameless and not draft.recorded
    screen = ScreenId.MAP if game.in_play else ScreenId.PLAYERS if first_photo else ScreenId.TICKETS
    await ui.router.go(ui.place.moved_to(screen), replacing=True)
    if screen is ScreenId.MAP:
        ui.overlays.notify(notice)
