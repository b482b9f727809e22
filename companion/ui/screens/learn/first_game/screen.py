"""The first game's screen: the coach, the map, and the learner's side of the table."""

import math
from dataclasses import dataclass, field

import flet as ft

from companion.board import Category, City, Point, Track
from companion.board.geometry import extent
from companion.learn.first_game import coach, scoring
from companion.learn.first_game.aims import Spot
from companion.learn.first_game.state import Do, FirstGame, Phase
from companion.rules.events import Event
from companion.rules.game import Player
from companion.scoring.evidence import Evidence
from companion.scoring.result import Result
from companion.ui import theme
from companion.ui.map.camera import MapArea
from companion.ui.map.panel import map_panel
from companion.ui.map.scene import scene_of
from companion.ui.map.touch import nearest_city, nearest_track
from companion.ui.screens.learn.first_game import cards, sheets
from companion.ui.screens.learn.first_game.screen_state import (
    FirstGameScreen,
    choose,
    deal_anew,
    keep,
    point_at,
    undo,
)
from companion.ui.shell.context import Context
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, button_row, icon_button, pressable, tool
from companion.ui.widgets.layout import scrolling, stack
from companion.ui.widgets.rule_card import opens_card
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import body, fitted, small, spoken, strong
from companion.wording.events import narrate
from companion.wording.language import _
from companion.wording.phrases import n_points, n_trains, n_trains_left, number, sentences
from companion.wording.players import name_of
from companion.wording.refusals import explain
from companion.wording.results import category_label

_CLOSE_UP = 0.8
_MAP_PHASES = (Phase.TURN, Phase.DRAWING)  # when a tap on the map means something


@dataclass
class _Page:
    """What differs from one phase to the next."""

    text: str
    content: list[ft.Control]
    buttons: list[ft.Control]
    spot: Spot | None = None  # what is lit
    middle: Spot | None = None  # what the map shows
    evidence: Evidence | None = field(default=None, repr=False)


def build(ui: Context) -> ft.Control:
    screen = ui.state(FirstGameScreen)
    state, page = screen.state, _page(ui)
    top = stack([_bar(ui), _coach(ui, page.text)], 0)

    def listing() -> ft.Control:
        return scrolling(page.content, f"{state.phase.name}-{screen.is_paying}")

    controls = [button_row(page.buttons)]
    share = 6 if ui.viewport.size[1] > 740 else 3  # the hand must stay above the buttons
    return split(ui, top, Focus.BOTH, lambda: _map(ui, page), listing, controls, share)


def _page(ui: Context) -> _Page:
    screen = ui.state(FirstGameScreen)
    state = screen.state
    if state.phase is Phase.SCORING:
        return _scoring(ui)
    advice = coach.advice(state)
    if state.phase is Phase.WELCOME:
        start = button(_("Deal the tickets"), ui.on(choose, ui, Do.GO_ON))
        return _Page(advice.text, [cards.hand(ui)], [start])
    if state.offered:
        text = coach.on_picked(state, screen.picked) if screen.picked else advice.text
        plan = state.plan_for((*state.learner.tickets, *screen.picked))
        return _Page(
            text,
            cards.ticket_grid(ui, state.offered),
            [button(_("Keep these"), ui.on(keep, ui))],
            evidence=plan.evidence() if plan.tickets else None,
        )
    if screen.is_paying:
        text = coach.on_paying(state, screen.spot) if screen.spot else advice.text
        content = [cards.hand(ui), cards.on_the_table(ui)]
        spot = screen.spot or advice.spot
        return _Page(text, content, _paying(ui), spot, spot if screen.from_a_list else advice.spot)
    if advice.choice.do is Do.PASS:
        return _Page(advice.text, [cards.hand(ui)], [button(_("Next"), ui.on(choose, ui, Do.PASS))])
    content = [*_last_turn(state), cards.row_and_pile(ui, advice.choice), cards.hand(ui)]
    buttons = [
        tool(ft.Icons.ROUTE_OUTLINED, _("Route"), ui.opens(sheets.routes, ui)),
        tool(ft.Icons.HOUSE_OUTLINED, _("Station"), ui.opens(sheets.cities, ui)),
        tool(ft.Icons.CONFIRMATION_NUMBER_OUTLINED, _("Tickets"), ui.opens(sheets.tickets, ui)),
        tool(ft.Icons.UNDO, _("Undo"), ui.on(undo, ui)),
    ]
    return _Page(advice.text, content, buttons, advice.spot, advice.spot)


def _paying(ui: Context) -> list[ft.Control]:
    screen = ui.state(FirstGameScreen)
    if attempt := screen.state.match.tunnel:
        label = _("Pay and claim") if attempt.due.extra else _("Claim it")
        return [
            button(_("Turn back"), ui.on(choose, ui, Do.TURN_BACK), primary=False),
            button(label, ui.on(choose, ui, Do.PAY_EXTRA)),
        ]
    assert screen.spot
    do, label, can_pay = Do.BUILD, _("Build it"), True
    if isinstance(screen.spot, Track):
        do, label = Do.CLAIM, _("Turn the cards") if screen.spot.tunnel else _("Claim it")
        can_pay = coach.can_pay(screen.state, screen.spot)
    return [
        button(_("Cancel"), ui.on(screen.put_down), primary=not can_pay),
        button(label, ui.on(choose, ui, do, screen.spot.id), primary=can_pay),
    ]


def _last_turn(state: FirstGame) -> list[ft.Control]:
    game = state.game
    events = (Event(game.board, move, game.player(move.player).who) for move in state.moves)
    told = sentences(*(f"{narrate(event)}." for event in events))
    return [ft.Semantics(content=small(told, theme.INK), container=True)] if told else []


def _scoring(ui: Context) -> _Page:
    state = ui.state(FirstGameScreen).state
    result, steps = scoring.steps(state)
    step = steps[min(state.scored, len(steps) - 1)]
    buttons = [
        button(_("Previous"), ui.on(undo, ui), primary=False),
        button(_("Next"), ui.on(choose, ui, Do.GO_ON)),
    ]
    if step is steps[-1]:
        buttons = [
            button(_("Play again"), ui.on(deal_anew, ui), primary=False),
            button(_("Set up a real game"), ui.to(ScreenId.SET_UP_GUIDE)),
        ]
    return _Page(step.text, _sheet(result, step.counted), buttons, evidence=step.evidence)


def _sheet(result: Result, counted: tuple[Category, ...]) -> list[ft.Control]:
    def line(label: str, points: list[int], total: bool = False) -> ft.Control:
        text = strong if total else body
        cells = (text(number(n), width=72, text_align=ft.TextAlign.END) for n in points)
        said = (f"{name_of(s.player)}: {n}." for s, n in zip(result.players, points, strict=True))
        return spoken(ft.Row([text(label, expand=True), *cells]), sentences(f"{label}.", *said))

    right = ft.Alignment.CENTER_RIGHT
    badges = (ft.Container(badge(s.color, 22), width=72, alignment=right) for s in result.players)
    bonuses = result.game.bonuses
    lines = [
        ft.Row(list(badges), alignment=ft.MainAxisAlignment.END),
        *(line(category_label(c, bonuses), [s.points(c) for s in result.players]) for c in counted),
        line(_("Total"), [sum(map(s.points, counted)) for s in result.players], total=True),
    ]
    return [stack(lines, 4)]


def _bar(ui: Context) -> ft.Control:
    state = ui.state(FirstGameScreen).state

    def figures(player: Player) -> ft.Control:
        points, left = n_points(state.game.marker(player)), state.game.trains_left(player)
        words = [fitted(points, font=theme.STRONG), fitted(n_trains(left))]
        row = ft.Row([badge(player.color, 22), ft.Column([*words], spacing=0)], spacing=4)
        return spoken(row, f"{name_of(player)}: {points}, {n_trains_left(left)}", expand=True)

    again = ui.opens(sheets.restart, ui) if state.choices else None
    parts = [
        icon_button(ft.Icons.ARROW_BACK, _("Back"), ui.on(ui.router.back)),
        *map(figures, state.game.players),
        icon_button(ft.Icons.RESTART_ALT, _("Start again"), again),
    ]
    return ft.Row(parts, spacing=0, margin=ft.Margin.symmetric(horizontal=4))


def _coach(ui: Context, text: str) -> ft.Control:
    """The advice or, after an illegal move, why it is one. Then a tap opens its rule."""
    screen = ui.state(FirstGameScreen)
    refusal, lines = screen.refusal, 2 if ui.viewport.is_tablet else 3
    icon = ft.Icon(ft.Icons.SCHOOL, color=theme.ACCENT)
    if refusal:
        text, icon = explain(refusal).text, ft.Icon(ft.Icons.BLOCK, color=theme.BAD)
    # Room for the longest text is kept, so that the map does not move under a finger.
    room = ft.Container(height=lines * theme.NORMAL * theme.LINE_HEIGHT)
    content = ft.Container(
        ft.Row([icon, room, strong(text, expand=True)], spacing=theme.MARGIN / 2),
        padding=ft.Padding.symmetric(horizontal=theme.MARGIN, vertical=6),
        bgcolor=theme.TINT,
    )
    said = spoken(content, _("Coach: {tip}", tip=text), live_region=True)
    if not refusal:
        return said
    rule = opens_card(ui, screen.state.game.board, refusal.rule)
    book = pressable(
        ft.Icon(ft.Icons.MENU_BOOK_OUTLINED, color=theme.ACCENT),
        _("Read the rule"),
        rule,
        width=theme.TARGET,
        height=theme.TARGET,
    )
    said.expand = True
    return ft.Container(ft.Row([said, book], spacing=0), bgcolor=theme.TINT)


def _map(ui: Context, page: _Page) -> ft.Control:
    screen = ui.state(FirstGameScreen)
    state, spot = screen.state, page.spot
    rings = [city for ticket in state.learner.tickets for city in (ticket.a, ticket.b)]
    lit = (spot,) if isinstance(spot, Track) else ()
    around: list[City] = list(state.script.cities)
    circled = spot if isinstance(spot, City) else None
    if middle := page.middle:
        around = [middle] if isinstance(middle, City) else [middle.a, middle.b]
    elif page.evidence and page.evidence.cities:
        around = list(page.evidence.cities)
    if ui.viewport.is_tablet and set(around) <= set(state.script.cities):
        around = list(state.script.cities)
    rings = [] if page.evidence else rings
    scene = scene_of(state.game, None, page.evidence, tuple(rings), lit, circled)
    area = MapArea(extent(cities=around), closest=1.2 if ui.viewport.is_tablet else _CLOSE_UP)

    def tapped(point: Point) -> None:
        board = state.game.board
        city, track = nearest_city(board, point), nearest_track(board, point)
        on_city = city and math.dist(city.at, point) < 2 * theme.CITY_RADIUS
        if (found := city if on_city else track) and screen.state.phase in _MAP_PHASES:
            point_at(ui, found)

    return map_panel(ui, state.game.board, scene, area, tapped, area=area, with_buttons=False)
