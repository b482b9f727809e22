"""Downloads and bytecode kept from one build to the next."""

import os
import zipfile
from collections.abc import Callable
from contextlib import suppress

import platformdirs

from companion.webbuild.files import Files, unzipped, zipped


def cached(key: str, make: Callable[[], Files]) -> Files:
    """Return the files kept under a key, or make them. A useless cache only costs time."""
    path = platformdirs.user_cache_path("ttr-companion", False) / f"{key}.zip"
    with suppress(OSError, zipfile.BadZipFile):
        return unzipped(path.read_bytes())
    files = make()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(zipped(files, zipfile.ZIP_STORED))
        draft.replace(path)
    return files
