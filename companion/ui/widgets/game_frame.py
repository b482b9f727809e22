"""What the screens of a game share: the steps, undo and redo, and the status line."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.rules.actions import Redo, Undo
from companion.ui import theme
from companion.ui.shell.context import Context, GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.shell.screen_id import ScreenId
from companion.ui.widgets import undo
from companion.ui.widgets.buttons import button, icon_button, pressable
from companion.ui.widgets.pages import title_bar
from companion.ui.widgets.split import Focus, split
from companion.ui.widgets.text import fitted, small
from companion.wording.language import N_, _, translate

_STEPS = {
    ScreenId.PLAYERS: N_("Players"),
    ScreenId.MAP: N_("Map"),
    ScreenId.TICKETS: N_("Tickets"),
    ScreenId.RESULTS: N_("Results"),
}
_PAD_STEPS = {
    ScreenId.PLAYERS: N_("Players"),
    ScreenId.MAP: N_("Score pad"),
    ScreenId.RESULTS: N_("Results"),
}


def game_frame(
    ui: GameContext,
    focus: Focus,
    board: Callable[[], ft.Control],
    listing: Callable[[], ft.Control],
    controls: Sequence[ft.Control],
) -> ft.Control:
    return split(ui, steps(ui), focus, board, listing, controls)


def steps(ui: GameContext) -> ft.Control:
    if ui.client.is_display:
        return ft.Container()
    if ui.client.is_for_advice:
        return title_bar(ui, _("What now?"), ui.to(ScreenId.HOME))
    if ui.client.is_received:
        return title_bar(ui, _("A shared result"), ui.to(ScreenId.HOME))
    ready, names = ui.game.has_enough_players, _PAD_STEPS if ui.game.pad else _STEPS

    def step(screen: ScreenId) -> ft.Control:
        here = screen is (ui.place.screen if ui.place.screen in names else ScreenId.MAP)
        label = translate(names[screen])
        return pressable(
            fitted(label, size=theme.NORMAL, font=theme.STRONG)
            if here
            else fitted(label, theme.MUTED),
            _("{name} step", name=label),
            ui.to(screen) if ready or here else None,
            selected=here,
            expand=True,
            height=theme.TARGET + 3,
            alignment=ft.Alignment.CENTER,
            border_radius=0,
            border=ft.Border.only(bottom=ft.BorderSide(3, theme.BRASS if here else theme.PAPER)),
            key=screen.value,
        )

    def build(key: str) -> ft.Control:
        return ft.Container(
            ft.Row([*way_out(ui), *map(step, names)], spacing=0),
            border=ft.Border.only(bottom=ft.BorderSide(1, theme.LINE)),
            key=key,
        )

    return ui.memo(("steps", ready, ui.router.origin), build)


def kept_button(
    ui: Context, label: str, on_tap: Handler, primary: bool = True, expand: bool = True
) -> ft.Control:
    """A button that is not built anew for each claim."""
    return ui.memo(
        (label, on_tap.key, expand),
        lambda _key: button(label, on_tap, primary=primary, expand=expand),
    )


def action_row(ui: GameContext, *actions: ft.Control) -> ft.Control:
    return ft.Row(
        [undo_button(ui), _arrow(ui, ft.Icons.REDO, _("Redo"), ui.client.view.redo), *actions],
        spacing=6,
        key="actions",
    )


def undo_button(ui: GameContext) -> ft.Control:
    return _arrow(ui, ft.Icons.UNDO, _("Undo"), ui.client.view.undo)


def _arrow(ui: GameContext, icon: ft.IconData, label: str, step: Undo | Redo | None) -> ft.Control:
    def build(_key: str) -> ft.Control:
        on_tap = ui.on(undo.revise, ui, step) if step else None
        return icon_button(icon, label, on_tap, framed=True, key=label)

    return ui.memo((icon, step), build)


def way_out(ui: GameContext) -> list[ft.Control]:
    """Back to the list that the game was opened from, or else Home. A guest has neither."""
    if ui.client.device.is_guest:
        return []
    if ui.router.origin.screen in (ScreenId.HISTORY, ScreenId.PERSON):
        return [icon_button(ft.Icons.ARROW_BACK, _("Back"), ui.on(ui.router.go, ui.router.origin))]
    return [icon_button(ft.Icons.HOME_OUTLINED, _("Home"), ui.to(ScreenId.HOME))]


def status(ui: Context, hint: str) -> ft.Control:
    """One line: what the last tap did or, before any, what to do."""
    notice = ui.overlays.notice
    color = theme.INK if notice else theme.MUTED
    line = small(notice or hint, color, max_lines=4, overflow=ft.TextOverflow.ELLIPSIS)
    return ft.Semantics(content=line, live_region=True, container=True)
