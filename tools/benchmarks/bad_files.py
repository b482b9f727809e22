"""How long bad files take to refuse, and in how much memory."""

import asyncio
import random
import tempfile
import time
import tracemalloc
from contextlib import closing
from pathlib import Path

from companion.files.json_text import GameFileError
from companion.history.library import Library
from companion.storage.sql_store import SqlStore
from tests.games.bad_files import COSTLY, mangled
from tests.games.tables import random_table

GAMES, FILES_A_GAME = 100, 200


async def attempt(library, content):
    """Return the seconds taken, and the refusal if there was one."""
    start, refusal = time.perf_counter(), ""
    try:
        restored = await library.archive.import_file(content)
        refusal = " ".join(game.cause for game in restored.failed)
    except GameFileError as error:
        refusal = str(error)
    assert refusal.isprintable(), refusal
    return time.perf_counter() - start, refusal


async def main():
    with tempfile.TemporaryDirectory() as folder, closing(SqlStore(Path(folder))) as store:
        library = Library(store)
        for name, make in COSTLY.items():
            content = make()
            seconds, refusal = await attempt(library, content)
            tracemalloc.start()
            await attempt(library, content)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"{name}: {seconds:.2f} s, {peak / 1e6:.0f} MB: {refusal[:60] or 'read'}")

        outcomes = []
        for rng in map(random.Random, range(GAMES)):
            export, _ = await library.archive.export((await random_table(library, rng)).id, "host")
            outcomes += [await attempt(library, mangled(rng, export)) for _ in range(FILES_A_GAME)]
        for listed in await library.history.games(len(outcomes)):
            table = await library.open(listed.id)
            assert len(table.log_lines()) >= len(table.replay())
        refused = sum(bool(refusal) for _, refusal in outcomes)
        print(f"{len(outcomes)} mangled files: {refused} refused, slowest {max(outcomes)[0]:.2f} s")


if __name__ == "__main__":
    asyncio.run(main())
