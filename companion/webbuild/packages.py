"""The libraries that go into the browser, in the versions installed beside the app."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from companion.webbuild.cache import cached
from companion.webbuild.errors import BuildError, last_line
from companion.webbuild.files import Files, unzipped
from companion.webbuild.runtime import target

# These need a wheel made for the browser. SQLAlchemy's compiled parts have Python twins.
COMPILED = ("msgpack", "pydantic-core")

_NUMPY = "2.6.0"  # the first release with a wheel for this Pyodide
_UNUSED_NUMPY = re.compile(
    r"""
      /(tests|testing|f2py|random|ma|polynomial|ctypeslib|include|_pyinstaller)/ | \.dist-info/
    | (_tests|_simd|lapack_lite|recfunctions|conftest|_pep440|defchararray|_user_array_impl)\.
    | \.(pyi|pxd|a|ini|pc)$
    """,
    re.VERBOSE,
)
_LICENCES = ("LICENSE", "COPYING")
_UNUSED = re.compile(
    r"""
      (^|/)(tests?|testing|__pycache__)/ | ^\.\./ | \.(pyi|pyx|pxd|so|pyd|typed)$ | \.dist-info/
    | ^sqlalchemy/dialects/(mssql|mysql|oracle|postgresql)/
    | ^pydantic/(v1/|mypy\.|experimental/|color\.) | atlas\.dat | /\.agents/
    | ^(sqlalchemy|sqlmodel)/ext/(asyncio/|automap|mutable|baked|horizontal|indexable|ordering)
    | ^sqlalchemy/(ext/(association|hybrid|declarative|instrument)|connectors/pyodbc)
    | ^flet/(controls/cupertino/cupertino_(?!icons|colors)|messaging/flet_(socket|dart_bridge)_)
    | ^flet/controls/material/(auto_complete|chip|context_menu|datatable|date_|dropdown|time_picker)
    | ^flet/controls/material/(expansion_panel|radio|range_slider|reorderable|search_bar|segmented)
    | ^networkx/algorithms/threshold | ^msgpack/fallback
    """,
    re.VERBOSE,
)


def needed_by(name: str) -> dict[str, metadata.Distribution]:
    """Return all that a distribution depends on in the browser, where markers read differently."""
    python = target().python
    browser = {
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "platform_machine": "wasm32",
        "os_name": "posix",
        "python_version": python.rpartition(".")[0],
        "python_full_version": python,
    }
    found: dict[str, metadata.Distribution] = {}
    waiting = [installed(name)]
    while waiting:
        for need in map(Requirement, waiting.pop().requires or ()):
            key = canonicalize_name(need.name)
            if key not in found and (need.marker is None or need.marker.evaluate(browser)):
                found[key] = installed(key)
                waiting.append(found[key])
    return found


def installed_files(distributions: Iterable[metadata.Distribution]) -> Files:
    files = {}
    for distribution in distributions:
        if not distribution.files:
            raise BuildError(
                f"the installed {distribution.name} does not list its files. "
                "Install the app with pip in a virtual environment."
            )
        for file in distribution.files:
            if not _UNUSED.search(file.as_posix()):
                files[file.as_posix()] = file.read_binary()
    return files


def notices(distributions: Iterable[metadata.Distribution]) -> bytes:
    """Return the libraries' licences, which must go wherever their code goes."""
    parts = []
    for distribution in distributions:
        licence = ", ".join(distribution.metadata.get_all("License-Expression", []))
        parts.append(f"{distribution.name} {distribution.version} {licence}".encode())
        files = distribution.files or ()
        parts += (file.read_binary() for file in files if file.name.startswith(_LICENCES))
    return b"\n\n".join(parts)


def browser_wheel(distribution: metadata.Distribution) -> Files:
    name, version = distribution.name, distribution.version
    key = f"{name}-{version}-{target().platform}"
    files = cached(key, lambda: _download(f"{name}=={version}"))
    return {
        p: content for p, content in files.items() if p.endswith(".so") or not _UNUSED.search(p)
    }


def browser_numpy() -> tuple[Files, bytes]:
    """Return the parts of numpy that the photo reader needs, and its licences."""
    key = f"numpy-{_NUMPY}-{target().platform}"
    files = cached(key, lambda: _download(f"numpy=={_NUMPY}"))
    licences = (text for path, text in files.items() if ".dist-info/licenses/" in path)
    used = {path: content for path, content in files.items() if not _UNUSED_NUMPY.search(path)}
    used |= {path: b"" for path in used if "/_add_newdocs" in path}  # imported, but only docstrings
    return used, b"\n\n".join([f"numpy {_NUMPY}".encode(), *licences])


def installed(name: str) -> metadata.Distribution:
    try:
        return metadata.distribution(name)
    except metadata.PackageNotFoundError:
        raise BuildError(
            f"the Python package {name} is missing. Install the app with pip, then try again."
        ) from None


def _download(requirement: str) -> Files:
    if find_spec("pip") is None:
        raise BuildError(
            f"pip is missing, and is needed to fetch {requirement} for the browser. "
            f"Add it with `{sys.executable} -m ensurepip`."
        )
    browser = target()
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "download", requirement, "--dest", folder]
        command += ["--platform", browser.platform, "--python-version", browser.python]
        command += ["--no-deps", "--only-binary=:all:", "--disable-pip-version-check", "--no-input"]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise BuildError(
                f"pip could not fetch {requirement} for the browser; the first build needs "
                f"a connection to your package index. {last_line(done.stderr)}"
            )
        return unzipped(next(Path(folder).glob("*.whl")).read_bytes())
