"""The variant and the house rules of a game."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import flet as ft

from companion.board import Board, Color, Measure
from companion.board.unlisted import MAX_TICKET
from companion.rules.actions import SetOptions
from companion.rules.game import MAX_TRAINS
from companion.rules.options import MAX_HEAD_START, Options, for_a_family, is_for_a_family
from companion.rules.rule import Rule
from companion.ui.screens.game_actions import GameActions
from companion.ui.shell.context import GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.acting import act
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item, switch_item
from companion.ui.widgets.numbers import stepper
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.rule_card import rule_link
from companion.ui.widgets.text import heading
from companion.ui.widgets.variants import box_choices, variant_choices
from companion.wording.language import _, translate
from companion.wording.options import describe_options
from companion.wording.phrases import sentences
from companion.wording.players import short_name

_HEAD_START_STEP = 5


def options_item(ui: GameContext) -> ft.Control:
    in_use = sentences(*describe_options(ui.game.options))
    return list_item(ft.Icons.TUNE, _("Variant and house rules"), ui.to(ScreenId.OPTIONS), in_use)


def build(ui: GameContext, offers: GameActions) -> ft.Control:
    content = [heading(_("Tickets")), *_tickets(ui)] if len(ui.game.board.variants) > 1 else []
    if printings := list(_printings(ui, offers)):
        content += [heading(_("Your box")), *printings]
    content += [heading(_("House rules")), *_house_rules(ui)]
    if ui.game.players:
        content += [heading(_("Head start: where a score marker begins")), *_head_starts(ui)]
    done = button(_("Done"), ui.to(ScreenId.PLAYERS))
    return plain_page(ui, _("Variant and house rules"), content, [done])


def _change(ui: GameContext, edit: Callable[[Options], Options]) -> Handler:
    """The edit is applied to the options as they are at the tap, so quick taps add up."""
    return ui.on(lambda edit: act(ui, SetOptions(edit(ui.game.options))), edit)


def _tickets(ui: GameContext) -> Iterator[ft.Control]:
    board = ui.game.board
    yield from variant_choices(
        board,
        ui.game.options.variant,
        lambda variant: _change(ui, partial(replace, variant=variant)),
    )
    yield from rule_link(ui, board, Rule.EXPANSION)
    box = board.boxes.get(ui.game.options.box)
    corrected = (
        t for t, _n in ui.game.options.ticket_points if not (box and t in box.ticket_points)
    )
    for ticket in filter(None, map(ui.game.variant.tickets.get, corrected)):
        less, more = (_change(ui, partial(_revalued, board, ticket.id, by)) for by in (-1, 1))
        yield stepper(
            _("{ticket} on your card", ticket=ticket.name),
            ticket.points,
            less if ticket.points > 1 else None,
            more if ticket.points < MAX_TICKET else None,
        )


def _printings(ui: GameContext, offers: GameActions) -> Iterator[ft.Control]:
    board, options = ui.game.board, ui.game.options
    yield from box_choices(board, options.box, lambda box: ui.on(offers.choose_box, ui, box))
    if board.depots:
        yield switch_item(
            ft.Icons.WAREHOUSE_OUTLINED,
            _("Warehouses & Depots"),
            _change(ui, partial(replace, depots=not options.depots)),
            options.depots,
            _("A bonus for the most unused depots"),
        )


def _house_rules(ui: GameContext) -> Iterator[ft.Control]:
    game = ui.game
    yield switch_item(
        ft.Icons.FAMILY_RESTROOM,
        _("Family game"),
        _change(ui, partial(for_a_family, on=not is_for_a_family(game.options))),
        is_for_a_family(game.options),
        _("Shorter, with less blocking and less to count"),
    )
    less, more = (_change(ui, partial(_more_trains, game.board, by)) for by in (-1, 1))
    yield stepper(
        _("Trains each"),
        game.trains,
        less if game.trains > 1 else None,
        more if game.trains < MAX_TRAINS else None,
    )
    if game.in_play and not ui.client.is_for_advice:
        yield switch_item(
            ft.Icons.LIGHTBULB_OUTLINE,
            _("Advice"),
            _change(ui, partial(replace, advice=not game.options.advice)),
            game.options.advice,
            _("Each player can ask what to do now"),
        )
    yield switch_item(
        ft.Icons.ALT_ROUTE,
        _("Both tracks of a double"),
        _change(ui, partial(replace, open_doubles=not game.options.open_doubles)),
        game.options.open_doubles,
        _("Open however few are playing"),
    )
    if bonus := game.variant.bonus_for(Measure.LONGEST_PATH):
        yield switch_item(
            ft.Icons.ROUTE_OUTLINED,
            translate(bonus.name),
            _change(ui, partial(replace, european_express=not game.options.european_express)),
            game.options.european_express,
            _("Points for the longest path"),
        )


def _head_starts(ui: GameContext) -> Iterator[ft.Control]:
    for player in ui.game.players:
        points = ui.game.options.head_start(player.color)
        less, more = (_change(ui, partial(_further_ahead, player.color, by)) for by in (-1, 1))
        yield stepper(
            _("Points for {name}", name=short_name(player)),
            points,
            less if points else None,
            more if points < MAX_HEAD_START else None,
        )


def _further_ahead(color: Color, steps: int, options: Options) -> Options:
    points = options.head_start(color) + steps * _HEAD_START_STEP
    return options.with_head_starts({color: min(max(points, 0), MAX_HEAD_START)})


def _more_trains(board: Board, by: int, options: Options) -> Options:
    wanted = (options.trains or board.trains) + by
    return replace(options, trains=None if wanted == board.trains else wanted)


def _revalued(board: Board, ticket: str, by: int, options: Options) -> Options:
    tickets = board.variants[options.variant].tickets
    if ticket not in tickets:  # an earlier tap has changed the variant
        return options
    printed = tickets[ticket].points
    points = dict(options.ticket_points)
    points[ticket] = points.get(ticket, printed) + by
    return replace(
        options, ticket_points=tuple(item for item in points.items() if item != (ticket, printed))
    )
