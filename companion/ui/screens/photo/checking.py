"""The draft over the straightened photo, and its doubts as close-ups."""

import math
from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.board import City, Color, Point, Track
from companion.board.geometry import extent
from companion.photo.findings import Doubt
from companion.rules.game import Game
from companion.table.draft import Draft
from companion.ui import theme
from companion.ui.map.camera import Shot
from companion.ui.map.panel import look_at, map_panel
from companion.ui.map.scene import Asked, Scene, Station, Trains
from companion.ui.map.touch import nearest_city, nearest_track
from companion.ui.screens.photo import accepting
from companion.ui.screens.photo.visit import Checking, Visit
from companion.ui.shell.context import GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, choice, tool
from companion.ui.widgets.layout import grid, scrolling
from companion.ui.widgets.pages import title_bar
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import fitted, small, spoken, strong
from companion.wording.language import _, ngettext, translate
from companion.wording.phrases import join_and, n_trains_left, number, sentences
from companion.wording.pieces import color_label, color_name

_CLOSE_UP = 1.8  # the zoom
_CHOICES = 6


def build(ui: GameContext, stage: Checking) -> ft.Control:
    def board() -> ft.Control:
        tap = partial(_tap, ui, stage)
        return map_panel(ui, stage.draft.board, _scene(stage), Shot(), tap)

    if stage.draft.unnamed:
        controls = _whose(ui, stage, stage.draft.unnamed[0])
    else:
        controls = _question(ui, stage, stage.asking) if stage.asking else _overview(ui, stage)
    top = title_bar(ui, _("Check the reading: {board}", board=translate(stage.draft.board.name)))
    return split(ui, top, Focus.MAP, board, lambda: scrolling([]), controls)


def start_again(ui: GameContext) -> None:
    ui.state(Visit).stage = None
    look_at(ui, Shot())


def _whose(ui: GameContext, stage: Checking, guess: Color) -> list[ft.Control]:
    def name(color: Color | None) -> None:
        if stage.draft.unnamed[:1] == (guess,):
            stage.draft = stage.draft.named(guess, color)

    choices = (*stage.draft.board.all_colors, None)
    answers = [_answer((c,), ui.on(name, c), c is guess) for c in choices]
    question = strong(_("Whose are the outlined trains?"), size=theme.LARGE)
    return [
        ft.Semantics(content=question, live_region=True, container=True),
        small(_("They look {color}, but the app cannot be sure.", color=color_name(guess))),
        ft.Column(grid(answers, 5), spacing=theme.GAP),
    ]


def _scene(stage: Checking) -> Scene:
    if unnamed := stage.draft.unnamed[:1]:
        spots = (spot for spot, owner in stage.draft.owners.items() if owner in unnamed)
        return Scene((), tuple(map(Asked, spots)), stage.photo)
    if stage.asking:
        return Scene((), tuple(map(Asked, stage.asking.spots)), stage.photo)
    owners = [] if stage.photo_alone else sorted(stage.draft.owners.items(), key=lambda o: o[1])
    trains = tuple(Trains(spot, color) for spot, color in owners if isinstance(spot, Track))
    stations = tuple(Station(spot, color) for spot, color in owners if isinstance(spot, City))
    return Scene(trains, stations, stage.photo)


def hint(draft: Draft, game: Game) -> str:
    text = _("Numbers are trains left: compare them with the piles. Tap anything that is wrong.")
    if not draft.owners:
        text = _("The board looks empty. Tap any route that was missed.")
    elif any(draft.trains_left(game, color) < 0 for color in draft.colors(game)):
        text = _("Numbers are trains left. Below 0, too many were read: tap the wrong routes.")
    if not draft.board.photos_tested:
        return sentences(text, _("The reader was never tried on real photos of this board."))
    return text


def _overview(ui: GameContext, stage: Checking) -> list[ft.Control]:
    draft, game = stage.draft, ui.game
    flip = ui.on(setattr, stage, "photo_alone", not stage.photo_alone)
    tools = [
        tool(ft.Icons.FLIP, _("Photo alone"), flip, stage.photo_alone),
        tool(ft.Icons.PHOTO_CAMERA_OUTLINED, _("Another photo"), ui.on(start_again, ui)),
    ]
    onward = accepting.accept_button(ui, stage)
    if doubts := draft.doubts:
        label = ngettext("Check {n} doubt", "Check {n} doubts", len(doubts))
        onward = button(label, ui.on(_ask, ui, stage, doubts[0]))
    piles = [_pile(color, draft.trains_left(game, color)) for color in draft.colors(game)]
    return [
        small(hint(draft, game)),
        ft.Row(piles, alignment=ft.MainAxisAlignment.SPACE_EVENLY, wrap=True),
        *([] if doubts else accepting.names_offer(ui, stage)),
        ft.Row(tools, spacing=6),
        ft.Row([onward]),
    ]


def _pile(color: Color, left: int) -> ft.Control:
    figure = strong(number(left), theme.BAD if left < 0 else theme.INK, theme.LARGE)
    row = ft.Row([badge(color, 24), figure], spacing=4, tight=True)
    return spoken(row, f"{color_label(color)}, {n_trains_left(left)}")


def _question(ui: GameContext, stage: Checking, doubt: Doubt) -> list[ft.Control]:
    draft, spot = stage.draft, doubt.spots[0]
    question = _("Who has {route}?", route=spot.name)
    if isinstance(spot, City):
        question = _("Who has a station in {city}?", city=spot.name)
    progress = _("Tap the answer.")
    if doubt in draft.doubts:
        total = stage.settled + len(draft.doubts)
        progress = sentences(_("Doubt {n} of {total}.", n=stage.settled + 1, total=total), progress)
    # A lone track's answers always stand in the same places; a double has too many to show all.
    lone = len(doubt.spots) == 1
    choices = draft.question_about(spot, ui.game).choices if lone else doubt.choices[:_CHOICES]
    read = tuple(map(draft.owners.get, doubt.spots))
    answers = [_answer(c, ui.on(_settle, ui, stage, doubt, c), c == read) for c in choices]
    return [
        ft.Semantics(content=strong(question, size=theme.LARGE), live_region=True, container=True),
        small(progress),
        ft.Column(grid(answers, 3 if len(answers) <= _CHOICES else 5), spacing=theme.GAP),
        ft.Row([button(_("Whole photo"), ui.on(_ask, ui, stage, None), primary=False)]),
    ]


def _answer(colors: Sequence[Color | None], tap: Handler, read: bool) -> ft.Control:
    owners = [color for color in colors if color]
    label = join_and(map(color_label, owners)) if owners else _("Nobody")
    signs = [badge(color, 24) for color in owners] or [ft.Icon(ft.Icons.BLOCK, color=theme.MUTED)]
    content = ft.Column(
        [
            ft.Row(signs, spacing=2, tight=True),
            fitted(label, letters=7 if len(colors) == 1 else 12),
        ],
        spacing=2,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    return choice(content, label, tap, read, (2, 6), expand=True)


def _ask(ui: GameContext, stage: Checking, doubt: Doubt | None) -> None:
    stage.asking = doubt
    look_at(ui, Shot(extent(cities=doubt.cities), closest=_CLOSE_UP) if doubt else Shot())


def _settle(ui: GameContext, stage: Checking, doubt: Doubt, colors: Sequence[Color | None]) -> None:
    if stage.asking != doubt:
        return
    in_turn = doubt in stage.draft.doubts
    stage.draft = stage.draft.settled(doubt.spots, colors)
    stage.settled += in_turn
    _ask(ui, stage, stage.draft.doubts[0] if in_turn and stage.draft.doubts else None)


def _tap(ui: GameContext, stage: Checking, point: Point) -> None:
    board = stage.draft.board
    city = nearest_city(board, point) if board.stations else None
    on_city = city and math.dist(city.at, point) < 2 * theme.CITY_RADIUS
    if (spot := city if on_city else nearest_track(board, point)) and not stage.draft.unnamed:
        _ask(ui, stage, stage.draft.question_about(spot, ui.game))
