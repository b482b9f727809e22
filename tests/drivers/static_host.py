"""A plain static host on 127.0.0.1 that serves one folder under a sub-path, gzipped."""

import gzip
import mimetypes
import threading
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PREFIX = "/friends/ttr/"
# Enough to make the page choose the renderer that Safari and Firefox get.
LIKE_SAFARI = "Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})"


@cache
def _gzipped(content):
    return gzip.compress(content, 6)


class StaticHost:
    """Change `folder` to publish another build; `tamper(name, content)` may spoil a reply."""

    def __init__(self, folder, knows_types=True):
        self.folder = Path(folder)
        self.knows_types = knows_types
        self.tamper = lambda name, content: content
        self.sent = []  # the name and the compressed size of every file served
        self.missing = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.host = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.link = self.origin + PREFIX
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def megabytes(self):
        """All but the ticket reader, which comes after "Ready offline"."""
        return sum(size for name, size in self.sent if not name.startswith("reader-")) / 1e6

    @property
    def reader_megabytes(self):
        return sum(size for name, size in self.sent if name.startswith("reader-")) / 1e6

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host, path = self.server.host, self.path.partition("?")[0]
        name = path.removeprefix(PREFIX) or "index.html"
        file = host.folder / name
        if not (path.startswith(PREFIX) and ".." not in name and file.is_file()):
            host.missing.append(path)
            self.send_error(404)
            return
        body = _gzipped(host.tamper(name, file.read_bytes()))
        host.sent.append((name, len(body)))
        known = host.knows_types or not name.endswith((".mjs", ".wasm"))
        kind = mimetypes.guess_type(name)[0] if known else None
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", kind or "application/octet-stream")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", "max-age=600")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
