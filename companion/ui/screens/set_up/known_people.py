"""Those who have played before, each a tap away."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import flet as ft

from companion.board import Color
from companion.history.games import History
from companion.history.people import Person, name_key
from companion.rules import actions
from companion.rules.game import Player
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import act
from companion.ui.widgets.buttons import pill
from companion.ui.widgets.items import list_item
from companion.ui.widgets.text import heading
from companion.wording.language import _
from companion.wording.phrases import join_and
from companion.wording.pieces import color_label, color_name
from companion.wording.players import shortened

_MOST = 12


@dataclass
class _Known:
    people: list[Person] = field(default_factory=list)
    last_group: Mapping[Color, str] = field(default_factory=dict)


async def enter(ui: GameContext, history: History) -> None:
    if not ui.client.device.is_guest:
        known = ui.state(_Known)
        known.people = await history.people()
        known.last_group = await history.last_group(but=ui.place.game)


def build(ui: GameContext) -> list[ft.Control]:
    """Once the board shows who played, a tap names a colour. Before that it adds a player."""
    game, known, content = ui.game, ui.state(_Known), list[ft.Control]()
    if again := _as_last_time(ui):
        names = (_in_color(shortened(name), color) for color, name in again.items())
        content.append(
            list_item(ft.Icons.GROUPS, _("As last time"), ui.on(_take, ui), join_and(names))
        )
    free = [person for person in known.people if not _is_seated(ui, person.name)]
    nameless = next((p for p in game.people if not p.given_name), None) if game.owners else None
    if nameless:
        free.sort(
            key=lambda p: (p.name not in known.last_group.values(), p.color is not nameless.color)
        )
        ask, pills = (
            _("Who is {color}?", color=color_label(nameless.color)),
            [_naming(ui, p, nameless) for p in free[:_MOST]],
        )
    else:
        ask = _("Or someone who has played before")
        room = 0 if game.owners or len(game.players) == game.board.max_players else _MOST
        pills = [
            pill(shortened(p.name), ui.on(_seat, ui, p), spoken=_("Add {name}", name=p.name))
            for p in free[:room]
        ]
    row = ft.Row(pills, spacing=6, scroll=ft.ScrollMode.HIDDEN, key=ask)
    return [*content, heading(ask), row] if pills else content


def _in_color(name: str, color: Color) -> str:
    return _("{name} in {color}", name=name, color=color_name(color))


def _naming(ui: GameContext, person: Person, player: Player) -> ft.Control:
    name = ui.on(act, ui, actions.Rename(player.id, person.name))
    return pill(shortened(person.name), name, spoken=_in_color(person.name, player.color))


def _is_seated(ui: GameContext, name: str) -> bool:
    return name_key(name) in {name_key(player.given_name) for player in ui.game.players}


def _as_last_time(ui: GameContext) -> dict[Color, str]:
    game, last = ui.game, ui.state(_Known).last_group
    if not game.players:
        return dict(last) if 1 < len(last) <= game.board.max_players else {}
    nameless = (
        p.color for p in game.people if not p.given_name and p.color in last and game.owners
    )
    return {color: last[color] for color in nameless if not _is_seated(ui, last[color])}


async def _take(ui: GameContext) -> None:
    for color, name in _as_last_time(ui).items():
        player, newcomer = ui.game.player_in(color), ui.client.view.next_player_id
        await act(
            ui,
            actions.Rename(player.id, name) if player else actions.AddPlayer(newcomer, color, name),
        )


async def _seat(ui: GameContext, person: Person) -> None:
    """Give them their usual colour if it is free, else another."""
    free = [color for color in ui.game.board.player_colors if not ui.game.player_in(color)]
    color = free[0] if free and person.color not in free else person.color
    if not _is_seated(ui, person.name):
        await act(ui, actions.AddPlayer(ui.client.view.next_player_id, color, person.name))
