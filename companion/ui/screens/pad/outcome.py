"""The pad's result, after any question that a tie raises."""

import flet as ft

from companion.rules import actions
from companion.rules.game import Player
from companion.rules.pad import Line, allowed
from companion.scoring.pad import PadResult, PadScore, Question, add_up
from companion.table.screen_id import ScreenId
from companion.ui import theme
from companion.ui.screens.game_actions import GameActions
from companion.ui.screens.results import afterwards
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, button_row
from companion.ui.widgets.game_frame import action_row, steps
from companion.ui.widgets.layout import panel, scrolling
from companion.ui.widgets.numbers import number_choices
from companion.ui.widgets.pages import centred, empty_state, footer, in_columns
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import ONE_LINE, banner, note, small, spoken, strong
from companion.wording.language import _
from companion.wording.pad import not_checked, tie_question, what_decides
from companion.wording.phrases import join_and, n_points, number, sentences
from companion.wording.players import name_of
from companion.wording.results import level_on, won_with

_MOST_TICKETS = 24


def build(ui: GameContext, offers: GameActions) -> ft.Control:
    result = add_up(ui.game)
    to_pad = button(_("Back to the pad"), ui.to(ScreenId.MAP), primary=bool(result.missing))
    if result.missing:
        text = _("No points yet for {names}.", names=join_and(map(name_of, result.missing)))
        content = [empty_state(ui, ft.Icons.EDIT_NOTE, _("The pad is not full"), text)]
        buttons = [to_pad]
    elif result.question:
        content, buttons = _question(ui, result.question), [to_pad]
    else:
        content = in_columns(ui, [*_standings(ui, result), *afterwards.details_item(ui)])
        buttons = offers.result_buttons(ui, ui.opens(_share, ui, offers))
    return centred(ui, [steps(ui), scrolling(content), footer([action_row(ui, *buttons)])])


def _share(ui: GameContext, offers: GameActions) -> ft.Control:
    items = offers.menu(ui, ui.client.table.id, True, on_pad=True)
    return sheet(ui, _("This game"), [*afterwards.passing_on(ui), *items])


def _question(ui: GameContext, question: Question) -> list[ft.Control]:
    player, line = question.player, question.line
    level = level_on([name_of(score.player) for score in question.tied], question.tied[0].total)
    top = empty_state(ui, ft.Icons.BALANCE, tie_question(name_of(player), line), level)
    if line is Line.HOLDS_BONUS:
        answers = enumerate((_("No"), _("Yes")))
        buttons = [
            button(a, ui.on(_answer, ui, player, line, n), primary=False) for n, a in answers
        ]
        return [top, button_row(buttons)]
    values = allowed(ui.game.board, line)[:_MOST_TICKETS]
    rows = number_choices(ui, values, -1, str, lambda n: ui.on(_answer, ui, player, line, n))
    return [top, *rows]


async def _answer(ui: GameContext, player: Player, line: Line, value: int) -> None:
    await act(ui, actions.WriteFigure(player.id, line, value))


def _standings(ui: GameContext, result: PadResult) -> list[ft.Control]:
    winners = [name_of(score.player) for score in result.players if score.rank == 1]
    ties = (
        sentences(level_on([name_of(a.player), name_of(b.player)], a.total), what_decides(step))
        for a, b, step in result.ties
    )
    return [
        banner(won_with(winners, result.standings[0].total), ft.Icons.EMOJI_EVENTS),
        *(note(tie, ft.Icons.BALANCE) for tie in ties),
        *afterwards.notes(ui),
        *map(_row, result.standings),
        note(not_checked(), ft.Icons.EDIT_NOTE),
    ]


def _row(score: PadScore) -> ft.Control:
    name, place = name_of(score.player), _("Place {rank}", rank=score.rank)
    words = ft.Column([strong(name, **ONE_LINE), small(place)], spacing=0, expand=True)
    total = strong(number(score.total), size=theme.TITLE)
    row = ft.Row([badge(score.player.color, 32), words, total])
    return spoken(panel(row), f"{name}: {n_points(score.total)}. {place}")
