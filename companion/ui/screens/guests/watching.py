"""Looking on at a tunnel that someone walks through on another device."""

import flet as ft

from companion.board import Track
from companion.table.attempt import TunnelAttempt
from companion.ui import theme
from companion.ui.screens.tunnel.verdict import extra_cost, offered, verdict
from companion.ui.shell.context import GameContext
from companion.ui.widgets.buttons import button
from companion.ui.widgets.cards import captioned_rows, turned_cards
from companion.ui.widgets.items import list_item
from companion.ui.widgets.layout import stack
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import body, small, strong
from companion.ui.widgets.timers import timed
from companion.wording.language import _
from companion.wording.players import short_name


def _elsewhere(ui: GameContext) -> TunnelAttempt | None:
    return ui.client.presence.attempt if ui.game.devices.shared else None


def _until_it_lapses(ui: GameContext, content: ft.Control) -> list[ft.Control]:
    tunnel = ui.client.presence.tunnel
    return [timed(ui, content, tunnel.until if tunnel else None)]


def tunnel_track(ui: GameContext) -> tuple[Track, ...]:
    attempt = _elsewhere(ui)
    return (ui.game.board.tracks[attempt.track],) if attempt and attempt.track else ()


def unfolding(ui: GameContext) -> list[ft.Control]:
    """The attempt in few and large strokes, for a scoreboard."""
    if not (attempt := _elsewhere(ui)):
        return []
    board, due = ui.game.board, attempt.verdict(ui.game.board)
    words = stack(
        [
            strong(_headline(ui, attempt), size=theme.LARGE),
            body(offered(attempt)),
        ],
        0,
    )
    words.expand = True
    cards = [turned_cards(board, attempt.revealed, 60)] if attempt.counted is None else []
    cost = [extra_cost(due.extra, theme.TITLE)] if due else []
    return _until_it_lapses(ui, stack([ft.Row([words, *cards]), *cost]))


def invitation_to_watch(ui: GameContext) -> list[ft.Control]:
    if not (attempt := _elsewhere(ui)):
        return []
    label = _("Watch: {attempt}", attempt=_headline(ui, attempt))
    return _until_it_lapses(ui, list_item(ft.Icons.LANDSCAPE_OUTLINED, label, ui.opens(_watch, ui)))


def _watch(ui: GameContext) -> ft.Control:
    attempt = _elsewhere(ui)
    content = _attempt(ui, attempt) if attempt else [body(_("The attempt is over."))]
    heading = _headline(ui, attempt) if attempt else _("At the tunnel")
    return sheet(ui, heading, content, [button(_("Done"), ui.dismiss)])


def _headline(ui: GameContext, attempt: TunnelAttempt) -> str:
    game = ui.game
    name = next((short_name(p) for p in game.players if p.id == attempt.player), _("A player"))
    return _("{name} tries {route}", name=name, route=game.board.tracks[attempt.track or ""].name)


def _attempt(ui: GameContext, attempt: TunnelAttempt) -> list[ft.Control]:
    if due := attempt.verdict(ui.game.board):
        return [small(offered(attempt)), *verdict(due)]
    return [body(offered(attempt)), *captioned_rows([(_("Turned so far"), attempt.revealed)], 56)]
