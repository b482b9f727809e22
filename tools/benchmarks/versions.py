"""Running this checkout and an earlier commit side by side."""

import io
import subprocess
import tarfile

from companion.resources import PACKAGE

ROOT = PACKAGE.parent


def check_out(commit, folder):
    files = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(files.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


def turns(versions, rounds):
    """Yield each version once a round. Who goes first alternates."""
    for number in range(rounds):
        yield from list(versions)[:: -1 if number % 2 else 1]
