"""Who is playing: colours, and names for those who want them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.board import Color
from companion.history.games import History
from companion.history.people import Person, name_key
from companion.rules import actions
from companion.rules.game import Player
from companion.table.screen_id import ScreenId
from companion.ui import theme
from companion.ui.screens.game_actions import GameActions, game_board_item
from companion.ui.screens.guests.sharing import invite_item
from companion.ui.screens.set_up.house_rules import options_item
from companion.ui.screens.set_up.seating import seating
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, choice, icon_button, pill, pressable, quiet_button
from companion.ui.widgets.game_frame import action_row, status, steps
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import grid, scrolling
from companion.ui.widgets.name_fields import name_field
from companion.ui.widgets.pages import centred, footer, side_by_side
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import fitted, heading, small, title
from companion.wording.language import _, ngettext
from companion.wording.pieces import color_label
from companion.wording.players import name_of, shortened

_MOST_REGULARS = 12
_COLORS_IN_A_ROW = 5


@dataclass
class _Regulars:
    people: list[Person] = field(default_factory=list)


async def enter(ui: GameContext, history: History) -> None:
    if not ui.client.device.is_guest:
        ui.state(_Regulars).people = await history.people()


def build(ui: GameContext, offers: GameActions) -> ft.Control:
    game, least = ui.game, ui.game.board.min_players
    ready = game.has_enough_players
    hint = ngettext("It takes at least {n} player.", "It takes at least {n} players.", least)
    label = _("Play") if game.in_play else _("Fill in the pad") if game.pad else _("Mark the map")
    onward = button(label, ui.to(ScreenId.MAP) if ready else None)
    content = _for_host(ui, offers) if ui.client.is_host else _for_guest(ui)
    if ready and game.in_play and not ui.client.device.stays_awake:
        sleep = _("The app cannot keep this screen on. Nothing is lost when it sleeps.")
        content.append(small(sleep))
    bottom = footer([status(ui, "" if ready else hint), action_row(ui, onward)])
    return centred(ui, [steps(ui), scrolling(content), bottom])


def _for_host(ui: GameContext, offers: GameActions) -> list[ft.Control]:
    game, board = ui.game, ui.game.board
    hint = _(
        "Tap {least} to {most} colours, in the order that you sit.",
        least=board.min_players,
        most=board.max_players,
    )
    colors = game.colors_at_hand
    tiles = grid([_color_tile(ui, color) for color in colors], min(len(colors), _COLORS_IN_A_ROW))
    others = quiet_button(ft.Icons.PALETTE_OUTLINED, _("Other colours"), ui.opens(_others, ui))
    who = [*tiles, ft.Row([others]), *_regulars(ui), *_names(ui, game.players)]
    how = [
        game_board_item(ui, offers),
        *(seating(ui) if game.options.play_along and game.has_enough_players else []),
        *([] if game.pad else [invite_item(ui)]),
        options_item(ui),
    ]
    return [
        title(_("Who is playing?"), margin=ft.Margin.only(top=theme.MARGIN)),
        small(hint),
        *side_by_side(ui, who, how),
    ]


def _others(ui: GameContext) -> ft.Control:
    colors = [color for color in ui.game.board.all_colors if color not in ui.game.colors_at_hand]
    options = [list_item(badge(c), color_label(c), ui.on(_toggle, ui, c)) for c in colors]
    return sheet(ui, _("Other colours"), options)


def _for_guest(ui: GameContext) -> list[ft.Control]:
    top = title(_("Your seat"), margin=ft.Margin.only(top=theme.MARGIN))
    return [top, *_names(ui, ui.client.own_players), invite_item(ui)]


def _regulars(ui: GameContext) -> list[ft.Control]:
    game = ui.game
    seated = {name_key(player.given_name) for player in game.players}
    people = [
        person for person in ui.state(_Regulars).people if name_key(person.name) not in seated
    ]
    if not people or len(game.players) == game.board.max_players:
        return []
    pills = [
        pill(shortened(p.name), ui.on(_seat_regular, ui, p), spoken=_("Add {name}", name=p.name))
        for p in people[:_MOST_REGULARS]
    ]
    return [
        heading(_("Or someone who has played before")),
        ft.Row(pills, spacing=6, scroll=ft.ScrollMode.HIDDEN),
    ]


async def _seat_regular(ui: GameContext, person: Person) -> None:
    """Give them their usual colour if it is free, else another."""
    free = [color for color in ui.game.board.player_colors if not ui.game.player_in(color)]
    color = free[0] if free and person.color not in free else person.color
    await act(ui, actions.AddPlayer(ui.client.view.next_player_id, color, person.name))


def _color_tile(ui: GameContext, color: Color) -> ft.Control:
    content = ft.Column(
        [badge(color, 40), fitted(color_label(color), letters=7)],
        spacing=4,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    playing = ui.game.player_in(color) is not None
    return choice(
        content, color_label(color), ui.on(_toggle, ui, color), playing, (2, 10), expand=True
    )


async def _toggle(ui: GameContext, color: Color) -> None:
    player = ui.game.player_in(color)
    if player is None:
        await act(ui, actions.AddPlayer(ui.client.view.next_player_id, color))
    elif _has_anything(ui, player):
        ui.overlays.show(partial(_colors_sheet, ui, player))
    else:
        await _remove(ui, player.id)


def _has_anything(ui: GameContext, player: Player) -> bool:
    written = {owner for owner, _line in ui.game.pad.figures} if ui.game.pad else set()
    return (
        bool(player.routes or player.stations) or player.id in written | ui.client.view.with_tickets
    )


async def _remove(ui: GameContext, player_id: int) -> None:
    leaving = next((player for player in ui.game.players if player.id == player_id), None)

    async def explain() -> None:
        if leaving and (leaving.routes or leaving.stations or leaving.tickets):
            ui.overlays.notify(
                _("{name} left. Undo brings their pieces back.", name=name_of(leaving))
            )

    await act(ui, actions.RemovePlayer(player_id), explain)


def _names(ui: GameContext, players: Sequence[Player]) -> list[ft.Control]:
    rows = [_name_row(ui, player) for player in players]
    return [heading(_("Names are optional")), *rows] if rows else []


def _name_row(ui: GameContext, player: Player) -> ft.Control:
    recolor = pressable(
        ft.Row(
            [badge(player.color, 32), ft.Icon(ft.Icons.ARROW_DROP_DOWN, color=theme.MUTED)],
            spacing=0,
        ),
        _("Change {name}’s colour", name=name_of(player)),
        ui.opens(_colors_sheet, ui, player),
        key="recolor",  # so that a tap which also saves a new name still finds it
        height=theme.TARGET,
    )
    remove = icon_button(
        ft.Icons.PERSON_REMOVE_OUTLINED,
        _("Remove {name}", name=name_of(player)),
        ui.on(_remove, ui, player.id) if ui.client.is_host else None,
    )
    return ft.Row(
        [recolor, name_field(ui, player), remove],
        spacing=4,
        margin=ft.Margin.only(top=4),
        key=f"player-{player.id}",
    )


def _colors_sheet(ui: GameContext, player: Player) -> ft.Control:
    def option(color: Color) -> ft.Control:
        other = ui.game.player_in(color)
        detail = _("Swap with {name}", name=name_of(other)) if other else ""
        change = ui.on(act, ui, actions.Recolor(player.id, color))
        return list_item(badge(color), color_label(color), change, detail)

    options = [option(color) for color in ui.game.board.all_colors if color is not player.color]
    kept = small(_("Routes, stations and tickets stay with the player."))
    return sheet(ui, _("{name}’s colour", name=name_of(player)), [kept, *options])
