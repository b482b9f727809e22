"""Choosing among tickets just dealt. Nothing is recorded until some are kept."""

from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.board import Ticket
from companion.rules import actions
from companion.rules.deck import check_kept
from companion.rules.refusals import Refusal
from companion.scoring.plans import plan_together
from companion.ui import theme
from companion.ui.map.camera import Shot, shot_of
from companion.ui.map.panel import map_panel
from companion.ui.map.scene import scene_of
from companion.ui.screens.entry import tickets
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import act
from companion.ui.widgets.buttons import button, button_row
from companion.ui.widgets.game_frame import game_frame, status
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.split import Focus
from companion.ui.widgets.text import strong
from companion.wording.language import _, ngettext
from companion.wording.phrases import sentences
from companion.wording.pieces import ticket_value
from companion.wording.progress import describe_plan
from companion.wording.refusals import explain


@dataclass
class Deal:
    player: int | None = None  # who is choosing, if anyone
    dealt: list[Ticket] = field(default_factory=list)
    returned: set[Ticket] = field(default_factory=set)
    comparing: bool = False

    @property
    def kept(self) -> list[Ticket]:
        return [ticket for ticket in self.dealt if ticket not in self.returned]


def link(ui: GameContext) -> ft.Control:
    detail = _("See them together before you choose")
    return list_item(
        ft.Icons.COMPARE_ARROWS, _("Just dealt some?"), ui.on(_begin, ui, ui.player.id), detail
    )


def _begin(ui: GameContext, player: int | None) -> None:
    deal = ui.state(Deal)
    deal.player, deal.dealt, deal.returned, deal.comparing = player, [], set(), False
    ui.overlays.notify()


def build(ui: GameContext) -> ft.Control:
    return _together(ui) if ui.state(Deal).comparing else _entering(ui)


def _entering(ui: GameContext) -> ft.Control:
    deal = ui.state(Deal)

    def board() -> ft.Control:
        ends = tuple(city for ticket in deal.dealt for city in ticket.cities)
        return map_panel(ui, ui.game.board, scene_of(ui.game, rings=ends), Shot())

    onward = ngettext("See {n} ticket", "See {n} tickets", len(deal.dealt))
    buttons = [
        button(_("Cancel"), ui.on(_begin, ui, None), primary=False),
        button(onward, ui.on(_compare, ui, True) if deal.dealt else None),
    ]
    controls = [status(ui, _("Tap all the tickets that you were dealt.")), button_row(buttons)]
    listing = partial(tickets.picker, ui, _enter, deal.dealt)
    return game_frame(ui, Focus.LIST, board, listing, controls)


def _enter(ui: GameContext, ticket: Ticket) -> None:
    deal, variant = ui.state(Deal), ui.game.variant
    most = max(variant.dealt_long_tickets + variant.dealt_tickets, variant.drawn_tickets)
    ui.overlays.notify()
    if ticket in deal.dealt:
        deal.dealt.remove(ticket)
        deal.returned.discard(ticket)
    elif ticket in ui.player.tickets:
        ui.overlays.notify(_("You hold {ticket} already.", ticket=ticket.name))
    elif len(deal.dealt) == most:
        ui.overlays.notify(
            ngettext("A deal has {n} ticket at most.", "A deal has {n} tickets at most.", most)
        )
    else:
        deal.dealt.append(ticket)


def _compare(ui: GameContext, on: bool) -> None:
    ui.state(Deal).comparing = on
    ui.overlays.notify()


def _together(ui: GameContext) -> ft.Control:
    deal, game, player = ui.state(Deal), ui.game, ui.player
    plan = plan_together(game, player, [*player.tickets, *deal.kept])

    def board() -> ft.Control:
        evidence = plan.evidence()
        shot = shot_of(evidence)
        return map_panel(ui, game.board, scene_of(game, evidence=evidence), shot, shot=shot)

    def row(ticket: Ticket) -> ft.Control:
        alone, kept = plan_together(game, player, [ticket]), ticket in deal.kept
        detail = ngettext("{n} train by itself", "{n} trains by itself", alone.trains)
        return list_item(
            ft.Icons.CHECK_BOX if kept else ft.Icons.CHECK_BOX_OUTLINE_BLANK,
            ticket.name,
            ui.on(_flip, ui, ticket),
            detail if alone.ways else _("No way is open"),
            strong(ticket_value(ticket), theme.ACCENT, theme.LARGE),
            kept,
            key=ticket.id,
        )

    def listing() -> ft.Control:
        return scrolling(list(map(row, deal.dealt)), "deal")

    told = describe_plan(plan, game.trains_left(player)) or _("Tick the tickets to keep.")
    if player.tickets:
        told = sentences(_("The tickets that you hold are counted too."), told)
    keep = ngettext("Keep {n} ticket", "Keep {n} tickets", len(deal.kept))
    buttons = [
        button(_("Back"), ui.on(_compare, ui, False), primary=False),
        button(keep, ui.on(_keep, ui)),
    ]
    return game_frame(ui, Focus.BOTH, board, listing, [status(ui, told), button_row(buttons)])


def _flip(ui: GameContext, ticket: Ticket) -> None:
    ui.state(Deal).returned ^= {ticket}
    ui.overlays.notify()


async def _keep(ui: GameContext) -> None:
    kept = ui.state(Deal).kept
    try:
        check_kept(ui.game.variant, len(kept), opening=not ui.player.tickets)
    except Refusal as refusal:
        ui.overlays.notify(explain(refusal).text)
    else:
        await _hold(ui, kept)


async def _hold(ui: GameContext, rest: list[Ticket]) -> None:
    """Record one after another, so that a refusal stops it with the deal still on screen."""
    if rest := [ticket for ticket in rest if ticket not in ui.player.tickets]:
        await act(ui, actions.HoldTicket(ui.player.id, rest[0].id), partial(_hold, ui, rest[1:]))
    else:
        _begin(ui, None)
