"""Choosing among tickets just dealt. Nothing is recorded until some are kept."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.board import Ticket
from companion.rules.refusals import Refusal
from companion.scoring.evidence import Evidence
from companion.strategy.outlook import tickets_to_keep
from companion.strategy.plan import plan_for, planning
from companion.strategy.progress import ticket_progress
from companion.table.intent import keeping, least_to_keep
from companion.ui import theme
from companion.ui.map.camera import MapArea, area_of
from companion.ui.map.panel import map_panel
from companion.ui.map.scene import scene_of
from companion.ui.screens.entry import tickets
from companion.ui.shell.context import GameContext
from companion.ui.shell.long_work import worked_out
from companion.ui.widgets import undo
from companion.ui.widgets.acting import act
from companion.ui.widgets.buttons import button, button_row
from companion.ui.widgets.game_frame import game_frame, status
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.split import Focus
from companion.ui.widgets.text import note, strong
from companion.wording.language import _, ngettext
from companion.wording.phrases import join_and, sentences
from companion.wording.pieces import ticket_value
from companion.wording.plans import describe_plan, describe_progress
from companion.wording.refusals import explain


@dataclass
class Deal:
    player: int | None = None  # who is choosing, if anyone
    dealt: list[Ticket] = field(default_factory=list)
    returned: set[Ticket] = field(default_factory=set)
    comparing: bool = False
    advised: tuple[Ticket, ...] = ()

    @property
    def kept(self) -> list[Ticket]:
        return [ticket for ticket in self.dealt if ticket not in self.returned]


def link(ui: GameContext) -> ft.Control:
    detail = _("See them together before you choose")
    return list_item(
        ft.Icons.COMPARE_ARROWS, _("Just dealt some?"), ui.on(_begin, ui, ui.player.id), detail
    )


def ends_of(held: Sequence[Ticket]) -> Evidence:
    return Evidence(cities=tuple(city for ticket in held for city in ticket.cities))


def still_planning() -> ft.Control:
    return note(_("Working out the best ways…"), ft.Icons.HOURGLASS_TOP)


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
        return map_panel(ui, ui.game.board, scene_of(ui.game, rings=ends), MapArea())

    onward = ngettext("See {n} ticket", "See {n} tickets", len(deal.dealt))
    buttons = [
        button(_("Cancel"), ui.on(_begin, ui, None), primary=False),
        button(onward, ui.on(_compare, ui, True) if deal.dealt else None),
    ]
    controls = [status(ui, _("Tap all the tickets that you were dealt.")), button_row(buttons)]
    listing = partial(
        tickets.picker, ui, _enter, deal.dealt, left_out=ui.player.tickets, for_deal=True
    )
    return game_frame(ui, Focus.LIST, board, listing, controls)


def _enter(ui: GameContext, ticket: Ticket, dealt: bool) -> None:
    deal = ui.state(Deal)
    ui.overlays.notify()
    if dealt == (ticket in deal.dealt):
        return
    if not dealt:
        deal.dealt.remove(ticket)
        deal.returned.discard(ticket)
    elif _is_a_deal(ui, len(deal.dealt) + 1):
        deal.dealt.append(ticket)


def _is_a_deal(ui: GameContext, size: int) -> bool:
    variant = ui.game.variant
    most = max(variant.dealt_long_tickets + variant.dealt_tickets, variant.drawn_tickets)
    if size > most:
        ui.overlays.notify(
            ngettext("A deal has {n} ticket at most.", "A deal has {n} tickets at most.", most)
        )
    return size <= most


def compare(ui: GameContext, photographed: list[Ticket]) -> bool:
    """Go straight to the choice, unless these cannot be one deal."""
    dealt = [ticket for ticket in photographed if ticket not in ui.player.tickets]
    if possible := _is_a_deal(ui, len(dealt)):
        _begin(ui, ui.player.id)
        ui.state(Deal).dealt = dealt
        _compare(ui, bool(dealt))
    return possible


def _compare(ui: GameContext, on: bool) -> None:
    deal, game = ui.state(Deal), ui.game
    deal.comparing, deal.advised = on, ()
    least = least_to_keep(game, ui.player, len(deal.dealt))
    if on and game.options.advice and len(deal.dealt) > least:
        deal.advised = tickets_to_keep(game, ui.player, deal.dealt, least)
    ui.overlays.notify()


def _together(ui: GameContext) -> ft.Control:
    deal, game, player = ui.state(Deal), ui.game, ui.player
    held = [*player.tickets, *deal.kept]
    plan = worked_out(ui, (game.players, *held), partial(planning, game, player, held))

    def board() -> ft.Control:
        evidence = plan.evidence() if plan else ends_of(held)
        area = area_of(evidence)
        return map_panel(ui, game.board, scene_of(game, evidence=evidence), area, area=area)

    def row(ticket: Ticket) -> ft.Control:
        alone, kept = plan_for(game, player, [ticket]), ticket in deal.kept
        detail = ngettext("{n} train by itself", "{n} trains by itself", alone.trains)
        return list_item(
            ft.Icons.CHECK_BOX if kept else ft.Icons.CHECK_BOX_OUTLINE_BLANK,
            ticket.name,
            ui.on(_flip, ui, ticket),
            detail if alone.ways else describe_progress(ticket_progress(alone)[0]),
            strong(ticket_value(ticket), theme.ACCENT, theme.LARGE),
            kept,
            key=ticket.id,
        )

    def listing() -> ft.Control:
        advised = _("Advice: keep {tickets}.", tickets=join_and(t.name for t in deal.advised))
        follow, followed = ui.on(_follow_advice, ui), set(deal.kept) == set(deal.advised)
        hint = "" if followed else _("Tap to tick just that")
        item = list_item(ft.Icons.LIGHTBULB, advised, follow, hint, spoken=sentences(advised, hint))
        top = [item] if deal.advised else []
        below = [note(told, live=True)] if told else []
        rows = [*top, *map(row, deal.dealt), *(below if plan else [still_planning()])]
        return scrolling(rows, "deal")

    told = describe_plan(plan) if plan else ""
    if player.tickets:
        told = sentences(_("The tickets that you hold are counted too."), told)
    keep = ngettext("Keep {n} ticket", "Keep {n} tickets", len(deal.kept))
    buttons = [
        button(_("Back"), ui.on(_compare, ui, False), primary=False),
        button(keep, ui.on(_keep, ui)),
    ]
    controls = [status(ui, _("Tick the tickets to keep.")), button_row(buttons)]
    return game_frame(ui, Focus.BOTH, board, listing, controls)


def _follow_advice(ui: GameContext) -> None:
    deal = ui.state(Deal)
    deal.returned = set(deal.dealt) - set(deal.advised)
    ui.overlays.notify()


def _flip(ui: GameContext, ticket: Ticket) -> None:
    ui.state(Deal).returned ^= {ticket}
    ui.overlays.notify()


async def _keep(ui: GameContext) -> None:
    deal, player = ui.state(Deal), ui.player.id
    try:
        moves = keeping(ui.game, ui.player, deal.dealt, deal.kept)
    except Refusal as refusal:
        ui.overlays.notify(explain(refusal).text)
        return
    since = ui.client.view.length
    for move in moves:
        await act(ui, move)
    await undo.join(ui, since)
    if set(deal.kept) <= set(ui.game.player(player).tickets):
        _begin(ui, None)
