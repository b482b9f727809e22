"""One player's own page of a result: the review and the score's lines, each shown on the map."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

import flet as ft

from companion.board import Category, Color
from companion.rules.game import Game, Player
from companion.scoring.evidence import Evidence
from companion.scoring.lines import score_lines
from companion.scoring.result import PlayerScore
from companion.ui.map.camera import area_of
from companion.ui.map.panel import map_panel
from companion.ui.map.scene import scene_of
from companion.ui.screens.results import lines
from companion.ui.screens.results.graph import graph
from companion.ui.shell.context import GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets.chips import ChipFacts, player_row
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import scrolling
from companion.ui.widgets.pages import title_bar
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import heading
from companion.wording.language import _
from companion.wording.phrases import n_points, number
from companion.wording.players import short_name
from companion.wording.results import category_label

if TYPE_CHECKING:
    from companion.strategy.review import Cut

_CUT = "cut"


@dataclass
class _Shown:
    color: Color | None = None
    category: Category | None = None  # None for the review and all the lines
    row: str = ""  # none for the first


@dataclass
class _Course:
    positions: list[Game] = field(default_factory=list)  # empty unless it was played along
    cut: "Cut | None" = None


def opens(ui: GameContext, color: Color | None, category: Category | None) -> Handler:
    return ui.on(_open, ui, color, category)


async def _open(ui: GameContext, color: Color | None, category: Category | None) -> None:
    vars(ui.page_state(_Shown)).update(color=color, category=category, row="")
    await ui.go(ScreenId.REVIEW)


async def enter(ui: GameContext) -> None:
    game, course = ui.game, ui.state(_Course)
    if game.options.play_along and game.can_be_scored and not ui.page_state(_Shown).category:
        from companion.strategy.review import worst_cut  # a result shows without the strategy

        positions = [Game(game.options), *(position for position, _event in ui.client.replay())]
        course.positions = [b for a, b in pairwise(positions) if a.owners != b.owners]
        course.cut = worst_cut(course.positions, game)


def build(ui: GameContext) -> ft.Control:
    game, result, shown = ui.game, ui.client.view.result, ui.page_state(_Shown)
    own = (s for s in result.players if s.player.id == ui.client.own_seat)
    score = next(
        (s for s in result.players if s.color is shown.color), next(own, result.standings[0])
    )
    findings = {} if shown.category else _findings(ui, score)
    scored = lines.of_category(list(score_lines(result, score)), shown.category)
    evidence = {row: lit for row, (_text, lit) in findings.items()}
    evidence |= {line.id: line.evidence for line in scored}
    chosen = shown.row if shown.row in evidence else next(iter(evidence), "")

    def show(row: str) -> Handler:
        return ui.on(setattr, shown, "row", row)

    def board() -> ft.Control:
        lit = evidence.get(chosen, Evidence())
        return map_panel(
            ui, game.board, scene_of(game, evidence=lit), area_of(lit), area=area_of(lit)
        )

    def finding(row: str) -> ft.Control:
        icon = ft.Icons.CONTENT_CUT if row == _CUT else ft.Icons.LIGHTBULB_OUTLINE
        return list_item(icon, findings[row][0], show(row), selected=row == chosen, key=row)

    def listing() -> ft.Control:
        content = [finding(row) for row in findings if row != _CUT]
        content += [heading(_("Score sheet"))] if findings else []
        content += (c for line in scored for c in lines.rows(ui, line, line.id == chosen, show))
        if len(positions := ui.state(_Course).positions) > 2:
            content += [heading(_("How the game went")), graph(ui, positions)]
        content += [finding(_CUT)] if _CUT in findings else []
        return scrolling(content, f"sheet-{score.color}")

    def points(player: Player) -> ChipFacts:
        theirs = next(s for s in result.players if s.player.id == player.id)
        n = theirs.points(shown.category) if shown.category else theirs.total
        return ChipFacts(number(n), n_points(n))

    name = _("{name}’s review", name=short_name(score.player))
    if shown.category:
        name = f"{short_name(score.player)}: {category_label(shown.category, game.variant.bonuses)}"
    chips = player_row(ui, points, _choose, [s.player for s in result.standings], [score.player.id])
    return split(ui, title_bar(ui, name), Focus.BOTH, board, listing, [chips])


def _findings(ui: GameContext, score: PlayerScore) -> dict[str, tuple[str, Evidence]]:
    from companion.strategy.review import review
    from companion.wording.advice import describe_cut, describe_finding

    game, result = ui.game, ui.client.view.result
    found = ui.memo((score.player, game.players, game.options), lambda _key: review(result, score))
    rows = {f"finding-{n}": (describe_finding(f), f.evidence) for n, f in enumerate(found.findings)}
    if cut := ui.state(_Course).cut:
        rows[_CUT] = describe_cut(cut), Evidence((cut.track,), cities=cut.ticket.cities[:2])
    return rows


def _choose(ui: GameContext, player: int) -> None:
    shown = ui.page_state(_Shown)
    shown.color, shown.row = ui.game.player(player).color, ""
