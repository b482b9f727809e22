"""The real server, as a process of its own on 127.0.0.1."""

import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

COMMAND = (sys.executable, "-m", "companion")


class Server:
    def __init__(self, data_dir, command=COMMAND, cwd=None):
        self.data_dir, self.command, self.cwd = Path(data_dir), command, cwd
        self.port = 0
        self.process = None
        self._errors = tempfile.NamedTemporaryFile("a+")  # noqa: SIM115 (outlives restarts)

    def _launch(self, options):
        return subprocess.Popen(
            [*self.command, *options],
            stdout=subprocess.PIPE,
            stderr=self._errors,
            cwd=self.cwd,
            # Allowed to keep its bytecode, the next server starts sooner.
            env={**os.environ, "PYTHONIOENCODING": "utf-8", "PYTHONDONTWRITEBYTECODE": ""},
            encoding="utf-8",
        )

    def start(self):
        """Start, or start again on the same port and data."""
        place = ["--host", "127.0.0.1", "--port", str(self.port)]
        self.process = self._launch([*place, "--data-dir", str(self.data_dir)])
        self.banner = ""
        while "Ctrl+C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, f"the server stopped: {self.errors}"
            self.banner += line
        found = re.search(r"(http://127\.0\.0\.1:(\d+))/\?key=(\S+)", self.banner)
        self.link, self.origin, self.port, self.key = found[0], found[1], int(found[2]), found[3]
        socket.create_connection(("127.0.0.1", self.port)).close()
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
