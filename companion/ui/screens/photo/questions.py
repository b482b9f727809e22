"""What the reader asks before its reading can be confirmed."""

from dataclasses import replace

import flet as ft

from companion.board import Color
from companion.photo.findings import Doubt
from companion.rules import actions
from companion.rules.game import Player
from companion.table.draft import Draft
from companion.ui import theme
from companion.ui.screens.photo import drafting, parts
from companion.ui.screens.photo.screen_state import Correcting
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, button_row
from companion.ui.widgets.items import list_item
from companion.ui.widgets.pages import plain_page
from companion.ui.widgets.text import body, small, strong
from companion.wording.language import _, ngettext
from companion.wording.photos import explain_flaw
from companion.wording.phrases import sentences
from companion.wording.pieces import color_label, color_name
from companion.wording.players import name_of


def next_question(ui: GameContext, draft: Draft) -> ft.Control | None:
    if draft.wants_another_photo:
        return _another_photo(ui, draft)
    if guess := next(iter(draft.unnamed), draft.stray_color):
        return _whose(ui, draft, guess)
    if doubts := draft.open_doubts:
        return _doubt(ui, draft, doubts[0])
    absent = draft.absent(ui.game)
    return _absent(ui, draft, absent) if absent else None


def _another_photo(ui: GameContext, draft: Draft) -> ft.Control:
    closer, count = draft.hidden_part is not None, len(draft.open_doubts)
    reason, way_out = explain_flaw(draft.found.flaw)
    heading = _("A closer photo, please") if closer else _("A better photo, please")
    if closer:
        way_out = sentences(way_out, _("Then photograph just the outlined part."))
    spots = [s for d in draft.open_doubts if d.unseen or not closer for s in d.spots]
    photo = parts.whole_photo(ui, draft.found.owners, list(map(draft.board.spot, spots)))
    instead = ngettext("Answer {n} question", "Answer {n} questions", count)
    buttons = [
        button(instead, ui.on(_keep_photo, ui), primary=False),
        parts.picking(ui, "camera", _("Take a photo"), primary=True),
    ]
    words = ft.Column([strong(reason), small(way_out)], spacing=0)
    return parts.photo_page(ui, heading, photo, [words, button_row(buttons)])


async def _keep_photo(ui: GameContext) -> None:
    await drafting.change(ui, lambda draft: replace(draft, keeps_photo=True))


def _whose(ui: GameContext, draft: Draft, guess: Color) -> ft.Control:
    owners, board = draft.found.owners, draft.board
    colors = list(board.all_colors)
    hint = _("They look {color}, but the app cannot be sure.", color=color_name(guess))
    if not draft.unnamed:
        colors = [color for color in colors if color in owners.values() and color is not guess]
        hint = _("They look {color}, but that makes too many players.", color=color_name(guess))
    spots = [board.spot(spot) for spot, owner in owners.items() if owner is guess]
    rows = parts.answers(colors, [guess], lambda color: ui.on(_name, ui, guess, color))
    photo = parts.whole_photo(ui, owners, spots)
    return parts.photo_page(ui, _("Whose are the outlined trains?"), photo, [small(hint), *rows])


async def _name(ui: GameContext, guess: Color, color: Color | None) -> None:
    await drafting.change(ui, lambda draft: draft.named(guess, color))


def _doubt(ui: GameContext, draft: Draft, doubt: Doubt) -> ft.Control:
    done = [d for d in draft.found.doubts if not (d.only_where or draft.unanswered(d))]
    total, spots = len(done) + len(draft.open_doubts), draft.unanswered(doubt)
    progress = _("Question {n} of {total}.", n=len(done) + 1, total=total)
    above: ft.Control = small(progress)
    if doubt.unseen:
        hint = small(sentences(progress, _("The photo does not show it.")), expand=True)
        again = parts.picking(ui, "camera", _("Closer photo"), primary=False)
        above = ft.Row([hint, again] if draft.hidden_part else [hint])
    last = [doubt] if spots != doubt.spots else done[-1:]
    back = ui.on(_ask_again, ui, last[0]) if last else None
    controls = [above, *_answers(ui, draft, spots, guessed=not doubt.unseen)]
    return parts.who_has(ui, draft.found.owners, doubt.spots, spots, controls, back)


async def _ask_again(ui: GameContext, doubt: Doubt) -> None:
    await drafting.change(ui, lambda draft: draft.reopened(doubt))


def correcting(ui: GameContext, draft: Draft, asked: Correcting) -> ft.Control:
    rows, back = _answers(ui, draft, asked.unanswered), ui.on(drafting.show, ui, asked.then)
    return parts.who_has(ui, draft.found.owners, asked.spots, asked.unanswered, rows, back)


def _answers(
    ui: GameContext, draft: Draft, spots: tuple[str, ...], guessed: bool = True
) -> list[ft.Control]:
    board, playing = draft.board, draft.colors(ui.game)
    colors = [c for c in board.all_colors if c in playing or c in board.player_colors]
    if len(playing) >= board.max_players:
        colors = [color for color in colors if color in playing]
    read = parts.as_read(draft.found.owners, spots) if guessed else []
    return parts.answers(colors, read, lambda color: ui.on(drafting.settle, ui, spots, color))


def _absent(ui: GameContext, draft: Draft, player: Player) -> ft.Control:
    game, name = ui.game, name_of(player)
    options = [
        list_item(badge(c), color_label(c), ui.on(act, ui, actions.Recolor(player.id, c)))
        for c in draft.newcomers(game)
    ]
    if len(draft.colors(game)) <= game.board.max_players:
        none = ui.on(_has_no_pieces, ui, player.color)
        options.append(list_item(ft.Icons.HOURGLASS_EMPTY, _("No trains on the board yet"), none))
    leave = ui.on(act, ui, actions.RemovePlayer(player.id))
    options.append(
        list_item(ft.Icons.PERSON_REMOVE_OUTLINED, _("{name} did not play", name=name), leave)
    )
    text = _("The photo shows no trains in {color}.", color=color_name(player.color))
    heading = _("Which trains does {name} have?", name=name)
    return plain_page(ui, heading, [body(text, theme.MUTED), *options])


async def _has_no_pieces(ui: GameContext, color: Color) -> None:
    await drafting.change(ui, lambda d: replace(d, without_pieces=(*d.without_pieces, color)))
