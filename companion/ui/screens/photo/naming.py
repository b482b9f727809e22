"""Who played: asked after a photo, so that the game counts for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import flet as ft

from companion.board import Color
from companion.history.games import History
from companion.history.people import Person, name_key
from companion.rules import actions
from companion.rules.game import Player
from companion.table.screen_id import ScreenId
from companion.ui import theme
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, pill
from companion.ui.widgets.items import list_item
from companion.ui.widgets.name_fields import name_field
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.text import small
from companion.wording.language import _
from companion.wording.phrases import join_and
from companion.wording.pieces import color_name
from companion.wording.players import shortened

_MOST_PEOPLE = 8


@dataclass
class _Known:
    people: list[Person] = field(default_factory=list)
    last_group: Mapping[Color, str] = field(default_factory=dict)


async def enter(ui: GameContext, history: History) -> None:
    if not ui.client.device.is_guest:
        known = ui.state(_Known)
        known.people = await history.people()
        known.last_group = await history.last_group(but=ui.place.game)


def build(ui: GameContext) -> ft.Control:
    content: list[ft.Control] = [small(_("With names, the game counts in everyone’s statistics."))]
    if again := _as_last_time(ui):
        names = (
            _("{name} in {color}", name=shortened(name), color=color_name(player.color))
            for player, name in again.items()
        )
        content.append(
            list_item(ft.Icons.GROUPS, _("As last time"), ui.on(_take, ui), join_and(names))
        )
    for player in ui.game.players:
        row = [badge(player.color, 32), name_field(ui, player)]
        content.append(ft.Row(row, margin=ft.Margin.only(top=theme.GAP), key=f"name-{player.id}"))
        content += [] if player.given_name else _people_for(ui, player)
    onward = button(_("On to the tickets"), ui.on(_go_on, ui))
    return plain_page(ui, _("Who played?"), content, [onward], narrow=True)


def _seated(ui: GameContext) -> set[str]:
    return {name_key(player.given_name) for player in ui.game.players}


def _as_last_time(ui: GameContext) -> dict[Player, str]:
    last = ui.state(_Known).last_group
    nameless = (p for p in ui.game.players if not p.given_name and p.color in last)
    return {p: last[p.color] for p in nameless if name_key(last[p.color]) not in _seated(ui)}


def _people_for(ui: GameContext, player: Player) -> list[ft.Control]:
    """The last group comes first, and within it or the rest, who usually has this colour."""
    known = ui.state(_Known)
    free = (person for person in known.people if name_key(person.name) not in _seated(ui))
    last = known.last_group.values()
    people = sorted(free, key=lambda p: (p.name not in last, p.color is not player.color))
    pills = [
        pill(
            shortened(person.name),
            ui.on(act, ui, actions.Rename(player.id, person.name)),
            spoken=_("{name} in {color}", name=person.name, color=color_name(player.color)),
        )
        for person in people[:_MOST_PEOPLE]
    ]
    indent = ft.Margin.only(left=42)
    row = ft.Row(
        pills, spacing=6, scroll=ft.ScrollMode.HIDDEN, margin=indent, key=f"for-{player.id}"
    )
    return [row] if pills else []


async def _take(ui: GameContext) -> None:
    for player, name in _as_last_time(ui).items():
        await act(ui, actions.Rename(player.id, name))
    if all(player.given_name for player in ui.game.players):
        await _go_on(ui)


async def _go_on(ui: GameContext) -> None:
    await ui.go(ScreenId.TICKETS)
