"""Sending an action to the table, and showing a refusal."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial

import flet as ft

from companion.rules.actions import Action
from companion.rules.refusals import Refusal
from companion.rules.rule import Rule
from companion.ui import theme
from companion.ui.shell.context import GameContext
from companion.ui.widgets.buttons import button
from companion.ui.widgets.rule_card import rule_link
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import banner, body, note
from companion.wording.events import narrate
from companion.wording.language import N_, _, translate
from companion.wording.refusals import explain

Then = Callable[[], Awaitable[None]] | None
"""What to do once an action has been recorded."""

_TITLES = {
    Rule.PLAYERS: N_("Players"),
    Rule.ROUTE_TAKEN: N_("One owner to a track"),
    Rule.CLOSED_TWIN: N_("That track is closed"),
    Rule.BOTH_TRACKS: N_("One track of a double each"),
    Rule.TRAINS: N_("Not enough trains"),
    Rule.STATION_CITY: N_("One station to a city"),
    Rule.STATION_LIMIT: N_("No station left"),
    Rule.TICKET_TAKEN: N_("That ticket is taken"),
    Rule.LONG_TICKETS: N_("One long ticket each"),
}


async def act(
    ui: GameContext, action: Action, then: Then = None, waived: Collection[Rule] = ()
) -> None:
    """Record an action and go on with `then`, at once or after it is counted anyway."""
    try:
        ui.overlays.notify(narrate(await ui.client.act(action, waived)))
    except Refusal as refusal:
        ui.overlays.show(partial(_refused, ui, refusal, action, then))
    else:
        ui.overlays.close_sheets()
        if then:
            await then()


def refusal_lines(ui: GameContext, refusal: Refusal, titled: bool = False) -> list[ft.Control]:
    """The reason, the way out and a link to the rule; when `titled`, under the rule's name."""
    reason, way_out = explain(refusal)
    return [
        *([banner(_title(refusal), ft.Icons.BLOCK)] if titled else []),
        ft.Semantics(content=body(reason), live_region=True, container=True),
        body(way_out, theme.MUTED),
        *rule_link(ui, ui.game.board, refusal.rule),
    ]


def count_it_anyway(ui: GameContext, refusal: Refusal, action: Action, then: Then) -> ft.Control:
    on_tap = ui.on(act, ui, action, then, refusal.waives)
    return button(_("Count it anyway"), on_tap, primary=False)


def _title(refusal: Refusal) -> str:
    return translate(_TITLES.get(refusal.rule, N_("Not recorded")))


def _refused(ui: GameContext, refusal: Refusal, action: Action, then: Then) -> ft.Control:
    content = refusal_lines(ui, refusal)
    if not refusal.waives:
        return sheet(ui, _title(refusal), content, [button(_("OK"), ui.dismiss)])
    advice = note(_("If the table really looks like this, count it. The score sheet says so."))
    buttons = [count_it_anyway(ui, refusal, action, then), button(_("Leave it"), ui.dismiss)]
    return sheet(ui, _title(refusal), [*content, advice], buttons)
