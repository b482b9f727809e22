"""Sending an action to the table, and showing a refusal."""

from collections.abc import Collection
from functools import partial

import flet as ft

from companion.rules.actions import Action
from companion.rules.rule import Refusal, Rule
from companion.ui import theme
from companion.ui.app import App, Handler
from companion.ui.widgets.buttons import button
from companion.ui.widgets.rule_card import rule_link
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import banner, body, note

_UNTITLED = "Not recorded"
_TITLES = {
    Rule.PLAYERS: "Players",
    Rule.ROUTE_TAKEN: "One owner to a track",
    Rule.CLOSED_TWIN: "That track is closed",
    Rule.BOTH_TRACKS: "One track of a double each",
    Rule.TRAINS: "Not enough trains",
    Rule.STATION_CITY: "One station to a city",
    Rule.STATION_LIMIT: "No station left",
    Rule.TICKET_TAKEN: "That ticket is taken",
    Rule.LONG_TICKETS: "One long ticket each",
}


async def act(
    app: App, action: Action, then: Handler | None = None, waived: Collection[Rule] = ()
) -> None:
    """Record an action and go on with `then`, at once or after it is counted anyway."""
    try:
        app.notice = await app.seat.act(action, waived)
    except Refusal as refusal:
        app.show(partial(_refused, refusal, action, then))
    else:
        app.sheet = None
        if then:
            await then()


def refusal_lines(app: App, refusal: Refusal, titled: bool = False) -> list[ft.Control]:
    """The reason and the way out, under the rule's name if nothing else gives it."""
    name = [banner(_TITLES.get(refusal.rule, _UNTITLED), ft.Icons.BLOCK)] if titled else []
    reason = ft.Semantics(content=body(refusal.reason), live_region=True, container=True)
    return [*name, reason, body(refusal.way_out, theme.MUTED), rule_link(app, refusal.rule)]


def _refused(refusal: Refusal, action: Action, then: Handler | None, app: App) -> ft.Control:
    content = refusal_lines(app, refusal)
    actions = [button("Leave it" if refusal.waives else "OK", app.on(app.dismiss))]
    if refusal.waives:
        content.append(
            note("If the table really looks like this, count it. The score sheet says so.")
        )
        anyway = app.on(act, app, action, then, refusal.waives)
        actions.insert(0, button("Count it anyway", anyway, primary=False))
    return sheet(app, _TITLES.get(refusal.rule, _UNTITLED), content, actions)
