"""Putting the site together.

Its four folders are named after their contents. No cache can then mix two versions, and an update
fetches only what changed.
"""

import hashlib
import json
import tomllib
from collections.abc import Callable
from pathlib import Path
from string import Template

from companion.photo.tickets import models
from companion.resources import BROWSER, DATA, PACKAGE, WEB
from companion.webbuild import destination, packages, runtime
from companion.webbuild.bytecode import Compiler
from companion.webbuild.errors import BuildError
from companion.webbuild.files import Files, fingerprint, packed, read_tree, under, unzipped, zipped
from companion.webbuild.onnx_runtime import onnx_runtime
from companion.wording.language import ENGLISH, language_names

Report = Callable[[str], None]

_OFFLINE = BROWSER / "offline"
_NOT_FOR_PHONES = (
    "browser/",
    "server/",
    "patches/flet_server.py",
    "webbuild/",
    "data/",
    "photo/tickets/models.py",
    "photo/tickets/runtime.py",
    "cli.py",
    "__main__.py",
)
_DATA_NOT_FOR_PHONES = ("native/", "search/questions/", "tickets/", "web/")
_PATCHES = ("fonts.js", "history.js", "picker.js", "storage.js", "voice.js")
_SCRIPTS = ("language.js", "texts.js", *(f"patches/{name}" for name in _PATCHES))
_STEMMERS = "snowballstemmer"
_UNUSED_STDLIB = (
    *("_pyrepl/", "pydoc", "doctest", "pdb", "unittest/", "wsgiref/", "xmlrpc/"),
    *("ftplib", "imaplib", "mailbox", "poplib", "smtplib", "http/server", "optparse", "zipapp"),
    *("multiprocessing/", "xml/dom/", "xml/sax/expat", "encodings/mac_", "encodings/iso"),
    *("encodings/cp0", "encodings/cp7", "encodings/cp8", "encodings/cp9", "encodings/koi"),
    *("encodings/cp1", "encodings/euc", "encodings/shift", "pickletools", "http/cookiejar"),
    *("_pyio", "_pydatetime", "_pydecimal", "tarfile", "trace.", "tracemalloc", "profile"),
    *("concurrent/futures/process", "concurrent/interpreters/", "asyncio/windows", "symtable"),
    *("configparser", "email/_header_value", "email/headerregistry", "email/mime/"),
)
_NO_JEKYLL = {".nojekyll": b""}  # GitHub Pages would drop the files that begin with "_"
_SQL = ("sqlalchemy", "sqlmodel", "xlsxwriter", "segno")  # not needed before the store opens
_AFTER_HOME = ("/numpy.zip", "/sql.pack", ".woff2")
_NOT_NEEDED_OFFLINE = ("/NOTICES", ".txt")


def build(folder: Path, report: Report) -> None:
    try:
        folder = folder.expanduser()
        compiler = Compiler()
        destination.prepare(folder)
        site = _assemble(_python(compiler, report), _app(compiler, report))
        report("[5/5] Writing the site")
        destination.write(folder, site)
    except OSError as error:
        cause = error.strerror or error
        raise BuildError(f"cannot build the site: {error.filename or folder}: {cause}.") from error
    size = sum(map(len, site.values()))
    report(f"Built {folder} ({size / 1e6:.0f} MB). Put it on any static host with HTTPS.")


def _python(compiler: Compiler, report: Report) -> Files:
    report("[1/5] Fetching the browser's wheels")
    needed = packages.needed_by("ttr-companion")
    notices = packages.notices(needed.values())
    del needed[_STEMMERS]  # each goes with its language
    compiled: dict[str, bytes] = {}
    for name in packages.COMPILED:
        compiled |= packages.browser_wheel(needed.pop(name))

    numpy, numpy_notices = packages.browser_numpy()

    report("[2/5] Compiling the standard library")
    stdlib = unzipped((runtime.PYODIDE / "python_stdlib.zip").read_bytes())
    stdlib_zip = zipped(compiler.compile_once(_without(_UNUSED_STDLIB, stdlib)))

    report("[3/5] Compiling the libraries")
    sql = packages.installed_files([needed.pop(name) for name in _SQL])
    code = {path: compiled.pop(path) for path in list(compiled) if path.endswith(".so")}
    return runtime.interpreter() | {
        **{f"{path}.wasm": content for path, content in code.items()},
        "extensions.json": json.dumps(list(code)).encode(),
        "NOTICES": notices + b"\n\n" + numpy_notices,
        "numpy.zip": zipped(compiler.compile_once(numpy)),
        "sql.pack": packed(compiler.compile_once(sql)),
        "python_stdlib.zip": stdlib_zip,
        "libraries.pack": packed(compiler.compile_once(packages.installed_files(needed.values()))),
        "extensions.zip": zipped(compiler.compile_once(compiled)),
    }


def _app(compiler: Compiler, report: Report) -> Files:
    report("[4/5] Compiling the app")
    code = under("companion", _without(_NOT_FOR_PHONES, read_tree(PACKAGE)))
    data = under("data", _without(_DATA_NOT_FOR_PHONES, read_tree(DATA)))
    data = {path: content for path, content in data.items() if not path.endswith((".po", ".pot"))}
    others = [language for language in language_names() if language != ENGLISH]
    return read_tree(_OFFLINE / "page") | {
        **{name: (BROWSER / name).read_bytes() for name in _SCRIPTS},
        **{f"language-{language}.zip": zipped(_take_out(language, data)) for language in others},
        "app.pack": packed(compiler.compile(code)),
        "data.zip": zipped(data),
    }


def _take_out(language: str, data: dict[str, bytes]) -> Files:
    """Take a language's catalogue and search out of `data`, and return them with its stemmer."""
    own = f"data/locales/{language}/LC_MESSAGES/", f"data/search/{language}."
    files = {path: data.pop(path) for path in list(data) if path.startswith(own)}
    if vocabulary := files.get(f"{own[1]}toml"):
        library = packages.installed_files([packages.installed(_STEMMERS)])
        stemmer = f"{tomllib.loads(vocabulary.decode())['stemmer']}_stemmer"
        paths = (f"{_STEMMERS}/{module}.py" for module in ("among", "basestemmer", stemmer))
        # Its own `__init__` would import the stemmers of all languages.
        files |= {path: library[path] for path in paths} | {f"{_STEMMERS}/__init__.py": b""}
    return files


def _assemble(python: Files, app: Files) -> Files:
    networks = {f"{name}.onnx": model for name, model in models.networks().items()}
    reader = {**onnx_runtime(), **networks, "NOTICES": models.notices()}
    parts = {"flutter": runtime.flutter(), "python": python, "app": app, "reader": reader}
    folders = {part: f"{part}-{fingerprint(files)}" for part, files in parts.items()}
    site = under("icons", read_tree(WEB / "icons"))
    site |= {name: (WEB / name).read_bytes() for name in ("favicon.png", "manifest.json")}
    for part, files in parts.items():
        site |= under(folders[part], files)

    page = Template((_OFFLINE / "index.html").read_text("utf-8")).substitute(
        folders, boot=(_OFFLINE / "boot.js").read_text("utf-8")
    )
    release = json.dumps({"page": page, "files": _offline_list(site, folders["flutter"])})
    worker = f"const RELEASE = {release};\n\n{(_OFFLINE / 'service-worker.js').read_text('utf-8')}"
    return site | {"index.html": page.encode(), "service-worker.js": worker.encode(), **_NO_JEKYLL}


def _offline_list(site: Files, flutter: str) -> list[dict[str, object]]:
    renderer_of = {
        f"{flutter}/{name}": renderer
        for renderer, names in runtime.RENDERERS.items()
        for name in names
    }
    return [
        {
            "path": path,
            "size": len(content),
            "sha256": hashlib.sha256(content).hexdigest(),
            "renderer": renderer_of.get(path),
            "later": path.endswith(_AFTER_HOME),
            "optional": "/language-" in path or path.startswith("reader-"),
        }
        for path, content in site.items()
        if not path.endswith(_NOT_NEEDED_OFFLINE)
    ]


def _without(starts: tuple[str, ...], files: Files) -> Files:
    return {name: content for name, content in files.items() if not name.startswith(starts)}
