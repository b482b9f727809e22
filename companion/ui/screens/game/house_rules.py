"""The variant and the house rules of a game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from companion.board import Board, Ticket
from companion.rules.actions import SetOptions
from companion.rules.game import MAX_TICKET, MAX_TRAINS
from companion.rules.options import Options, departures
from companion.rules.rule import Rule
from companion.ui.acting import act
from companion.ui.app import App, Handler
from companion.ui.widgets.buttons import button
from companion.ui.widgets.entries import entry, switch_entry
from companion.ui.widgets.numbers import stepper
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.rule_card import rule_link
from companion.ui.widgets.text import heading, small


def options_entry(app: App) -> ft.Control:
    in_use = " ".join(departures(app.seat.game.options))
    return entry(
        ft.Icons.TUNE, "Variant and house rules", app.on(app.go_in_game, "options"), in_use
    )


def variant_choices(
    board: Board, chosen: str, on_tap: Callable[[str], Handler]
) -> list[ft.Control]:
    return [
        entry(
            ft.Icons.CONFIRMATION_NUMBER_OUTLINED,
            variant.name,
            on_tap(variant.id),
            selected=variant.id == chosen,
            trail=small(f"{len(variant.tickets)} tickets"),
        )
        for variant in board.variants.values()
    ]


def build(app: App) -> ft.Control:
    game = app.seat.game
    options, board = game.options, game.board

    def change(edit: Callable[[Options], Options]) -> Handler:
        return app.on(lambda: act(app, SetOptions(edit(app.seat.game.options))))

    def trains(by: int, options: Options) -> Options:
        wanted = (options.trains or board.trains) + by
        return replace(options, trains=None if wanted == board.trains else wanted)

    content = [
        heading("Tickets"),
        *variant_choices(
            board, options.variant, lambda id: change(lambda o: replace(o, variant=id))
        ),
        rule_link(app, Rule.EUROPA_1912),
    ]
    for ticket in filter(None, map(game.variant.tickets.get, board.unconfirmed_tickets)):
        less, more = (change(partial(_revalued, board, ticket, by)) for by in (-1, 1))
        content.append(
            stepper(
                f"{ticket.name} on your card",
                ticket.points,
                less if ticket.points > 1 else None,
                more if ticket.points < MAX_TICKET else None,
            )
        )
    content += [
        heading("House rules"),
        stepper(
            "Trains each",
            game.trains,
            change(partial(trains, -1)) if game.trains > 1 else None,
            change(partial(trains, 1)) if game.trains < MAX_TRAINS else None,
        ),
        switch_entry(
            ft.Icons.ALT_ROUTE,
            "Both tracks of a double",
            change(lambda o: replace(o, open_doubles=not o.open_doubles)),
            options.open_doubles,
            "Open however few are playing",
        ),
        switch_entry(
            ft.Icons.ROUTE_OUTLINED,
            "European Express",
            change(lambda o: replace(o, european_express=not o.european_express)),
            options.european_express,
            "Points for the longest path",
        ),
    ]
    return plain_page(
        app, "Variant and house rules", content, [button("Done", app.on(app.go_in_game, "players"))]
    )


def _revalued(board: Board, ticket: Ticket, by: int, options: Options) -> Options:
    tickets = board.variants[options.variant].tickets
    if ticket.id not in tickets:  # an earlier tap has changed the variant
        return options
    printed = tickets[ticket.id].points
    points = dict(options.ticket_points)
    points[ticket.id] = points.get(ticket.id, printed) + by
    return replace(
        options,
        ticket_points=tuple(item for item in points.items() if item != (ticket.id, printed)),
    )
