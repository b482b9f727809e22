"""A player's own tickets during play, behind a cover."""

from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.board import Ticket, Track
from companion.board.geometry import extent
from companion.rules.game import Game, Player
from companion.rules.prices import route_price
from companion.steps import Steps
from companion.strategy.advice import Advice, Build, ClaimNow, ClaimSoon, Extend, Suggestion, advise
from companion.strategy.cards import cards_needed
from companion.strategy.plan import planning
from companion.strategy.progress import TicketProgress, TicketStatus, ticket_progress
from companion.ui import theme
from companion.ui.map.camera import MapArea, area_of
from companion.ui.map.panel import map_panel
from companion.ui.map.scene import scene_of
from companion.ui.screens.entry import hand_camera, tickets
from companion.ui.screens.game_actions import GameActions
from companion.ui.screens.play import dealt_tickets, on_my_own
from companion.ui.shell.context import GameContext
from companion.ui.shell.long_work import worked_out
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.buttons import THIRD, button, button_row
from companion.ui.widgets.cards import price_row
from companion.ui.widgets.game_frame import action_row, game_frame, status, steps
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scroll_mark, scrolling
from companion.ui.widgets.pages import centred, empty_state
from companion.ui.widgets.people import player_choices
from companion.ui.widgets.split import Focus
from companion.ui.widgets.text import body, heading, note, small, spoken, strong
from companion.wording.advice import describe_next_steps, describe_suggestion
from companion.wording.events import uncovered_before
from companion.wording.language import _
from companion.wording.pieces import ticket_value, track_text
from companion.wording.plans import describe_cards, describe_plan, describe_progress
from companion.wording.players import short_name

_MARKS = {
    TicketStatus.DONE: (ft.Icons.CHECK_CIRCLE, theme.GOOD),
    TicketStatus.BY_STATION: (ft.Icons.HOUSE, theme.GOOD),
    TicketStatus.OPEN: (ft.Icons.TIMELAPSE, theme.ACCENT),
    TicketStatus.GIVEN_UP: (ft.Icons.OUTLINED_FLAG, theme.BAD),
    TicketStatus.BLOCKED: (ft.Icons.BLOCK, theme.BAD),
}


@dataclass
class _Open:
    """Never saved, so that a reload or another screen puts the cover back."""

    picking: bool = False
    shown: Ticket | None = None


def build(ui: GameContext, offers: GameActions) -> ft.Control:
    state, own, alone = ui.state(_Open), ui.client.own_players, ui.client.is_for_advice
    if ui.client.uncovered not in [player.id for player in own]:
        return on_my_own.which_colour(ui) if alone else _cover(ui)
    game, player = ui.game, ui.player
    if game.in_play and ui.state(dealt_tickets.Deal).player == player.id:
        return dealt_tickets.build(ui)
    if state.picking or not player.tickets or not game.in_play:
        return _picking(ui)
    facts = player.id, game.players, game.options, game.turns
    advice, progress = worked_out(ui, facts, partial(_advising, game, player)) or (None, [])
    shown = next((item.ticket for item in progress if item.ticket is state.shown), None)
    lit = advice.plan.evidence(shown) if advice else dealt_tickets.ends_of(player.tickets)
    spot = _advised(advice.suggestion) if advice and game.options.advice and not shown else None
    area = MapArea(extent(cities=(spot.a, spot.b)), closest=0.7) if spot else area_of(lit)

    def board() -> ft.Control:
        scene = scene_of(game, evidence=lit, spotlight=(spot,) if spot else ())
        return map_panel(ui, game.board, scene, area, area=area)

    def listing() -> ft.Control:
        if not advice:
            return scrolling([dealt_tickets.still_planning()], "planning")
        top = [_what_now(ui, advice, not shown)] if game.options.advice else []
        name = heading(_("{name}’s tickets", name=short_name(player)))
        rows = [row for item in progress for row in _rows(ui, item, item.ticket is shown)]
        together = [small(told, theme.INK)] if (told := describe_plan(advice.plan)) else []
        more = [dealt_tickets.link(ui), *([on_my_own.new_game_item(ui, offers)] if alone else [])]
        return scrolling([*_seen(ui), *top, name, *together, *rows, *more], "mine")

    change = button(_("Change"), ui.on(_set_picking, ui, True), primary=False, letters=THIRD)
    if alone:
        again = button(_("New photo"), ui.to(ScreenId.PHOTO), ft.Icons.PHOTO_CAMERA_OUTLINED)
        return game_frame(ui, Focus.BOTH, board, listing, [button_row([change, again])])
    hide = button(_("Hide"), ui.to(ScreenId.MAP), letters=THIRD)
    hint = _("Tap a ticket to see its way, and the cards to collect.")
    controls = [status(ui, hint), action_row(ui, change, hide)]
    return game_frame(ui, Focus.BOTH, board, listing, controls)


def _advising(game: Game, player: Player) -> Steps[tuple[Advice, list[TicketProgress]]]:
    plan = yield from planning(game, player)
    advice = advise(plan)
    yield
    return advice, ticket_progress(plan)


def _advised(suggestion: Suggestion) -> Track | None:
    if isinstance(suggestion, Build):
        return suggestion.borrows
    return suggestion.track if isinstance(suggestion, ClaimSoon | ClaimNow | Extend) else None


def _what_now(ui: GameContext, advice: Advice, shown: bool) -> ft.Control:
    icon, tap = ft.Icons.LIGHTBULB, ui.on(_point_at, ui, None)
    told = describe_suggestion(advice.suggestion)
    return list_item(icon, told, tap, describe_next_steps(advice), selected=shown, key="advice")


def _picking(ui: GameContext) -> ft.Control:
    game, player, alone = ui.game, ui.player, ui.client.is_for_advice

    def board() -> ft.Control:
        return map_panel(ui, game.board, scene_of(game), MapArea())

    def picker() -> ft.Control:
        above = [*_seen(ui), *([dealt_tickets.link(ui)] if game.in_play else [])]
        return tickets.picker(ui, _set_held, player.tickets, above)

    if not player.tickets and hand_camera.is_ready(ui):
        first = hand_camera.camera_button(
            ui, _("Photograph them"), primary=alone or not game.in_play
        )
    elif game.in_play:
        done = ui.on(_set_picking, ui, False) if player.tickets else None
        first = button(_("Done"), done, primary=alone, letters=THIRD)
    else:
        onward = ScreenId.RESULTS if len(ui.client.own_players) == 1 else ScreenId.TICKETS
        first = button(_("That is all of them"), ui.to(onward))
    hide = [button(_("Hide"), ui.to(ScreenId.MAP), letters=THIRD)] if game.in_play else []
    hint = _("Tap the tickets that {name} holds.", name=short_name(player))
    bottom = ft.Row([first]) if alone else action_row(ui, first, *hide)
    return game_frame(ui, Focus.LIST, board, picker, [status(ui, hint), bottom])


def _seen(ui: GameContext) -> list[ft.Control]:
    shown = ui.client.view.uncovered_before
    return [note(uncovered_before(*shown), ft.Icons.VISIBILITY_OUTLINED)] if shown else []


def _rows(ui: GameContext, item: TicketProgress, shown: bool) -> list[ft.Control]:
    icon, color = _MARKS[item.status]
    lead, points = (
        ft.Icon(icon, color=color),
        strong(ticket_value(item.ticket), theme.ACCENT, theme.LARGE),
    )
    on_tap, key = ui.on(_point_at, ui, item.ticket), item.ticket.id
    row = list_item(lead, item.ticket.name, on_tap, describe_progress(item), points, shown, key=key)
    if not (shown and item.gap):
        return [row]
    collect = note(describe_cards(cards_needed(item.gap)), ft.Icons.STYLE_OUTLINED, live=True)
    return [scroll_mark(key), row, collect, *(_price(ui, track) for track in item.gap)]


def _price(ui: GameContext, track: Track) -> ft.Control:
    twin = ui.game.board.equal_twin(track)
    twins = [twin] if twin and ui.game.is_open_to(ui.player, twin) else []
    words = f"{track.name}: {track_text(track, *twins)}"
    parts = [small(words, theme.INK, expand=True), price_row(route_price(track), 26)]
    return spoken(ft.Row(parts, margin=ft.Margin.symmetric(horizontal=theme.MARGIN)), words)


def _point_at(ui: GameContext, ticket: Ticket | None) -> None:
    ui.state(_Open).shown = ticket


def _set_picking(ui: GameContext, picking: bool) -> None:
    ui.state(_Open).picking = picking
    ui.overlays.notify()


async def _set_held(ui: GameContext, ticket: Ticket, held: bool) -> None:
    ui.state(_Open).picking = True  # or the first ticket would close the picker
    await tickets.set_held(ui, ticket, held)


def _cover(ui: GameContext) -> ft.Control:
    own = ui.client.own_players
    text = _("Tickets are secret until the reveal. Only you will see yours.")
    content = [empty_state(ui, ft.Icons.LOCK_OUTLINE, _("Pass the phone"), text), *_seen(ui)]
    choices = [
        heading(_("Who is holding it?")),
        *player_choices(
            ui, own, lambda name: _("I am {name}", name=name), ui.client.uncover_tickets
        ),
    ]
    if not own:
        choices = [body(_("Everyone has their tickets on their own phone."))]
    return centred(ui, [steps(ui), scrolling([*content, *choices], middle=True)])
