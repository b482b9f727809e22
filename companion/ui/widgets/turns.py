"""Recording a turn, with a question first if the last round makes it a surprise."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

import flet as ft

from companion.rules import actions
from companion.rules.rule import Rule
from companion.rules.turns import Surprise, surprise
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import Then, act
from companion.ui.widgets.buttons import button
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, note
from companion.wording.language import _
from companion.wording.phrases import join_and
from companion.wording.players import name_of


async def take_turn(
    ui: GameContext, move: actions.Turn, then: Then = None, waived: Collection[Rule] = ()
) -> None:
    record = partial(act, ui, then=then, waived=waived)
    if isinstance(move, actions.Claim | actions.BuildStation) and ui.client.catching_up:
        move = replace(move, late=True)
    found = surprise(ui.game, move.player) if actions.is_turn(move) else None
    refusal = ui.client.would_refuse(move) if found else None
    if found and not (refusal and not refusal.waives):
        # Worded now, so that another phone's move cannot change the question.
        name = name_of(ui.game.player(move.player))
        others = join_and(name_of(ui.game.player(p)) for p in ui.game.turns.waiting[:-1])
        ui.overlays.show(partial(_question, ui, move, found, name, others, record))
    else:
        await record(move)


def _question(
    ui: GameContext,
    move: actions.Turn,
    found: Surprise,
    name: str,
    others: str,
    record: Callable[[actions.Turn], object],
) -> ft.Control:
    if ends := found is Surprise.ENDS_THE_GAME:
        heading = _("Is this {name}’s final turn?", name=name)
        text = _("It would end the game. No final turn is recorded for {names}.", names=others)
        main = button(_("Yes, end the game"), ui.on(record, move))
    else:
        heading = _("{name}’s final turn has passed", name=name)
        text = _("In the last round everyone has one turn.")
        main = button(_("Leave it"), ui.dismiss)
    if not isinstance(move, actions.Claim | actions.BuildStation):
        wait = button(_("Not yet"), ui.dismiss, primary=False)
        return sheet(ui, heading, [body(text)], [wait, main] if ends else [main])
    earlier = ui.on(record, replace(move, late=True))
    content = [body(text), note(_("To add several forgotten pieces, use Catch up."))]
    return sheet(
        ui, heading, content, [button(_("Add it as forgotten"), earlier, primary=False), main]
    )
