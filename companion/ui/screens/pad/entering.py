"""The pad: a column for each player, and a keypad. Every key is saved as it is pressed."""

from dataclasses import dataclass

import flet as ft

from companion.rules import actions
from companion.rules.game import Player
from companion.rules.pad import Line
from companion.scoring.pad import add_up, figure, lines
from companion.ui import theme
from companion.ui.shell.context import GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.acting import act
from companion.ui.widgets.badges import badge
from companion.ui.widgets.buttons import button, choice
from companion.ui.widgets.game_frame import action_row, status, steps
from companion.ui.widgets.items import switch_item
from companion.ui.widgets.layout import scroll_mark, scrolling, stack
from companion.ui.widgets.pages import centred, footer
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import fitted, heading, spoken
from companion.wording.language import _
from companion.wording.pad import describe_figure, line_label
from companion.wording.phrases import n_points, number
from companion.wording.players import name_of, short_name

Cell = tuple[int, Line]

_CENTRE = ft.CrossAxisAlignment.CENTER


@dataclass
class _Cursor:
    cell: Cell | None = None
    typing: bool = False  # until then, a digit replaces the figure
    negative: bool = False  # Minus came before the digits
    followed: Line | None = None  # the line that Next has brought into view


def build(ui: GameContext) -> ft.Control:
    game, (player, line) = ui.game, _cell(ui)
    totals_only = Line.TOTAL in lines(game)
    switch = ui.on(act, ui, actions.TotalsOnly(not totals_only))
    rows = [switch_item(ft.Icons.FUNCTIONS, _("Totals only"), switch, totals_only)]
    for each in lines(game):
        rows += [scroll_mark(each)] if each is ui.state(_Cursor).followed else []
        cells = [_figure(ui, p, each, (p.id, each) == (player, line)) for p in game.players]
        rows += [heading(line_label(each)), ft.Row(cells, spacing=4)]
    onward = button(_("Next"), ui.on(_next, ui))
    if (player, line) == _cells(ui)[-1]:
        onward = button(_("See who won"), ui.to(ScreenId.RESULTS))
    who = game.player(player)
    hint = describe_figure(short_name(who), line, figure(game, who, line))
    controls = [status(ui, hint), _keypad(ui, totals_only), action_row(ui, onward)]
    if ui.viewport.is_wide:
        page = ft.Column([_heads(ui), scrolling(rows)], spacing=0)
        return split(ui, steps(ui), Focus.MAP, lambda: page, ft.Container, controls)
    return centred(ui, [steps(ui), _heads(ui), scrolling(rows), footer(controls)])


def _cells(ui: GameContext) -> list[Cell]:
    return [(player.id, line) for line in lines(ui.game) for player in ui.game.players]


def _cell(ui: GameContext) -> Cell:
    cells, cell = _cells(ui), ui.state(_Cursor).cell
    return cell if cell and cell in cells else cells[0]


def _heads(ui: GameContext) -> ft.Control:
    heads = [
        spoken(
            ft.Column(
                [
                    badge(score.player.color, 24),
                    fitted(name_of(score.player)),
                    fitted(number(score.total), size=theme.LARGE, font=theme.STRONG),
                ],
                spacing=0,
                horizontal_alignment=_CENTRE,
            ),
            f"{name_of(score.player)}: {n_points(score.total)}",
            expand=True,
        )
        for score in add_up(ui.game).players
    ]
    return ft.Row(heads, spacing=4, margin=ft.Margin(theme.MARGIN, theme.GAP, theme.MARGIN, 0))


def _box(
    face: ft.Control, label: str, tap: Handler | None, selected: bool | None = None
) -> ft.Control:
    middle = ft.Alignment.CENTER
    return choice(face, label, tap, selected, (1, 1), expand=True, height=52, alignment=middle)


def _digits(text: str) -> ft.Control:
    return fitted(text, size=theme.LARGE, font=theme.STRONG)


def _figure(ui: GameContext, player: Player, line: Line, selected: bool) -> ft.Control:
    value = figure(ui.game, player, line)
    sign = selected and not value and ui.state(_Cursor).negative

    def build(_key: str) -> ft.Control:
        face = _digits("−" if sign else "" if value is None else number(value))
        label = describe_figure(name_of(player), line, value)
        return _box(face, label, ui.on(_select, ui, (player.id, line)), selected)

    return ui.memo((player.id, player.who, line, value, selected, sign), build)


def _keypad(ui: GameContext, signed: bool) -> ft.Control:
    def row(digits: str, last: ft.Control) -> ft.Control:
        keys = [_box(_digits(digit), digit, ui.on(_type, ui, int(digit))) for digit in digits]
        return ft.Row([*keys, last], spacing=4)

    def build(_key: str) -> ft.Control:
        rub_out = ft.Icon(ft.Icons.BACKSPACE_OUTLINED, color=theme.INK)
        minus = _box(_digits("−"), _("Minus"), ui.on(_negate, ui) if signed else None)
        upper = row("12345", _box(rub_out, _("Rub out"), ui.on(_write, ui, None)))
        return stack([upper, row("67890", minus)], 4)

    return ui.memo(("keypad", signed), build)


def _select(ui: GameContext, cell: Cell) -> None:
    cursor = ui.state(_Cursor)
    cursor.cell, cursor.typing, cursor.negative = cell, False, False
    ui.overlays.notify()


def _next(ui: GameContext) -> None:
    cells = _cells(ui)
    cell = cells[min(cells.index(_cell(ui)) + 1, len(cells) - 1)]
    _select(ui, cell)
    ui.state(_Cursor).followed = cell[1]


def _value(ui: GameContext) -> int:
    player, line = _cell(ui)
    return figure(ui.game, ui.game.player(player), line) or 0


async def _type(ui: GameContext, digit: int) -> None:
    before = _value(ui) if ui.state(_Cursor).typing else 0
    negative = before < 0 or (before == 0 and ui.state(_Cursor).negative)
    await _write(ui, 10 * before + (-digit if negative else digit))


async def _negate(ui: GameContext) -> None:
    cursor, value = ui.state(_Cursor), _value(ui)
    typing, negative = cursor.typing, value > 0 if value else not cursor.negative
    if value:
        await _write(ui, -value)
    # Before any digit, it also makes the figure that is typed next a negative one.
    cursor.typing, cursor.negative = typing, negative or (value < 0 and not typing)


async def _write(ui: GameContext, value: int | None) -> None:
    cursor = ui.state(_Cursor)
    cursor.typing = False  # after a refusal, the figure is typed afresh

    cursor.negative &= value is not None

    async def written() -> None:
        cursor.typing = True

    await act(ui, actions.WriteFigure(*_cell(ui), value), written)
