"""What goes into the snapshot of Python's memory. See companion/browser/offline/page/snapshot.js.

It can hold no JavaScript object and no open file, and numpy's extensions are not linked for it.
Nothing in it may depend on the time, the language or a game.
"""

import gc
import importlib
import pkgutil
import random
from contextlib import suppress

import flet as ft

from companion.board import featured_board
from companion.files import action_json
from companion.resources import PACKAGE
from companion.ui import theme
from companion.ui.map import layers

_PACKAGES = (
    "files",
    "history",
    "learn",
    "scoring",
    "storage",
    "strategy",
    "table",
    "ui",
    "wording",
)
_MODULES = ("companion.phone.browser", "msgpack", "networkx")


def prepare() -> None:
    for name in ft.__all__:
        with suppress(ImportError):  # the build leaves out controls that the app does not use
            getattr(ft, name, None)
    for name in _MODULES:
        importlib.import_module(name)
    for package in _PACKAGES:
        for module in pkgutil.walk_packages([str(PACKAGE / package)], f"companion.{package}."):
            importlib.import_module(module.name)
    action_json.prepare()
    board = featured_board()
    for palette in (theme.LIGHT, theme.DARK):
        still = layers.ground(board, palette), layers.tracks(board, palette)
        for layer in (*still, layers.cities(board, palette, 0)):
            layers.picture(board, layer)
    gc.collect()
    gc.freeze()


def wake() -> None:
    """Call it in each start from the snapshot."""
    random.seed()  # or every start would draw the same numbers
