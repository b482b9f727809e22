"""The server, with a check of every frame: `python -m tests.support.checked_server CATALOGUES`.

A failed check is logged like any error in drawing, which fails the test that started the server.
"""

import copy
import sys
from collections import Counter
from pathlib import Path

import flet as ft

from companion import cli
from companion.ui import root
from companion.ui.shell.context import GameContext, Screen
from companion.wording import language

_screen_for, _over = root.screen_for, root.over


def _page_state(ui):
    state = {"overlays": dict(vars(ui.overlays)), "unsaved": ui.taps.unsaved}
    if isinstance(ui, GameContext):
        table = ui.client._table
        state |= {"client": dict(vars(ui.client)), "table": (table._log, table._bookmarks)}
    return state


def _screen_state(state):
    """What equals only itself, such as an exception, is not copied."""
    return {name: kept if (kept := copy.copy(v)) == v else v for name, v in vars(state).items()}


def _unchanging(ui, build):
    def checked():
        page, screen = _page_state(ui), {k: _screen_state(v) for k, v in ui._state.items()}
        control = build()
        assert _page_state(ui) == page, f"building {ui.place.screen} changed the page"
        for kind, state in ui._state.items():
            assert vars(state) == screen.get(kind, vars(kind())), f"building changed {kind}"
        return control

    return checked


def _check_keys(control):
    children = [*(getattr(control, "controls", None) or ()), getattr(control, "content", None)]
    children = [child for child in children if isinstance(child, ft.Control)]
    keys = Counter(child.key for child in children if isinstance(child.key, str))
    assert all(uses == 1 for uses in keys.values()), f"siblings share a key in {control}"
    for child in children:
        _check_keys(child)
    return control


def screen_for(services, ui):
    screen = _screen_for(services, ui)
    return Screen(_unchanging(ui, screen.build), screen.enter)


def over(ui, screen, top, beneath):
    return _check_keys(_unchanging(ui, lambda: _over(ui, screen, top, beneath))())


if __name__ == "__main__":
    root.screen_for, root.over = screen_for, over
    language.LOCALES = Path(sys.argv.pop(1))
    cli.main()
