"""A library for each example of a property test, which a fixture cannot give."""

import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from companion.history.library import Library
from companion.storage.sql_store import SqlStore


@contextmanager
def fresh_library():
    with tempfile.TemporaryDirectory() as folder, closing(SqlStore(Path(folder))) as store:
        yield Library(store)


async def imported(library, content):
    """Import a file with no bad game or question. Return how many games were new, and known."""
    restored = await library.archive.import_file(content)
    assert (restored.failed, restored.questions, restored.missing) == ([], [], 0)
    return restored.added, restored.known


async def backup_file(library):
    (content,) = (await library.archive.back_up("host")).files
    return content


async def person(library, name):
    return next(found.id for found in await library.history.people() if found.name == name)


async def games_by_name(library):
    return sorted((found.name, found.games) for found in await library.history.people())
