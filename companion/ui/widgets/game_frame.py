"""What the screens of a game share: the steps, undo and redo, and the status line."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.table.screen_id import ScreenId
from companion.ui import theme
from companion.ui.shell.context import Context, GameContext
from companion.ui.shell.handlers import Handler
from companion.ui.widgets.acting import act, reopening
from companion.ui.widgets.buttons import button, icon_button, pressable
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
        home = icon_button(ft.Icons.HOME_OUTLINED, _("Home"), ui.to(ScreenId.HOME))
        return ft.Container(
            ft.Row([*([] if ui.client.device.is_guest else [home]), *map(step, names)], spacing=0),
            border=ft.Border.only(bottom=ft.BorderSide(1, theme.LINE)),
            key=key,
        )

    return ui.memo(("steps", ready), build)


def kept_button(ui: Context, label: str, on_tap: Handler, primary: bool = True) -> ft.Control:
    """A button that is not built anew for each claim, so that its `action_row` is not either."""
    return ui.memo((label, on_tap.key), lambda _key: button(label, on_tap, primary=primary))


def action_row(ui: GameContext, *actions: ft.Control) -> ft.Control:
    """Undo and redo or, in a finished game, the way to change it; then the main actions."""
    if ui.game.is_final:
        reopen = button(_("Change"), ui.opens(reopening, ui), primary=False, narrow=True)
        return ft.Row([reopen, *actions], spacing=6)

    def arrow(icon: ft.IconData, label: str, redo: bool, possible: bool) -> ft.Control:
        on_tap = ui.on(_undo_or_redo, ui, redo) if possible else None
        return ui.memo((icon, possible), lambda _key: icon_button(icon, label, on_tap, framed=True))

    view = ui.client.view
    undo = arrow(ft.Icons.UNDO, _("Undo"), redo=False, possible=bool(view.undo))
    redo = arrow(ft.Icons.REDO, _("Redo"), redo=True, possible=bool(view.redo))
    buttons = undo, redo, *actions
    return ui.memo(buttons, lambda _key: ft.Row(list(buttons), spacing=6, key="actions"))


async def _undo_or_redo(ui: GameContext, redo: bool) -> None:
    # Looked up now, not when drawn, so that quick taps each take one more step.
    view = ui.client.view
    if step := view.redo if redo else view.undo:
        await act(ui, step)


def status(ui: Context, hint: str) -> ft.Control:
    """One line: what the last tap did or, before any, what to do."""
    notice = ui.overlays.notice
    color = theme.INK if notice else theme.MUTED
    line = small(notice or hint, color, max_lines=4, overflow=ft.TextOverflow.ELLIPSIS)
    return ft.Semantics(content=line, live_region=True, container=True)
