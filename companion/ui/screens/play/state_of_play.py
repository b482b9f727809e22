"""The line above the map: the last round, or whose turn it is and who leads or runs low."""

import flet as ft

from companion.rules.turns import is_last_round, last_round_is_due, still_to_play, to_play
from companion.scoring.race import path_race
from companion.ui import theme
from companion.ui.screens.play import turn_calls
from companion.ui.shell.bookmarks import SCORES_HIDDEN
from companion.ui.shell.context import GameContext
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import pressable
from companion.ui.widgets.layout import stack
from companion.ui.widgets.text import fitted, spoken, strong
from companion.ui.widgets.timers import ClockView
from companion.wording.language import _, ngettext
from companion.wording.phrases import join_and
from companion.wording.players import short_name


def build(ui: GameContext) -> ft.Control:
    game = ui.game
    if not ui.client.catching_up and (is_last_round(game) or last_round_is_due(game)):
        return _last_round(ui)
    return stack([*_whose_turn(ui), *(_low_on_trains(ui) or _race(ui))], 0)


def _low_on_trains(ui: GameContext) -> list[ft.Control]:
    game = ui.game
    player = min(game.players, key=game.trains_left)
    if SCORES_HIDDEN.of(ui.client) or not game.is_low_on_trains(player):
        return []
    text = ngettext(
        "{name} is down to {n} train.",
        "{name} is down to {n} trains.",
        game.trains_left(player),
        name=short_name(player),
    )
    return [spoken(strong(text, theme.BAD, theme.SMALL), text, live_region=True)]


def _last_round(ui: GameContext) -> ft.Control:
    game, names = ui.game, [short_name(ui.game.player(p)) for p in still_to_play(ui.game)]
    text = _("Last round. Still to play: {names}.", names=join_and(names))
    if not names:
        text = _("Everyone has had their final turn.")
    if last_round_is_due(game):
        text = _("The last round is due. Tap to say who set it off.")
    size = theme.LARGE if ui.viewport.is_tablet else theme.SMALL
    parts: list[ft.Control] = [
        ft.Container(height=theme.TARGET),
        strong(text, theme.BAD, size, expand=True),
        ft.Icon(ft.Icons.EDIT_OUTLINED, color=theme.BAD, size=20),
    ]
    return pressable(ft.Row(parts, spacing=0), text, ui.on(turn_calls.ask, ui))


def shows_race(ui: GameContext) -> bool:
    return ui.game.awards_longest_path and bool(ui.game.owners) and not SCORES_HIDDEN.of(ui.client)


def _race(ui: GameContext) -> list[ft.Control]:
    if not shows_race(ui):
        return []
    lengths = [(player, length) for player, length in path_race(ui.game) if length]

    def runner(color: str, length: int) -> ft.Control:
        font = theme.STRONG if length == lengths[0][1] else theme.BODY

        def build(_key: str) -> ft.Control:
            parts = [badge(color, 16), fitted(str(length), font=font)]
            return ft.Row(parts, spacing=3, tight=True, key=color)

        return ui.memo(("runner", color, length, font), build)

    name: ft.Control = ui.memo("race", lambda _key: fitted(_("Longest path"), theme.MUTED))
    parts = [name, *(runner(player.color, length) for player, length in lengths)]

    def build(_key: str) -> ft.Control:
        said = ", ".join(f"{short_name(player)} {length}" for player, length in lengths)
        row = ft.Row(parts, spacing=theme.GAP, run_spacing=0, wrap=True)
        return spoken(row, _("Longest path: {race}", race=said), key="race")

    return [ui.memo(("race", *((player.who, length) for player, length in lengths)), build)]


def _whose_turn(ui: GameContext) -> list[ft.Control]:
    began, size = ui.client.view.turn_began, theme.TITLE if ui.viewport.is_tablet else theme.NORMAL
    if began is None or ui.client.catching_up:
        return []
    player = to_play(ui.game)
    text = _("{name}’s turn", name=short_name(player))
    who = ft.Row([badge(player.color, size + 4), strong(text, size=size, expand=True)])
    return [ft.Row([spoken(who, text, expand=True), ClockView(ui, began, size)], key="turn")]
