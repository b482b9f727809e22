"""The scoreboard: figures that the whole table can read, beside a map on which to claim."""

from collections.abc import Sequence

import flet as ft

from companion.rules.game import Player
from companion.scoring.race import path_race
from companion.ui import theme
from companion.ui.map.camera import Shot
from companion.ui.map.panel import map_panel
from companion.ui.map.scene import scene_of
from companion.ui.screens.entry import by_list, marking
from companion.ui.screens.guests import joining, watching
from companion.ui.screens.play import state_of_play
from companion.ui.shell.context import GameContext
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import choice, panel_look
from companion.ui.widgets.chips import live_facts
from companion.ui.widgets.game_frame import status, steps
from companion.ui.widgets.layout import stack
from companion.ui.widgets.pages import footer
from companion.ui.widgets.text import ONE_LINE, spoken, strong
from companion.wording.language import _
from companion.wording.phrases import number, sentences
from companion.wording.players import name_of

_BESIDE = 0.44  # of a wide screen's width
_ABOVE = 0.4  # of an upright one's height
_HEADINGS = 60  # with the margins
_NEWS = 170  # a tablet keeps this much room for it, so that the map holds still
_ROOM_FOR_ALL = 520  # a lower phone, at its size of text, shows news in place of the hint
_LEAST_MAP = 280  # with its buttons
_NAME_LETTERS = 10  # a longer name is set smaller
_DIGIT = 0.58  # its width, in units of the size of the type
_STRETCH = ft.CrossAxisAlignment.STRETCH


def is_on(ui: GameContext) -> bool:
    return ui.bookmark.scoreboard or ui.client.is_display


def build(
    ui: GameContext,
    taps: marking.MapTaps,
    lines: Sequence[ft.Control],
    buttons: Sequence[ft.Control],
) -> ft.Control:
    size = theme.TITLE if ui.viewport.is_tablet else theme.NORMAL
    news = [
        *state_of_play.alarm(ui, size),
        *state_of_play.whose_turn(ui, size),
        *state_of_play.markers(ui, size),
    ]
    if ui.bookmark.by_list:
        board = by_list.build(ui, taps.on_track, taps.on_city)
    else:
        board = marking.board_map(ui, taps, Shot(), watching.tunnel_track(ui))
    if ui.viewport.is_low:
        return _arranged(
            ui, [_filling(board), footer(buttons[1:])], [footer([*news[:1], buttons[0]])]
        )
    if not ui.viewport.is_tablet:
        cramped = ui.viewport.size[1] / ui.viewport.text_scale < _ROOM_FOR_ALL
        said = (news or lines) if cramped else [*news, *lines]
        controls = [*watching.invitation_to_watch(ui), *said, *buttons]
        if cramped and not ui.viewport.is_wide:
            return _scrolling_to(ui, board, footer(controls))
        return _arranged(ui, [_filling(board), footer(controls)])
    told = stack(watching.unfolding(ui) or [*news, *lines], 4)
    box = ft.Column([told], height=_NEWS, scroll=theme.SCROLL, alignment=ft.MainAxisAlignment.END)
    row = ft.Row([ft.Container(part, expand=True) for part in buttons])
    return _arranged(ui, [_filling(board), footer([box, row])])


def waiting(ui: GameContext) -> ft.Control:
    """What a display shows while there is nothing to record on it."""
    board = map_panel(ui, ui.game.board, scene_of(ui.game), Shot())
    hint = _("Moves appear here as the players record them.")
    if not ui.game.has_enough_players:
        hint = _("Waiting for the players to join.")
    elif ui.game.options.play_along:
        hint = _("The game is over. The results appear here once the tickets are revealed.")
    controls = [status(ui, hint), ft.Row([joining.seat_button(ui)])]
    return _arranged(ui, [_filling(board), footer(controls)], can_choose=False)


def around(ui: GameContext, page: ft.Control) -> ft.Control:
    """Keep the scores in view beside a page, such as a tunnel's walkthrough."""
    return _arranged(ui, [_filling(page)], can_choose=False, with_steps=False)


def _filling(content: ft.Control) -> ft.Control:
    return ft.Container(content, expand=True, key="main")


def _scrolling_to(ui: GameContext, board: ft.Control, controls: ft.Control) -> ft.Control:
    """Where the scores leave no room, the map is further down."""
    parts = [_scores_above(ui, True), ft.Container(board, height=_LEAST_MAP)]
    middle = ft.Column(
        parts, spacing=0, scroll=theme.SCROLL, expand=True, horizontal_alignment=_STRETCH
    )
    return ft.Column([steps(ui), middle, controls], spacing=0, horizontal_alignment=_STRETCH)


def _scores_above(ui: GameContext, can_choose: bool) -> ft.Control:
    width, height = ui.viewport.size
    wanted = _HEADINGS + height * len(ui.game.players) / 11
    return _scores(ui, width, min(height * _ABOVE, wanted), can_choose)


def _arranged(
    ui: GameContext,
    main: Sequence[ft.Control],
    under_scores: Sequence[ft.Control] = (),
    can_choose: bool = True,
    with_steps: bool = True,
) -> ft.Control:
    (width, height), top = ui.viewport.size, [steps(ui)] if with_steps else []
    if not ui.viewport.is_wide:
        scores = _scores_above(ui, can_choose)
        return ft.Column([*top, scores, *main], spacing=0, horizontal_alignment=_STRETCH)
    scores = _scores(ui, width * _BESIDE, height * (0.62 if under_scores else 1), can_choose)
    side = ft.Container(
        ft.Column(
            [scores, *under_scores], spacing=0, scroll=theme.SCROLL if under_scores else None
        ),
        width=width * _BESIDE,
        border=ft.Border.only(left=ft.BorderSide(1, theme.LINE)),
    )
    left = ft.Column([*top, *main], spacing=0, horizontal_alignment=_STRETCH, expand=True)
    return ft.Row([left, side], spacing=0, vertical_alignment=_STRETCH)


def _scores(ui: GameContext, width: float, height: float, can_choose: bool) -> ft.Control:
    game, hidden, mover = ui.game, ui.bookmark.hide_scores, ui.client.mover if can_choose else None
    pitch = max((height - _HEADINGS) / max(len(game.players), 1), theme.OUTLINED_TARGET + 4)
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
