"""The parts of Flet's web client that the app needs: Flutter, its renderers, and Pyodide."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import flet_web

from companion.resources import WEB
from companion.webbuild.files import read_tree, under

CLIENT = Path(flet_web.get_package_web_dir())  # type: ignore[no-untyped-call]
PYODIDE = CLIENT / "pyodide"

# A browser fetches one of these; companion/browser/offline/page/flutter.js chooses.
RENDERERS = {
    "skwasm": ("main.dart.mjs", "main.dart.wasm", "canvaskit/skwasm.js", "canvaskit/skwasm.wasm"),
    "canvaskit": ("main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"),
}
_FLUTTER = (
    "flutter.js",
    "assets/NOTICES",
    "assets/AssetManifest.bin.json",
    "assets/fonts/MaterialIcons-Regular.otf",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
)
_INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


@dataclass(frozen=True)
class Target:
    """The Python that runs in the browser."""

    python: str
    platform: str


def target() -> Target:
    info = _lock()["info"]
    return Target(info["python"], f"pyemscripten_{info['abi_version']}_{info['arch']}")


def flutter() -> dict[str, bytes]:
    renderers = (name for names in RENDERERS.values() for name in names)
    fonts = under("assets", read_tree(WEB / "assets"))
    return _read(CLIENT, [*_FLUTTER, *renderers]) | fonts


def interpreter() -> dict[str, bytes]:
    # With no packages listed, Pyodide has nothing that it could fetch.
    lock = json.dumps({"info": _lock()["info"], "packages": {}})
    return _read(PYODIDE, _INTERPRETER) | {"pyodide-lock.json": lock.encode()}


def _lock() -> dict[str, dict[str, str]]:
    lock: dict[str, dict[str, str]] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    return lock


def _read(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    return {name: (folder / name).read_bytes() for name in names}
