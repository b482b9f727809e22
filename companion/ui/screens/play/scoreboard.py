"""The scoreboard: on a tablet, figures that the whole table can read, beside the map."""

from collections.abc import Sequence

import flet as ft

from companion.rules.game import Player
from companion.scoring.race import path_race
from companion.ui import theme
from companion.ui.map.camera import MapArea
from companion.ui.map.panel import map_panel
from companion.ui.map.scene import scene_of
from companion.ui.screens.entry import marking
from companion.ui.screens.guests import joining
from companion.ui.screens.play import state_of_play
from companion.ui.shell.bookmarks import SCORES_HIDDEN
from companion.ui.shell.context import GameContext
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import choice, panel_look
from companion.ui.widgets.chips import live_facts
from companion.ui.widgets.game_frame import status
from companion.ui.widgets.layout import stack
from companion.ui.widgets.pages import footer
from companion.ui.widgets.text import ONE_LINE, spoken, strong
from companion.wording.language import _
from companion.wording.phrases import number, sentences
from companion.wording.players import name_of

_ABOVE = 0.34  # of an upright screen's height
_HEADINGS = 44  # with the margins
_NEWS = 150  # the room that is kept for a message, so that nothing else moves
_BUTTONS = 90
_NAME_LETTERS = 10  # a longer name is set smaller
_DIGIT = 0.58  # its width, in units of the size of the type
_STRETCH = ft.CrossAxisAlignment.STRETCH


def build(
    ui: GameContext,
    top: ft.Control,
    board: ft.Control,
    told: Sequence[ft.Control],
    buttons: ft.Control,
) -> ft.Control:
    end = ft.MainAxisAlignment.END
    box = ft.Column([stack(told)], height=_NEWS, scroll=theme.SCROLL, alignment=end)
    return _arranged(ui, [top, _filling(board)], [footer([box, buttons])], can_choose=True)


def waiting(ui: GameContext) -> ft.Control:
    """What a display shows while there is nothing to record on it."""
    board = map_panel(ui, ui.game.board, scene_of(ui.game), MapArea())
    hint = _("Moves appear here as the players record them.")
    if not ui.game.has_enough_players:
        hint = _("Waiting for the players to join.")
    elif ui.game.options.play_along:
        hint = _("The game is over. The results appear here once the tickets are revealed.")
    controls = [status(ui, hint), ft.Row([joining.seat_button(ui)])]
    return _arranged(ui, [_filling(board)], [footer(controls)])


def around(ui: GameContext, page: ft.Control) -> ft.Control:
    """Keep the scores in view beside a page, such as a tunnel's walkthrough."""
    return _arranged(ui, [_filling(page)], [])


def _filling(content: ft.Control) -> ft.Control:
    return ft.Container(content, expand=True, key="main")


def _arranged(
    ui: GameContext,
    main: Sequence[ft.Control],
    controls: Sequence[ft.Control],
    can_choose: bool = False,
) -> ft.Control:
    width, height = ui.viewport.size
    if not ui.viewport.is_wide:
        wanted = _HEADINGS + height * len(ui.game.players) / 11
        scores = _scores(ui, width, min(height * _ABOVE, wanted), can_choose)
        return ft.Column(
            [*main[:-1], scores, main[-1], *controls], spacing=0, horizontal_alignment=_STRETCH
        )
    side = max(width * theme.SIDE_SHARE, 360)
    scores = _scores(ui, side, height - _NEWS - _BUTTONS, can_choose)
    upper = ft.Column([scores], scroll=theme.SCROLL, expand=True)
    right = ft.Container(
        ft.Column([upper, *controls], spacing=0),
        width=side,
        border=ft.Border.only(left=ft.BorderSide(1, theme.LINE)),
    )
    left = ft.Column([*main], spacing=0, horizontal_alignment=_STRETCH, expand=True)
    return ft.Row([left, right], spacing=0, vertical_alignment=_STRETCH)


def _scores(ui: GameContext, width: float, height: float, can_choose: bool) -> ft.Control:
    game, hidden, mover = (
        ui.game,
        SCORES_HIDDEN.of(ui.client),
        ui.client.mover if can_choose else None,
    )
    pitch = max(
        min((height - _HEADINGS) / max(len(game.players), 1), 150), theme.OUTLINED_TARGET + 4
    )
    large = min(pitch * 0.66, width * 0.155)
    widths = 2.2 * _DIGIT * large * 0.8, 3 * _DIGIT * large
    race = path_race(game) if state_of_play.shows_race(ui) else []
    leaders = {player.id: length for player, length in race if length == race[0][1]}

    def text(value: str, size: float, color: str = theme.INK, **more: object) -> ft.Text:
        """The type is sized to the screen, so the device's setting is taken out again."""
        return strong(
            value, color, max(size, theme.SMALL) / ui.viewport.text_scale, **ONE_LINE, **more
        )

    def figures(trains: ft.Control, points: ft.Control) -> list[ft.Control]:
        cells = zip([trains] if hidden else [trains, points], widths, strict=False)
        right = ft.Alignment.CENTER_RIGHT
        return [ft.Container(cell, width=max(w, 62), alignment=right) for cell, w in cells]

    def row(player: Player) -> ft.Control:
        low = game.is_low_on_trains(player) and not hidden
        size = large * (0.33 if len(name_of(player)) <= _NAME_LETTERS else 0.27)
        said, words = live_facts(ui, player).said, [text(name_of(player), size)]
        if length := leaders.get(player.id):
            said = sentences(f"{said}.", _("Longest path: {race}", race=length))
            words.append(text(_("Longest: {length}", length=length), large * 0.29, theme.ACCENT))
        trains = text(
            number(game.trains_left(player)), large * 0.8, theme.BAD if low else theme.MUTED
        )
        name = ft.Column([*words], spacing=0, tight=True, expand=True)
        parts = [badge(player.color, max(large * 0.55, 24)), name]
        points = text(number(game.marker(player)), large)
        content, label = ft.Row([*parts, *figures(trains, points)]), f"{name_of(player)}, {said}"
        if not can_choose:
            inset = ft.Padding.symmetric(horizontal=theme.MARGIN)
            look = {
                "padding": inset,
                "height": pitch - 4,
                "border_radius": theme.RADIUS,
                **panel_look(),
            }
            return spoken(ft.Container(content, **look), label)
        tap, key = ui.on(marking.choose, ui, player.id), f"score-{player.id}"
        return choice(
            content, label, tap, player == mover, (theme.MARGIN, 1), height=pitch - 4, key=key
        )

    names = figures(*(text(word, large * 0.22, theme.MUTED) for word in (_("Trains"), _("Points"))))
    head = ft.Row(
        names, alignment=ft.MainAxisAlignment.END, margin=ft.Margin.only(right=theme.MARGIN)
    )
    rows = [ft.Semantics(content=head, exclude_semantics=True), *map(row, game.players)]
    return ft.Container(
        stack(rows, 4), padding=ft.Padding.symmetric(horizontal=theme.MARGIN, vertical=theme.GAP)
    )
