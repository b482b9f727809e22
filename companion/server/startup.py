"""Starting the server: its folder, key and socket, and the link that it prints."""

import errno
import gc
import os
import re
import secrets
import socket
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import platformdirs
import segno
import uvicorn

from companion.history.library import Library
from companion.server.addresses import reachable_at
from companion.server.web import web_app
from companion.storage.sql_store import SqlStore
from companion.table.store import StoreError

MAX_MESSAGE = 32_000_000
_OUR_FILES = "games*.sqlite3*"


class StartupError(Exception):
    """The server cannot start. The message is one line."""


def serve(host: str, port: int, data_dir: Path | None) -> None:
    """Serve until interrupted."""
    folder = (
        data_dir.expanduser() if data_dir else platformdirs.user_data_path("ttr-companion", False)
    )
    os.umask(0o077)  # games hold names and secret tickets
    with _listen(host, port) as listener:
        try:
            _check_writable(folder)
            _make_private(folder)
            store = SqlStore(folder)
            key = _key(folder / "key")
        except OSError as error:
            raise StartupError(
                f"cannot write to the data folder {folder}: {error.strerror}. "
                "Choose another with --data-dir."
            ) from error
        except StoreError as error:
            raise StartupError(str(error)) from error

        address, port = listener.getsockname()[:2]
        names = reachable_at(address)
        config = uvicorn.Config(
            web_app(Library(store), key, names[0], port),
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE,
            log_level="warning",
            timeout_graceful_shutdown=1,
        )
        _announce([f"http://{name}:{port}/?key={key}" for name in names], folder)
        # Flet makes many short-lived objects. By default, collecting them stalls every table.
        gc.freeze()
        gc.set_threshold(5000, 2, 25)
        with closing(store):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise StartupError(
                f"port {port} is already in use. Choose another with --port."
            ) from error
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise StartupError(f"cannot listen on {host}, port {port}: {cause}.") from error
    # Accepted sockets inherit this; without it a small update can wait 40 ms to be sent.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _check_writable(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "it is a file")
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()


def _make_private(folder: Path) -> None:
    """A folder that has the user's other files too keeps its own permissions."""
    everything = list(folder.iterdir())
    ours = [path for path in everything if path.name == "key" or path.match(_OUR_FILES)]
    for path in [*ours, folder] if ours == everything else ours:
        with suppress(PermissionError):  # some file systems have no permissions
            path.chmod(path.stat().st_mode & 0o700)


def _key(path: Path) -> str:
    """Return the stored key, or make one. Deleting the file shuts out every old link."""
    if path.exists():
        key = path.read_text(encoding="ascii", errors="replace").strip()
        if re.fullmatch(r"[\w-]{16,}", key, re.ASCII):
            return key
    key = secrets.token_urlsafe(16)
    with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(key + "\n")
        file.flush()
        os.fsync(file.fileno())
    return key


def _announce(links: list[str], folder: Path) -> None:
    best, *others = links
    print(f"TTR Companion is at {best}")
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        segno.make(best, micro=False).terminal(compact=True, border=2)
    else:
        segno.make(best, micro=False).terminal(sys.stdout, border=2)
    if re.match(r"http://(127\.|\[::1\])", best):
        print("That link opens on this computer only.")
    else:
        print("Scan the code with a phone on the same Wi-Fi.")
    for link in others:
        print(f"Also at {link}")
    print(f"Games are kept in {folder}. Press Ctrl+C to stop.")
