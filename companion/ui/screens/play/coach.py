"""The coach's tips in Play along. Their texts are loaded only once the coach is switched on."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import flet as ft

from companion.board import City, Track
from companion.ui import theme
from companion.ui.screens.learn.coach_switch import COACH
from companion.ui.screens.play import networks
from companion.ui.shell.context import GameContext
from companion.ui.widgets.acting import Then
from companion.ui.widgets.buttons import pressable
from companion.ui.widgets.rule_card import opens_card
from companion.ui.widgets.text import small
from companion.wording.language import _

if TYPE_CHECKING:
    from companion.learn.guidance import Tip


@dataclass
class _Fresh:
    """The tips about the last piece. They last as long as its notice."""

    tips: tuple["Tip", ...] = ()
    notice: str = ""


def fresh_tip(ui: GameContext) -> list[ft.Control]:
    fresh = ui.state(_Fresh)
    return [tip_item(ui, tip) for tip in fresh.tips if fresh.notice == ui.overlays.notice]


def between_moves(ui: GameContext) -> list[ft.Control]:
    if not COACH.of(ui.client).on:
        return []
    from companion.learn.guidance import tip_between_moves

    return [tip_item(ui, tip_between_moves(ui.game))]


def tips_for(ui: GameContext, spot: Track | City) -> tuple["Tip", ...]:
    if not COACH.of(ui.client).on:
        return ()
    from companion.learn import guidance

    return tuple(guidance.tips_for(ui.game, spot, COACH.of(ui.client).tips_given))[:1]


def afterwards(ui: GameContext, spot: Track | City, then: Then, already_read: bool = False) -> Then:
    """Return what follows placing a piece. Only that uses up its tips."""

    async def give() -> None:
        if tips := tips_for(ui, spot):
            given = COACH.of(ui.client).tips_given.union(tip.rule for tip in tips)
            await COACH.change(ui.client, tips_given=given)
        fresh = ui.state(_Fresh)
        fresh.tips, fresh.notice = () if already_read else tips, ui.overlays.notice
        networks.show_the_movers(ui)
        if then:
            await then()

    return give


def tip_item(ui: GameContext, tip: "Tip") -> ft.Control:
    icon = ft.Icon(ft.Icons.SCHOOL_OUTLINED, color=theme.ACCENT)
    content = ft.Row(
        [icon, small(tip.text, theme.INK, expand=True), ft.Container(height=theme.TARGET)],
        spacing=theme.GAP,
    )
    on_tap = opens_card(ui, ui.game.board, tip.rule)
    return pressable(content, _("Coach: {tip}", tip=tip.text), on_tap)
