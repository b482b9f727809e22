"""The row of players, each with their figures."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.rules.game import Player
from companion.ui import theme
from companion.ui.shell.bookmarks import SCORES_HIDDEN
from companion.ui.shell.context import GameContext
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import choice
from companion.ui.widgets.text import fitted
from companion.wording.language import ngettext
from companion.wording.phrases import n_points, n_trains_left, number
from companion.wording.players import name_of

Choose = Callable[[GameContext, int], object]


@dataclass(frozen=True)
class ChipFacts:
    """What a player's chip shows, and the same in words."""

    shown: str
    said: str
    stations: int | None = None
    trains: int | None = None
    low: bool = False  # on trains


def trains_facts(ui: GameContext, player: Player) -> ChipFacts:
    left = ui.game.trains_left(player)
    return ChipFacts(number(left), n_trains_left(left))


def live_facts(ui: GameContext, player: Player) -> ChipFacts:
    """Points come first, unless they are hidden."""
    game, trains = ui.game, trains_facts(ui, player)
    stations = game.stations_left(player) if game.board.stations else None
    points = None if SCORES_HIDDEN.of(ui.client) else game.marker(player)
    said = [trains.said]
    if stations is not None:
        said.append(ngettext("{n} station left", "{n} stations left", stations))
    if points is None:
        return ChipFacts("", ", ".join(said), stations, game.trains_left(player))
    said.append(n_points(points))
    left, low = game.trains_left(player), game.is_low_on_trains(player)
    return ChipFacts(number(points), ", ".join(said), stations, left, low)


def player_row(
    ui: GameContext,
    facts: Callable[[Player], ChipFacts],
    choose: Choose,
    players: Sequence[Player] = (),
    chosen: Collection[int] | None = None,
) -> ft.Control:
    """A chip for each player. The `chosen` are outlined: by default, whoever taps record for."""
    if chosen is None:
        chosen = [mover.id] if (mover := ui.client.mover) else []
    chips = [_chip(ui, p, facts(p), p.id in chosen, choose) for p in players or ui.game.players]
    return ft.Row(chips, spacing=4)


def _chip(
    ui: GameContext, player: Player, facts: ChipFacts, chosen: bool, choose: Choose
) -> ft.Control:
    def kept(inputs: Hashable, build: Callable[[], ft.Control]) -> ft.Control:
        """Every action redraws these on every phone, so each part is kept until it changes."""
        return ui.memo((choose, player.id, player.color, inputs), lambda _key: build())

    def sign(icon: ft.IconData, value: int | None, alarm: bool = False) -> list[ft.Control]:
        if value is None:
            return []
        picture = kept(icon, partial(ft.Icon, icon, size=13, color=theme.ACCENT))
        color, font = (theme.BAD, theme.STRONG) if alarm else (theme.INK, theme.BODY)

        def build() -> ft.Control:
            return ft.Row([picture, fitted(str(value), color, font=font)], spacing=0, tight=True)

        return [kept((icon, value, alarm), build)]

    mark = kept("badge", partial(badge, player.color, 20))
    name = kept(("name", player.who), partial(fitted, name_of(player)))
    signs = [*sign(ft.Icons.TRAIN, facts.trains, facts.low), *sign(ft.Icons.HOUSE, facts.stations)]

    def face() -> ft.Control:
        figure = fitted(facts.shown, size=17 if facts.trains is None else 22, font=theme.STRONG)
        top = ft.Row([mark, figure], spacing=2, wrap=True, run_spacing=0) if facts.shown else mark
        lines = [
            top,
            name,
            *([ft.Row(signs, spacing=2, wrap=True, run_spacing=0)] if signs else []),
        ]
        return ft.Column(
            lines, spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER
        )

    content = kept((player.who, facts), face)
    label, tap = f"{name_of(player)}, {facts.said}", ui.on(choose, ui, player.id)
    inset = (2, 5 if facts.shown else 6)
    # Under one key a chip is patched, not replaced, and so it keeps a screen reader's focus.
    whole = partial(
        choice, content, label, tap, chosen, inset, expand=True, key=f"chip-{player.id}"
    )
    return kept((player.who, facts, chosen), whole)
