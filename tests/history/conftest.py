from contextlib import closing

import pytest

from companion.history.library import Library
from companion.rules import actions as act
from companion.storage.sql_store import SqlStore
from tests.games.positions import BOARD
from tests.games.tables import finished


@pytest.fixture
def elsewhere(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    with closing(SqlStore(tmp_path / "elsewhere")) as store:
        yield Library(store)


@pytest.fixture
async def three_games(library):
    await (await library.start_example(BOARD)).act(act.Finish())
    return [
        await finished(library, ("Fox", "red", "brest-paris"), ("Owl", "blue", "dieppe-paris")),
        await finished(
            library, ("FOX", "red", "brest-paris"), ("Owlet", "green", "palermo-smyrna")
        ),
        await finished(library, ("Fox", "black", "palermo-roma"), ("=1+1", "blue", "brest-paris")),
    ]
