"""The one message under the map: what has just happened, and what to do about it."""

import flet as ft

from companion.rules.prices import station_price
from companion.ui import theme
from companion.ui.screens.guests import watching
from companion.ui.screens.play import coach, rival
from companion.ui.shell.bookmarks import SCORES_HIDDEN
from companion.ui.shell.context import GameContext
from companion.ui.widgets.badges import badge
from companion.ui.widgets.game_frame import status
from companion.ui.widgets.layout import stack
from companion.ui.widgets.text import small, spoken, strong
from companion.wording.language import _
from companion.wording.phrases import sentences
from companion.wording.pieces import price_text
from companion.wording.players import short_name

_HEIGHT = 44  # two lines, so that the map holds still between claims


def build(ui: GameContext) -> ft.Control:
    size = theme.LARGE if ui.viewport.is_tablet else theme.NORMAL
    is_rivals = not (ui.overlays.notice or ui.client.recording.stations)
    first = (is_rivals and rival.last_turn(ui, size)) or [status(ui, _hint(ui))]
    to_do = ui.overlays.instructions
    second = (
        ([spoken(small(to_do, theme.INK), to_do, live_region=True)] if to_do else [])
        or watching.invitation_to_watch(ui)
        or coach.fresh_tip(ui)
        or _marker(ui, size)
        or coach.between_moves(ui)
    )
    lines = ft.Container(stack([*first, *second], 0), expand=True)
    return ft.Row([ft.Container(height=_HEIGHT), lines], spacing=0)


def _hint(ui: GameContext) -> str:
    if rival.due(ui) and not ui.client.mover:
        return ""
    if not (mover := ui.client.mover):
        if ui.client.recording.stations:
            return _("Tap the city where the station is built.")
        return _("Tap a player, then the route that they claim.")
    if ui.client.recording.stations:
        where = _("Tap the city where {name} builds.", name=short_name(mover))
        price = _("It costs {price}.", price=price_text(station_price(len(mover.stations))))
        return sentences(where, price if ui.game.stations_left(mover) else "")
    if ui.client.catching_up:
        return _("Tap {name}’s routes, in any order.", name=short_name(mover))
    station = _("For a station, tap its city.") if ui.game.stations_left(mover) else ""
    return sentences(_("Tap the route that {name} claims.", name=short_name(mover)), station)


def _marker(ui: GameContext, size: float) -> list[ft.Control]:
    """Where the last move puts a marker on the score track."""
    game, is_news = ui.game, ui.overlays.notice or ui.client.view.rival_turn
    moved = [player for player in game.players if player.id in ui.client.presence.markers]
    if SCORES_HIDDEN.of(ui.client) or len(moved) > 2 or not is_news:
        return []
    texts = [
        _("Move {name}’s marker to {points}", name=short_name(p), points=game.marker(p))
        for p in moved
    ]
    return [
        spoken(
            ft.Row([badge(p.color, size + 4), strong(text, size=size, expand=True)]),
            text,
            live_region=True,
        )
        for p, text in zip(moved, texts, strict=True)
    ]
