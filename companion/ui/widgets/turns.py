"""Recording a turn, with a question first if it cannot be that player's."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

import flet as ft

from companion.rules import actions
from companion.rules.refusals import OthersFinalTurn
from companion.rules.rule import Rule
from companion.rules.turns import is_last_round, rival_passed_over, still_to_play
from companion.table.attempt import TunnelAttempt
from companion.ui.shell.bookmarks import Bookmark
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import Then, act
from companion.ui.widgets.buttons import button
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, note
from companion.wording.language import _
from companion.wording.players import name_of

ATTEMPT = Bookmark[TunnelAttempt | None]("attempt", TunnelAttempt, None)
"""A tunnel that this device is walking through. Its next turn ends that."""


async def take_turn(
    ui: GameContext, move: actions.Turn, then: Then = None, waived: Collection[Rule] = ()
) -> None:
    async def afterwards() -> None:
        await ATTEMPT.save(ui.client, None)
        if then:
            await then()

    record, game = partial(act, ui, then=afterwards, waived=waived), ui.game
    refusal = ui.client.would_refuse(move) if is_last_round(game) else None
    out_of_turn = ui.client.catching_up or isinstance(refusal, OthersFinalTurn)
    if isinstance(move, actions.Claim | actions.BuildStation) and out_of_turn:
        move = replace(move, out_of_turn=True)
    has_passed = is_last_round(game) and move.player not in still_to_play(game)
    if has_passed and actions.is_turn(move) and not (refusal and not refusal.waives):
        title = _("{name}’s final turn has passed", name=name_of(game.player(move.player)))
        reason = _("In the last round everyone has one turn.")
    elif actions.is_turn(move) and (rival := rival_passed_over(game, move.player)):
        title = _("{name} has not played yet", name=name_of(rival))
        reason = _("The app would lose its turn. Record the turns before this one first.")
    else:
        await record(move)
        return
    ui.overlays.show(partial(_question, ui, move, title, reason, record))


def _question(
    ui: GameContext,
    move: actions.Turn,
    title: str,
    reason: str,
    record: Callable[[actions.Turn], object],
) -> ft.Control:
    content: list[ft.Control] = [body(reason)]
    buttons = [button(_("Leave it"), ui.dismiss)]
    if isinstance(move, actions.Claim | actions.BuildStation):
        earlier = ui.on(record, replace(move, out_of_turn=True))
        content.append(note(_("To add several forgotten pieces, use Catch up.")))
        buttons.insert(0, button(_("Add it as forgotten"), earlier, primary=False))
    return sheet(ui, title, content, buttons)
