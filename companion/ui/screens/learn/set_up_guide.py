"""The set-up guide: a checklist that ends in Play along."""

import json
import time
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from functools import partial

import flet as ft

from companion.board import BASE_VARIANT, Board
from companion.learn.guidance import SetUpStep, checklist
from companion.rules.game import Game, Player
from companion.rules.options import Options
from companion.table.store import GameKind
from companion.ui import theme
from companion.ui.art import set_up
from companion.ui.art.svg import svg
from companion.ui.screens.game_actions import GameActions
from companion.ui.screens.learn.coach_switch import COACH
from companion.ui.shell.context import Context, GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.shell.places import Place
from companion.ui.shell.preferences import Preferences
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.buttons import button
from companion.ui.widgets.items import list_item
from companion.ui.widgets.numbers import number_choices
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import heading
from companion.ui.widgets.variants import variant_choices
from companion.wording.language import _, ngettext, translate

_USUAL_PLAYERS = 4


_KEPT_SECONDS = 3 * 3600  # ticks from another evening mean nothing


@dataclass
class _Checklist:
    players: int = _USUAL_PLAYERS
    variant: str = BASE_VARIANT
    ticked: list[int] = field(default_factory=list)


async def enter(ui: Context, board: Board, preferences: Preferences) -> None:
    state = ui.state(_Checklist)
    with suppress(ValueError, TypeError):
        when, players, variant, ticked = json.loads(await preferences.read_text(_name(board)))
        state.players, state.variant = (
            int(players),
            variant if variant in board.variants else BASE_VARIANT,
        )
        state.ticked = list(ticked) if time.time() - when < _KEPT_SECONDS else []


def _name(board: Board) -> str:
    return f"set-up.{board.id}"


async def _change(ui: Context, board: Board, offers: GameActions, **changes: object) -> None:
    vars(state := ui.state(_Checklist)).update(changes)
    await offers.preferences.write_text(_name(board), json.dumps([time.time(), *astuple(state)]))
    ui.overlays.close_sheets()


async def _tick(ui: Context, board: Board, offers: GameActions, step: int, done: bool) -> None:
    others = [other for other in ui.state(_Checklist).ticked if other != step]
    await _change(ui, board, offers, ticked=[*others, step] if done else others)


def build(ui: Context, board: Board, offers: GameActions) -> ft.Control:
    state = ui.state(_Checklist)
    counts = range(board.min_players, board.max_players + 1)
    players, variant = min(state.players, board.max_players), board.variants[state.variant]
    steps = checklist(board, players, variant.id)

    def label(n: int) -> str:
        return ngettext("{n} player", "{n} players", n)

    def item(number: int, step: SetUpStep) -> ft.Control:
        shapes = set_up.picture(step.picture, board, variant, players, ui.viewport.palette)
        picture = ft.Image(svg(shapes, set_up.SIZE, set_up.SIZE), width=72, height=72)
        done = number in state.ticked
        box = ft.Icon(
            ft.Icons.CHECK_BOX if done else ft.Icons.CHECK_BOX_OUTLINE_BLANK, color=theme.INK
        )
        return list_item(
            picture,
            step.title,
            ui.on(_tick, ui, board, offers, number, not done),
            step.text,
            box,
            done,
            key=f"step-{number}",
        )

    hint, done = translate(board.variants_hint), len({*state.ticked} & {*range(len(steps))})
    tickets = list_item(
        ft.Icons.TUNE, translate(variant.name), ui.opens(_variants, ui, board, offers), hint
    )
    content = [
        heading(_("How many are playing?")),
        *number_choices(
            ui, counts, players, label, lambda n: ui.on(_change, ui, board, offers, players=n)
        ),
        *([tickets] if len(board.variants) > 1 else []),
        heading(_("{done} of {steps} done", done=done, steps=len(steps))),
        *(item(number, step) for number, step in enumerate(steps)),
    ]
    play = button(
        _("Play along"), ui.on(offers.before_a_game, ui, partial(_play, ui, board, offers))
    )
    return plain_page(ui, _("Set-up guide"), content, [play])


def _variants(ui: Context, board: Board, offers: GameActions) -> ft.Control:
    def choose(variant: str) -> Handler:
        return ui.on(_change, ui, board, offers, variant=variant, ticked=[])

    return sheet(ui, _("Tickets"), variant_choices(board, ui.state(_Checklist).variant, choose))


async def _play(ui: Context, board: Board, offers: GameActions) -> None:
    state = ui.state(_Checklist)
    colors = board.player_colors[: min(state.players, board.max_players)]
    players = tuple(Player(seat, color) for seat, color in enumerate(colors, start=1))
    game_id = await offers.start(
        GameKind.PLAY_ALONG, Game(Options(board.id, state.variant), players)
    )
    await _change(ui, board, offers, ticked=[])
    await ui.router.go(Place(ScreenId.PLAYERS, game_id))
    if isinstance(in_game := ui.router.context, GameContext):
        await COACH.change(in_game.client, on=True)
