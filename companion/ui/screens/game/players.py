"""Who is playing: colours, and names for those who want them."""

from dataclasses import dataclass, field
from functools import partial

import flet as ft

from companion.rules import actions
from companion.rules.game import MAX_NAME, Color, Player
from companion.table.people import Person, name_key
from companion.ui import theme
from companion.ui.acting import act
from companion.ui.app import App
from companion.ui.screens.game.house_rules import options_entry
from companion.ui.screens.game.seating import seating
from companion.ui.screens.game.sharing import invite_entry
from companion.ui.widgets import fields
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, choice, icon_button, pill, pressable
from companion.ui.widgets.entries import entry
from companion.ui.widgets.game_frame import action_row, status, steps
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import centred, footer
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import heading, small, snug, title
from companion.ui.wording import brief
from companion.words import tidy

_MOST_REGULARS = 12


@dataclass
class _Names:
    """What each field holds, and how often it had to be replaced to show something else."""

    typed: dict[int, str] = field(default_factory=dict)
    edited: set[int] = field(default_factory=set)
    version: dict[int, int] = field(default_factory=dict)


@dataclass
class _Regulars:
    people: list[Person] = field(default_factory=list)


async def enter(app: App) -> None:
    if not app.device.is_guest:
        app.state(_Regulars).people = [p for p in await app.library.history.people() if p.is_named]


def build(app: App) -> ft.Control:
    game = app.seat.game
    low, high = game.board.min_players, game.board.max_players
    content: list[ft.Control] = [
        title("Who is playing?", margin=ft.Margin.only(top=theme.MARGIN)),
        small(f"Tap {low} to {high} colours, in the order that you sit."),
        ft.Row([_color_tile(app, color) for color in Color], spacing=6),
    ]
    content += _regulars(app)
    lines = [heading("Names are optional"), *(_line(app, player) for player in game.players)]
    if not app.seat.is_host:
        content = [title("Your seat", margin=ft.Margin.only(top=theme.MARGIN))]
        lines[1:] = [_line(app, player) for player in app.seat.own_players]
    elif game.options.play_along and game.has_enough_players:
        lines += seating(app)
    onward = app.on(app.go_in_game, "map") if game.has_enough_players else None
    hint = "" if game.has_enough_players else f"It takes at least {low} players."
    bottom = footer(
        [
            status(app, hint),
            action_row(app, button("Play" if game.in_play else "Mark the board", onward)),
        ]
    )
    return centred(
        app,
        [
            steps(app),
            scrolling(
                [
                    *content,
                    *(lines if game.players else []),
                    invite_entry(app),
                    *([options_entry(app)] if app.seat.is_host else []),
                ]
            ),
            bottom,
        ],
    )


def _regulars(app: App) -> list[ft.Control]:
    game = app.seat.game
    seated = {name_key(player.name) for player in game.players}
    people = [
        person for person in app.state(_Regulars).people if name_key(person.name) not in seated
    ]
    if not people or len(game.players) == game.board.max_players:
        return []
    pills = [
        pill(brief(p.name), app.on(_seat_regular, app, p), spoken=f"Add {p.name}")
        for p in people[:_MOST_REGULARS]
    ]
    return [
        heading("Or someone who has played before"),
        ft.Row(pills, spacing=6, scroll=ft.ScrollMode.HIDDEN),
    ]


async def _seat_regular(app: App, person: Person) -> None:
    """Give them their usual colour if it is free, else another."""
    game = app.seat.game
    color = next((c for c in (person.color, *Color) if not game.player_in(c)), person.color)
    await act(app, actions.AddPlayer(app.seat.view.next_player_id, color, person.name))


def _color_tile(app: App, color: Color) -> ft.Control:
    content = ft.Column(
        [badge(color, 40), snug(color.title())],
        spacing=4,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    playing = app.seat.game.player_in(color) is not None
    return choice(
        content, color.title(), app.on(_toggle, app, color), playing, (2, 10), expand=True
    )


async def _toggle(app: App, color: Color) -> None:
    player = app.seat.game.player_in(color)
    joining = actions.AddPlayer(app.seat.view.next_player_id, color)
    await (_remove(app, player) if player else act(app, joining))


async def _remove(app: App, player: Player) -> None:
    async def explain() -> None:
        if player.routes or player.stations or player.tickets:
            app.notice = f"{player.name} left. Undo brings their pieces back."

    await act(app, actions.RemovePlayer(player.id), explain)


def _line(app: App, player: Player) -> ft.Control:
    names = app.state(_Names)
    if app.unsaved is None and tidy(names.typed.get(player.id, "")) != player.given_name:
        names.typed[player.id] = player.given_name
        names.version[player.id] = names.version.get(player.id, 0) + 1

    def typed(text: str) -> None:
        names.typed[player.id] = text
        names.edited.add(player.id)
        app.unsaved = partial(_save_names, app)

    identity = (app.place, player.id, names.version.get(player.id, 0))
    label = f"{player.color.title()}’s name"
    text = names.typed.get(player.id, "")
    recolor = pressable(
        ft.Row(
            [badge(player.color, 32), ft.Icon(ft.Icons.ARROW_DROP_DOWN, color=theme.MUTED)],
            spacing=0,
        ),
        f"Change {player.name}’s colour",
        app.on(app.show, partial(_colors_sheet, player)),
        height=theme.TARGET,
    )
    return ft.Row(
        [
            recolor,
            fields.field(app, identity, label, text, typed, app.on(lambda: None), MAX_NAME),
            icon_button(
                ft.Icons.PERSON_REMOVE_OUTLINED,
                f"Remove {player.name}",
                app.on(_remove, app, player) if app.seat.is_host else None,
            ),
        ],
        spacing=4,
        margin=ft.Margin.only(top=4),
        key=f"player-{player.id}",
    )


async def _save_names(app: App) -> None:
    names = app.state(_Names)
    typed, names.edited = {player: tidy(names.typed[player]) for player in names.edited}, set()
    for player in app.seat.game.players:
        if typed.get(player.id, player.given_name) != player.given_name:
            await act(app, actions.Rename(player.id, typed[player.id]))


def _colors_sheet(player: Player, app: App) -> ft.Control:
    def option(color: Color) -> ft.Control:
        other = app.seat.game.player_in(color)
        change = app.on(act, app, actions.Recolor(player.id, color))
        return entry(
            badge(color), color.title(), change, f"Swap with {other.name}" if other else ""
        )

    options = [option(color) for color in Color if color is not player.color]
    kept = small("Routes, stations and tickets stay with the player.")
    return sheet(app, f"{player.name}’s colour", [kept, *options])
