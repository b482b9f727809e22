"""Copies of the database, as files beside it."""

import sqlite3
from contextlib import closing
from pathlib import Path


def copy_database(path: Path, copy: Path) -> None:
    """Copy through SQLite, since opening the file ourselves would drop its locks.

    The copy gets its name once it is whole, so a kill leaves no unreadable one.
    """
    part = copy.with_suffix(".part")
    part.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(part)) as target:
        source.backup(target)
    part.replace(copy)


def copies_beside(path: Path) -> list[Path]:
    return list(path.parent.glob(f"{path.stem}.*{path.suffix}"))
