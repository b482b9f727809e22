"""A page of teaching: a picture, and words or a puzzle to answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import flet as ft

from companion.board import Board, Ticket, Track
from companion.board.geometry import distance_to, extent
from companion.learn.puzzles.puzzle import Feedback, Option, Picture, Puzzle
from companion.ui import theme
from companion.ui.art.shapes import XY
from companion.ui.map.camera import MapArea
from companion.ui.map.panel import map_panel
from companion.ui.map.scene import scene_of
from companion.ui.shell.context import Context
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.buttons import button, button_row, choice
from companion.ui.widgets.cards import captioned_rows, card_face
from companion.ui.widgets.layout import grid, scrolling, stack
from companion.ui.widgets.pages import centred, footer, title_bar
from companion.ui.widgets.rule_card import rule_link
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import body, spoken, strong
from companion.ui.widgets.tickets import ticket_picture
from companion.wording.language import _
from companion.wording.phrases import sentences
from companion.wording.pieces import ticket_text

_CLOSE_UP = 1.1
_TICKET_WIDTH = 150
_SHORT_LABEL = 12  # letters; longer options go two to a line


@dataclass
class Answering:
    chosen: list[int] = field(default_factory=list)
    feedback: Feedback | None = None

    def clear(self) -> None:
        self.chosen, self.feedback = [], None

    def pick(self, puzzle: Puzzle, option: int) -> None:
        if self.feedback and self.feedback.right:
            return
        if puzzle.many:
            self.chosen, self.feedback = sorted({*self.chosen} ^ {option}), None
        else:
            self.chosen = [option]
            self.check(puzzle)

    def check(self, puzzle: Puzzle) -> None:
        self.feedback = puzzle.judge(tuple(self.chosen)) if self.chosen else None


def teaching_page(
    ui: Context,
    top: ft.Control,
    picture: Picture,
    words: Sequence[ft.Control],
    controls: Sequence[ft.Control],
    key: str,
    on_tap: Callable[[XY], None] | None = None,
    chosen: tuple[Track, ...] = (),
    question: str = "",
) -> ft.Control:
    """A `question` does not scroll, so it is still in view when its verdict is."""
    game = picture.game
    rows = captioned_rows(picture.rows, 44 if game else 84)
    if game and picture.tickets:
        rows.append(_tickets(ui, game.board, picture.tickets))
    if question:
        inset = ft.Padding.symmetric(horizontal=theme.MARGIN, vertical=theme.GAP)
        size = theme.NORMAL if ui.viewport.has_large_text else 18
        asked = spoken(ft.Container(strong(question, size=size), padding=inset), question)
        top = stack([top, asked], 0)
    # On a low screen the feedback would otherwise appear out of sight.
    judged = ui.state(Answering).feedback is not None

    def text() -> ft.Control:
        return scrolling([*rows, *words], key, middle=not (game or question), to_end=judged)

    if game is None and rows and ui.viewport.is_tablet and ui.viewport.is_wide:
        large = ft.Column(captioned_rows(picture.rows, 130), tight=True)
        cards = ft.Container(large, padding=24, alignment=ft.Alignment.CENTER)
        listing = scrolling(words, key, to_end=judged)
        return split(ui, top, Focus.BOTH, lambda: cards, lambda: listing, controls)
    if game is None:
        return centred(ui, [top, text(), footer(controls)])
    stations = [city for player in game.players for city in player.stations]
    points = extent([*game.owners, *picture.tracks], [*picture.cities, *stations])

    def board() -> ft.Control:
        scene = scene_of(game, rings=picture.cities, spotlight=(*picture.tracks, *chosen))
        area = MapArea(points, closest=_CLOSE_UP)
        return map_panel(
            ui, game.board, scene, area, on_tap, area=area, described=picture.described
        )

    # A few lines of reading leave more of the screen to the map than a question's answers do.
    few_words = len(words) == 1 and not (
        question or ui.viewport.has_large_text or ui.viewport.is_wide
    )
    return split(ui, top, Focus.BOTH, board, text, controls, map_share=7 if few_words else 4)


def _tickets(ui: Context, board: Board, tickets: Sequence[Ticket]) -> ft.Control:
    room = min(ui.viewport.size[0], ui.viewport.column_width) - 2 * theme.MARGIN
    width = min(room / len(tickets) - theme.GAP, _TICKET_WIDTH)
    pictures = (spoken(ticket_picture(board, t, width), ticket_text(t)) for t in tickets)
    return ft.Row(list(pictures), spacing=theme.GAP)


def puzzle_page(
    ui: Context,
    board: Board,
    top: ft.Control,
    puzzle: Puzzle,
    key: str,
    onward: str,
    on_next: Handler,
    before: Sequence[ft.Control] = (),
) -> ft.Control:
    state = ui.state(Answering)
    solved = bool(state.feedback and state.feedback.right)
    tracks = {n: option.track for n, option in enumerate(puzzle.options) if option.track}

    def tap(point: XY) -> None:
        state.pick(puzzle, min(tracks, key=lambda n: distance_to(tracks[n], point)))

    cells = [
        _option(option, ui.on(state.pick, puzzle, n), n in state.chosen)
        for n, option in enumerate(puzzle.options)
    ]
    long = any(len(option.label) > _SHORT_LABEL for option in puzzle.options)
    words = grid(cells, 2 if tracks or long else len(cells), level=True)
    said = (
        [_feedback(state.feedback), *rule_link(ui, board, state.feedback.rule)]
        if state.feedback
        else []
    )
    words.append(stack(said, 0))
    if puzzle.many and not solved:
        main = button(_("Check"), ui.on(state.check, puzzle) if state.chosen else None)
    else:
        main = button(onward, on_next if solved else None)
    chosen = tuple(tracks[n] for n in state.chosen if n in tracks)
    controls, on_tap = [button_row([*before, main])], tap if tracks else None
    return teaching_page(
        ui, top, puzzle.picture, words, controls, key, on_tap, chosen, puzzle.question
    )


def _option(option: Option, on_tap: Handler, chosen: bool) -> ft.Control:
    if option.card:
        return choice(
            card_face(option.card, 44, short=True),
            option.label,
            on_tap,
            chosen,
            (2, 8),
            expand=True,
        )
    label = strong(
        option.label, size=15 if option.track else theme.NORMAL, text_align=ft.TextAlign.CENTER
    )
    return choice(label, option.label, on_tap, chosen, (2, 15), expand=True)


def _feedback(feedback: Feedback) -> ft.Control:
    word, icon, color = (
        (_("Right."), ft.Icons.CHECK_CIRCLE, theme.GOOD)
        if feedback.right
        else (_("Not quite."), ft.Icons.CANCEL, theme.BAD)
    )
    why = feedback.why if feedback.right else sentences(feedback.why, _("Try again."))
    content = stack([ft.Row([ft.Icon(icon, color=color), strong(word, color)]), body(why)], 2)
    return spoken(content, f"{word} {why}", live_region=True)


def progress_bar(ui: Context, heading: str, step: int, steps: int) -> ft.Control:
    bar = ft.ProgressBar((step + 1) / steps, color=theme.BRASS, bgcolor=theme.LINE, bar_height=4)
    return stack(
        [
            title_bar(ui, heading),
            spoken(bar, _("Step {number} of {steps}", number=step + 1, steps=steps)),
        ],
        0,
    )
