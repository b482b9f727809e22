"""The bin."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

import flet as ft

from companion.history.games import History
from companion.history.library import Library
from companion.history.store import KEEP_DELETED, ListedGame
from companion.ui.screens.game_actions import game_caption
from companion.ui.shell.context import Context
from companion.ui.shell.overlays import Alert
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import beside, panel, stack
from companion.ui.widgets.pages import empty_state, plain_page
from companion.ui.widgets.text import banner, note, small, strong
from companion.wording.language import _, ngettext
from companion.wording.phrases import join_and, sentences
from companion.wording.players import name_of

_PAGE = 20


@dataclass
class _Bin:
    games: list[ListedGame] = field(default_factory=list)
    wanted: int = _PAGE
    restored: set[str] = field(default_factory=set)  # they stay put, so that no other moves up


async def enter(ui: Context, history: History, more: int = 0) -> None:
    state = ui.state(_Bin)
    state.wanted += more
    state.games = await history.deleted(state.wanted)


def build(ui: Context, library: Library) -> ft.Control:
    state = ui.state(_Bin)
    kept = _("A deleted game is kept here for {n} days.", n=KEEP_DELETED.days)
    content = [note(kept), *(_game(ui, library, game) for game in state.games)]
    if len(state.games) == state.wanted:
        more = ui.on(enter, ui, library.history, _PAGE)
        content.append(ft.Row([button(_("Show older games"), more, primary=False)]))
    if not state.games:
        content = [empty_state(ui, ft.Icons.DELETE_OUTLINE, _("The bin is empty"), kept)]
    return plain_page(ui, _("Bin"), content)


def _game(ui: Context, library: Library, game: ListedGame) -> ft.Control:
    now = datetime.now(UTC)
    days = ((game.deleted or now) + KEEP_DELETED - now).days + 1
    left = small(ngettext("{n} day left", "{n} days left", days))
    last = beside(
        left, button(_("Bring back"), ui.on(_restore, ui, library, game.id), expand=False)
    )
    if game.id in ui.state(_Bin).restored:
        last = banner(_("It is back in History."), ft.Icons.CHECK)
    names = strong(join_and(name_of(seat.who) for seat in game.summary.seats))
    return ft.Semantics(
        content=panel(stack([names, small(game_caption(game)), last], 4)), container=True
    )


async def _restore(ui: Context, library: Library, game_id: str) -> None:
    if parted := await library.set_deleted(game_id, False):
        told = (_("{name} is a separate person again.", name=name) for name in parted)
        why = _("Two who were merged both played in this game.")
        ui.overlays.alert = Alert(_("People"), sentences(why, *told))
    ui.state(_Bin).restored.add(game_id)
