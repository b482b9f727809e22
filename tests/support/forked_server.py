"""The real server, forked from a process that has its imports done. They take most of a start."""

import multiprocessing
import os
import sys

from companion import cli
from tests.drivers.server import Server

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "companion.server.startup"])


def _serve(options, output, errors):
    sys.stdout = os.fdopen(output.fileno(), "w", encoding="utf-8")
    os.dup2(os.open(errors, os.O_WRONLY | os.O_APPEND), sys.stderr.fileno())
    sys.exit(cli.main(options))


class _Process:
    """As much of `Popen` as `Server` uses."""

    def __init__(self, options, errors):
        reader, writer = _FORKS.Pipe(duplex=False)
        with reader, writer:
            fork = _FORKS.Process(target=_serve, args=(options, writer, errors), daemon=True)
            fork.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()), encoding="utf-8")
        self.kill, self.wait = fork.kill, fork.join


class ForkedServer(Server):
    def _launch(self, options):
        return _Process(options, self._errors.name)
