"""The finale: ticket by ticket, then stations and bonuses, and then the winner."""

import time
from collections.abc import Sequence
from dataclasses import replace

import flet as ft

from companion.board import Category
from companion.scoring.lines import BonusLine
from companion.scoring.result import Result
from companion.table.finale import Beat, Stage, place_of
from companion.ui import theme
from companion.ui.map.panel import map_panel
from companion.ui.screens.game_actions import GameActions
from companion.ui.screens.results import spotlight, timing
from companion.ui.screens.results.race import race
from companion.ui.screens.results.remarks import caveats, warnings
from companion.ui.screens.results.step import STEP, FinaleStep, step_of
from companion.ui.screens.results.timing import Frame
from companion.ui.shell.context import GameContext
from companion.ui.widgets.buttons import button, button_row, icon_button
from companion.ui.widgets.game_frame import game_frame
from companion.ui.widgets.layout import beside, scrolling, stack
from companion.ui.widgets.split import Focus
from companion.ui.widgets.text import small, title
from companion.ui.widgets.timers import timed
from companion.wording.language import _, translate
from companion.wording.results import category_label

_CATEGORIES = {
    Stage.ROUTES: Category.ROUTES,
    Stage.TICKETS: Category.TICKETS,
    Stage.STATIONS: Category.STATIONS,
    Stage.BONUSES: Category.BONUSES,
}


def build(ui: GameContext, offers: GameActions) -> ft.Control:
    view, step = ui.client.view, step_of(ui)
    beats, result = view.finale, view.result
    place = _place(ui)
    beat, later = beats[place], beats[place + 1 :]
    frame, changes = timing.frame_at(beat, max(time.time() - step.began, 0))
    if ui.viewport.reduces_motion:
        frame, changes = Frame(), None

    def board() -> ft.Control:
        area = spotlight.area(beat)
        scene = spotlight.scene(ui.game, beat, frame)
        return map_panel(ui, ui.game.board, scene, area, area=area, with_buttons=False)

    def listing() -> ft.Control:
        # Each part keeps its place from beat to beat, so that the bars can glide.
        above = warnings(result) if beat.stage is Stage.ROUTES else []
        above += [_heading(result, beats, beat), *spotlight.card(ui, beat, frame)]
        totals = race(ui, beat, frame.counted, ui.viewport.column_width - 2 * theme.MARGIN)
        return scrolling([stack(above), totals, *(caveats(result) if place == 0 else [])], "finale")

    buttons = button_row(_buttons(ui, offers, place, later))
    if changes is not None:
        controls = timed(ui, buttons, step.began + changes)
    else:
        ends = step.began + timing.length(beat) if step.running else None
        controls = timed(ui, buttons, ends, lambda: _run_on(ui, offers, place))
    return game_frame(ui, Focus.BOTH, board, listing, [controls])


def _place(ui: GameContext) -> int:
    return place_of(ui.client.view.finale, step_of(ui).stage, step_of(ui).beat)


def _buttons(
    ui: GameContext, offers: GameActions, place: int, later: Sequence[Beat]
) -> list[ft.Control]:
    skip, running = ui.on(show_stage, ui, offers, Stage.WINNER), step_of(ui).running
    onward = _("Next: {stage}", stage=_label(ui.client.view.result, later[0].stage))
    if later[0].number:
        onward = _("Next ticket") if later[0].stage is Stage.TICKETS else _("Next")
    icon, label = (
        (ft.Icons.PAUSE, _("Pause")) if running else (ft.Icons.PLAY_ARROW, _("Let it run"))
    )
    return [
        button(_("Skip to the end"), skip, primary=False),
        icon_button(icon, label, ui.on(_let_run, ui, not running), framed=True),
        button(onward, ui.on(_advance, ui, offers, place)),
    ]


async def _let_run(ui: GameContext, running: bool) -> None:
    await STEP.save(ui.client, replace(step_of(ui), running=running))


async def _run_on(ui: GameContext, offers: GameActions, place: int) -> None:
    if step_of(ui).running:
        await _advance(ui, offers, place)


async def _advance(ui: GameContext, offers: GameActions, place: int) -> None:
    """Every screen may ask at the same moment, so only the first step from a place counts."""
    if ui.game.can_be_scored and _place(ui) == place:
        for beat in ui.client.view.finale[place + 1 : place + 2]:
            await show_stage(ui, offers, beat.stage, beat.number)


async def show_stage(ui: GameContext, offers: GameActions, stage: Stage, beat: int = 0) -> None:
    running = step_of(ui).running and Stage.ROUTES < stage < Stage.WINNER
    if stage is Stage.WINNER:
        ui.overlays.notify()
        await offers.save_result(ui)
    await STEP.save(ui.client, FinaleStep(stage, beat, time.time(), running))


def _heading(result: Result, beats: Sequence[Beat], beat: Beat) -> ft.Control:
    stages, name = list(dict.fromkeys(each.stage for each in beats)), _label(result, beat.stage)
    step = _("Step {number} of {steps}", number=stages.index(beat.stage) + 1, steps=len(stages))
    if isinstance(beat.line, BonusLine):
        name = translate(beat.line.bonus.name)
    elif beat.line:
        tickets = sum(each.stage is beat.stage for each in beats)
        name = _("Ticket {number} of {tickets}", number=beat.number + 1, tickets=tickets)
    return beside(title(name, size=22), small(step))


def _label(result: Result, stage: Stage) -> str:
    if stage is Stage.WINNER:
        return _("Winner")
    return category_label(_CATEGORIES[stage], result.game.bonuses)
