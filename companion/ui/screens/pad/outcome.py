"""The pad's result, after any question that a tie raises."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.rules import actions
from companion.rules.game import Player
from companion.rules.pad import Line, allowed
from companion.scoring.boxes import box_matters
from companion.scoring.pad import PadResult, Question, add_up, tie_answers
from companion.ui import theme
from companion.ui.screens.game_actions import GameActions
from companion.ui.screens.results import result, which_box
from companion.ui.shell.context import GameContext
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, button_row
from companion.ui.widgets.game_frame import action_row, steps
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.numbers import number_choices
from companion.ui.widgets.pages import centred, empty_state, footer
from companion.ui.widgets.text import heading, note
from companion.wording.language import _
from companion.wording.pad import describe_figure, not_checked, tie_question, what_decides
from companion.wording.phrases import join_and, sentences
from companion.wording.players import name_of
from companion.wording.results import level_on

_MOST_TICKETS = 24


def build(ui: GameContext, offers: GameActions, buttons: Sequence[ft.Control] = ()) -> ft.Control:
    added = add_up(ui.game)
    to_pad = button(_("Back to the pad"), ui.to(ScreenId.MAP), primary=bool(added.missing))
    if added.missing:
        text = _("No points yet for {names}.", names=join_and(map(name_of, added.missing)))
        content = [empty_state(ui, ft.Icons.EDIT_NOTE, _("The pad is not full"), text)]
    elif box_matters(ui.game):
        content = which_box.content(ui, offers)
    elif added.question:
        content = [*_question(ui, offers, added.question), *_answers(ui)]
    else:
        return result.page(
            ui,
            offers,
            _ties(added),
            [note(not_checked(), ft.Icons.EDIT_NOTE), *_answers(ui)],
            buttons=buttons,
        )
    return centred(ui, [steps(ui), scrolling(content), footer([action_row(ui, to_pad)])])


def _question(ui: GameContext, offers: GameActions, question: Question) -> list[ft.Control]:
    player, line = question.player, question.line
    level = level_on([name_of(score.player) for score in question.tied], question.tied[0].total)
    top = empty_state(ui, ft.Icons.BALANCE, tie_question(name_of(player), line), level)
    if line is Line.HOLDS_BONUS:
        answers = enumerate((_("No"), _("Yes")))
        buttons = [
            button(a, ui.on(_answer, ui, offers, player, line, n), primary=False)
            for n, a in answers
        ]
        return [top, button_row(buttons)]
    values = allowed(ui.game.board, line)[:_MOST_TICKETS]
    rows = number_choices(
        ui, values, -1, str, lambda n: ui.on(_answer, ui, offers, player, line, n)
    )
    return [top, *rows]


def _answers(ui: GameContext) -> list[ft.Control]:
    """A tap takes an answer back, and so has it asked again."""
    rows = [
        list_item(
            badge(player.color, 24),
            describe_figure(name_of(player), line, value),
            ui.on(act, ui, actions.WriteFigure(player.id, line, None)),
            trail=ft.Icon(ft.Icons.EDIT_OUTLINED, color=theme.MUTED),
        )
        for player, line, value in tie_answers(ui.game)
    ]
    return [heading(_("Your answers. Tap one to change it")), *rows] if rows else []


async def _answer(
    ui: GameContext, offers: GameActions, player: Player, line: Line, value: int
) -> None:
    await act(ui, actions.WriteFigure(player.id, line, value), partial(offers.save_result, ui))


def _ties(added: PadResult) -> list[ft.Control]:
    ties = (
        sentences(level_on([name_of(a.player), name_of(b.player)], a.total), what_decides(step))
        for a, b, step in added.ties
    )
    return [note(tie, ft.Icons.BALANCE) for tie in ties]
