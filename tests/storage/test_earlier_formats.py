"""Databases as earlier code wrote them. The fixtures are never regenerated."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.rules import actions as act
from companion.storage.sql_store import FILE_NAME, SqlStore
from companion.table.bookmark import Bookmark
from companion.table.library import Library

pytestmark = pytest.mark.anyio

FIXTURES = Path(__file__).parent / "fixtures"


async def test_games_scored_under_schema_1_open_unchanged(tmp_path):
    shutil.copy(FIXTURES / "schema-1.sqlite3", tmp_path / FILE_NAME)
    with closing(SqlStore(tmp_path)) as store:
        library = Library(store)
        unfinished, example = [await library.open(game.id) for game in await library.recent(9)]
        assert [score.total for score in example.view().result.players] == [115, 139, 112, 122]
        assert unfinished.bookmark() == Bookmark("map", 2, by_list=True, line_city="london")
        result = unfinished.view().result
        assert [(s.name, s.color, s.total) for s in result.players] == [
            ("Röd", "red", 6),
            ("Black", "black", 24),
        ]
        assert [waiver.rule for waiver in result.waivers] == ["closed-twin"]
        assert await unfinished.act(act.Undo(21)) == "Undone: Black claims Dieppe–London"
