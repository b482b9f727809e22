"""The app's own turn in Play along: taking it, showing it and saying it."""

import json
from dataclasses import dataclass

import flet as ft

from companion.board import City, Track
from companion.board.geometry import extent
from companion.rules.actions import RivalTurn
from companion.rules.game import Player
from companion.rules.turns import is_last_round, still_to_play, to_play
from companion.ui.map.camera import MapArea
from companion.ui.map.panel import look_at
from companion.ui.screens.entry.switches import flip
from companion.ui.shell.bookmarks import Bookmark
from companion.ui.shell.context import GameContext
from companion.ui.shell.preferences import Preferences
from companion.ui.widgets.acting import act
from companion.ui.widgets.game_frame import kept_button
from companion.ui.widgets.items import switch_item
from companion.ui.widgets.text import banner
from companion.wording.advice import describe_rival_turn
from companion.wording.language import _, current_language
from companion.wording.players import short_name


@dataclass(frozen=True)
class _Speech:
    on: bool = False


_SPEECH = Bookmark("speech", _Speech, _Speech())


@dataclass
class _Voice:
    """`voice.js` tells which languages the device speaks, and speaks, through two preferences."""

    preferences: Preferences | None = None
    languages: str = ""


async def enter(ui: GameContext, preferences: Preferences) -> None:
    async def listen() -> None:
        voice = ui.state(_Voice)
        voice.preferences, voice.languages = preferences, await preferences.read_text("voices")

    if ui.game.options.rivals:
        ui.taps.run_in_background(listen())
        _look(ui)


def due(ui: GameContext) -> Player | None:
    """Return the rival whose turn it is."""
    game = ui.game
    if not (game.options.rivals and game.in_play) or ui.client.catching_up:
        return None
    player = to_play(game)
    has_turn = not is_last_round(game) or player.id in still_to_play(game)
    return player if has_turn and game.strength_of(player) else None


def button(ui: GameContext, player: Player) -> ft.Control:
    label = _("Let {name} play", name=short_name(player))
    return kept_button(ui, label, ui.on(play, ui, ui.client.view.length))


async def play(ui: GameContext, _length: int = 0) -> None:
    """The log's length tells this button from the next rival's, and from the same after an undo."""

    async def show() -> None:
        ui.overlays.notify()
        _look(ui)
        voice, turn = ui.state(_Voice), ui.client.view.rival_turn
        if turn and voice.preferences and _SPEECH.of(ui.client).on:
            words = [current_language(), describe_rival_turn(ui.game, turn)]
            ui.taps.run_in_background(voice.preferences.write_text("say", json.dumps(words)))

    if player := due(ui):
        await act(ui, await ui.client.rival_turn(player.id), show)


def placed(ui: GameContext) -> Track | City | None:
    """Return what the rival has just put on the board."""
    turn = ui.client.view.rival_turn
    is_piece = turn and turn.did in (RivalTurn.Did.CLAIM, RivalTurn.Did.BUILD)
    return ui.game.board.spot(turn.spot) if turn and is_piece else None


def _look(ui: GameContext) -> None:
    if spot := placed(ui):
        cities = (spot,) if isinstance(spot, City) else (spot.a, spot.b)
        look_at(ui, MapArea(extent(cities=cities), closest=0.9))


def last_turn(ui: GameContext, size: float) -> list[ft.Control]:
    turn = ui.client.view.rival_turn
    return (
        [banner(describe_rival_turn(ui.game, turn), ft.Icons.SMART_TOY_OUTLINED, size=size)]
        if turn
        else []
    )


def speech_item(ui: GameContext) -> list[ft.Control]:
    if current_language() not in ui.state(_Voice).languages.split():
        return []
    icon = ft.Icons.VOLUME_UP_OUTLINED
    return [switch_item(icon, _("Say the app’s turns aloud"), *flip(ui, _SPEECH, "on"))]
