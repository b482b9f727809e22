"""Who is playing: one list, in the order of the seats."""

import random
from collections.abc import Sequence

import flet as ft

from companion.board import Color
from companion.rules import actions
from companion.rules.game import Player
from companion.rules.turns import first_player
from companion.ui import theme
from companion.ui.map.scene import scene_of
from companion.ui.map.still import still_map
from companion.ui.screens.game_actions import GameActions, game_board_item
from companion.ui.screens.guests.sharing import invite_item
from companion.ui.screens.set_up import known_people
from companion.ui.screens.set_up.house_rules import options_item
from companion.ui.screens.set_up.rivals import rival_item
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, icon_button, pressable, quiet_button
from companion.ui.widgets.game_frame import action_row, status, steps
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.name_fields import name_field
from companion.ui.widgets.pages import centred, footer, half_page, side_by_side
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, fitted, heading, small, spoken, title
from companion.wording.language import _, ngettext
from companion.wording.pieces import color_label
from companion.wording.players import name_of


def build(ui: GameContext, offers: GameActions) -> ft.Control:
    game, least = ui.game, ui.game.board.min_players
    ready = game.has_enough_players
    hint = ngettext("It takes at least {n} player.", "It takes at least {n} players.", least)
    label = _("Play") if game.in_play else _("Fill in the pad") if game.pad else _("Mark the map")
    onward = button(label, ui.to(ScreenId.MAP) if ready else None)
    if game.is_final:
        onward = button(_("See who won"), ui.to(ScreenId.RESULTS))
    elif ready and game.owners and not game.in_play:
        onward = button(_("On to the tickets"), ui.to(ScreenId.TICKETS))
    content = _for_host(ui, offers) if ui.client.is_host else _for_guest(ui)
    if ready and game.in_play and not ui.client.device.stays_awake:
        sleep = _("The app cannot keep this screen on. Nothing is lost when it sleeps.")
        content.append(small(sleep))
    bottom = footer([status(ui, "" if ready else hint), action_row(ui, onward)])
    return centred(ui, [steps(ui), scrolling(content), bottom])


def _for_host(ui: GameContext, offers: GameActions) -> list[ft.Control]:
    game, board = ui.game, ui.game.board
    has_played = game.owners and not game.in_play
    name = _("Who played?") if has_played else _("Who is playing?")
    who: list[ft.Control] = [title(name, margin=ft.Margin.only(top=theme.MARGIN))]
    if has_played:
        who += [small(_("With names, the game counts in everyone’s statistics."))]
        who += [
            *known_people.build(ui),
            *_rows(ui, game.players),
            *_free_colors(ui, _("Did another colour play?"), gaps=False),
        ]
    else:
        hint = _(
            "Tap {least} to {most} colours, in the order that you sit.",
            least=board.min_players,
            most=board.max_players,
        )
        who += [*_free_colors(ui, hint), *known_people.build(ui), *_rows(ui, game.players)]
    if game.in_play and game.has_enough_players and not (game.owners or ui.client.is_for_advice):
        draw = ui.on(_draw_the_starter, ui)
        who.append(ft.Row([quiet_button(ft.Icons.CASINO_OUTLINED, _("Random starter"), draw)]))
    boards = [game_board_item(ui, offers)] if ui.client.can_change_board else []
    how = [heading(_("The game")), *boards, options_item(ui)]
    if not (ui.client.is_for_advice or game.pad):
        how += [*rival_item(ui), invite_item(ui)]
    if ui.viewport.is_tablet:
        # Under the choices and within the screen, however tall the board is.
        fitting = 0.4 * ui.viewport.size[1] * board.size[0] / board.size[1]
        width, palette = min(half_page(ui) - 2 * theme.MARGIN, fitting), ui.viewport.palette
        scene = scene_of(game)
        how.append(
            ui.memo((scene, width, palette), lambda _key: still_map(board, palette, scene, width))
        )
    return side_by_side(ui, who, how)


def _for_guest(ui: GameContext) -> list[ft.Control]:
    top = title(_("Your seat"), margin=ft.Margin.only(top=theme.MARGIN))
    back = list_item(
        ft.Icons.LOGOUT,
        _("This is not my seat"),
        ui.on(ui.client.give_seat_back),
        _("Give it back"),
    )
    return [top, *_rows(ui, ui.client.own_players), invite_item(ui), back]


def _free_colors(ui: GameContext, hint: str, gaps: bool = True) -> list[ft.Control]:
    """With `gaps` for the colours that are taken, the others stay under the finger."""
    game = ui.game

    def tile(color: Color) -> ft.Control:
        if game.player_in(color):
            ring = ft.Container(
                width=40, height=40, border=ft.Border.all(1, theme.LINE), border_radius=20
            )
            return ft.Container(ring, expand=True, alignment=ft.Alignment.TOP_CENTER, padding=4)
        parts = [badge(color, 40), fitted(color_label(color), letters=7)]
        face = ft.Column(parts, spacing=2, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
        return pressable(
            face, color_label(color), ui.on(_seat, ui, color), expand=gaps, width=64, padding=4
        )

    if len(game.players) == game.board.max_players:
        return []
    others = icon_button(ft.Icons.PALETTE_OUTLINED, _("Other colours"), ui.opens(_others, ui))
    colors = [c for c in game.board.player_colors if gaps or not game.player_in(c)]
    tiles = [*map(tile, colors), others]
    return [small(hint), ft.Row(tiles, spacing=0, vertical_alignment=ft.CrossAxisAlignment.START)]


def _others(ui: GameContext) -> ft.Control:
    colors = [color for color in ui.game.board.all_colors if color not in ui.game.colors_at_hand]
    options = [list_item(badge(c), color_label(c), ui.on(_seat, ui, c)) for c in colors]
    return sheet(ui, _("Other colours"), options)


async def _seat(ui: GameContext, color: Color) -> None:
    if not ui.game.player_in(color):
        await act(ui, actions.AddPlayer(ui.client.view.next_player_id, color))


async def _draw_the_starter(ui: GameContext) -> None:
    await act(ui, actions.StartWith(random.choice(ui.game.players).id))


def _rows(ui: GameContext, players: Sequence[Player]) -> list[ft.Control]:
    return [_row(ui, player) for player in players]


def _row(ui: GameContext, player: Player) -> ft.Control:
    game, name = ui.game, name_field(ui, player)
    if strength := game.strength_of(player):
        from companion.wording.advice import describe_strength

        name = body(" · ".join((_("The app"), describe_strength(strength)[0])), expand=True)
    starts = game.in_play and game.has_enough_players and first_player(game) is player
    flag = spoken(small(_("Starts"), theme.ACCENT), _("{name} starts", name=name_of(player)))
    label = _("Change {name}’s seat", name=name_of(player))
    # Under one key, a tap that also saves a new name still finds it.
    change = icon_button(ft.Icons.MORE_VERT, label, ui.opens(_menu, ui, player), key="change")
    parts = [badge(player.color, 32), name, *([flag] if starts else []), change]
    return ft.Row(parts, spacing=theme.GAP, margin=ft.Margin.only(top=4), key=f"player-{player.id}")


def _menu(ui: GameContext, player: Player) -> ft.Control:
    game, name = ui.game, name_of(player)

    def color_item(color: Color) -> ft.Control:
        other = game.player_in(color)
        detail = _("Swap with {name}", name=name_of(other)) if other else ""
        change = ui.on(act, ui, actions.Recolor(player.id, color))
        return list_item(badge(color), color_label(color), change, detail)

    items = []
    if ui.client.is_host:
        seat = next((n for n, each in enumerate(game.players) if each.id == player.id), 0)
        start, up = actions.StartWith(player.id), actions.MoveSeat(player.id, seat - 1)
        if game.in_play:
            items.append(
                list_item(
                    ft.Icons.FLAG_OUTLINED, _("Start with {name}", name=name), ui.on(act, ui, start)
                )
            )
        if seat:
            items.append(
                list_item(ft.Icons.ARROW_UPWARD, _("Move {name} up", name=name), ui.on(act, ui, up))
            )
        remove = ui.on(_remove, ui, player.id)
        items.append(
            list_item(ft.Icons.PERSON_REMOVE_OUTLINED, _("Remove {name}", name=name), remove)
        )
    kept = small(_("Routes, stations and tickets stay with the player."))
    colors = [color_item(color) for color in game.board.all_colors if color is not player.color]
    return sheet(ui, name, [*items, heading(_("{name}’s colour", name=name)), kept, *colors])


async def _remove(ui: GameContext, player_id: int) -> None:
    leaving = next((player for player in ui.game.players if player.id == player_id), None)

    async def explain() -> None:
        if leaving and (leaving.routes or leaving.stations or leaving.tickets):
            ui.overlays.notify(
                _("{name} left. Undo brings their pieces back.", name=name_of(leaving))
            )

    await act(ui, actions.RemovePlayer(player_id), explain)
