from itertools import count
from statistics import median
from uuid import UUID

import pytest

from companion.board import Color
from companion.history.library import Library
from companion.rules import actions as act
from companion.storage.mirrored import Copy, MirroredStore
from companion.table.store import GameKind, Overtaken, StoreError
from tests.games.positions import BOARD
from tests.storage.test_earlier_formats import FIXTURES, dump

pytestmark = pytest.mark.anyio


class Blocks:
    def __init__(self):
        self.revision, self.blocks, self.written = 0, {}, []
        self.before_write, self.files = None, {}

    async def keep(self, name, content):
        self.files[name] = self.revision, content

    async def is_empty(self):
        return not self.revision

    async def kept(self):
        return list(self.files)

    async def fetch(self, name):
        return self.files[name][1]

    async def drop(self, name):
        del self.files[name]

    async def read(self, unless):
        content = b"".join(block for _, block in sorted(self.blocks.items()))
        return None if unless == self.revision else Copy(self.revision, content)

    async def write(self, revision, blocks, count):
        if interruption := self.before_write:
            self.before_write = None
            await interruption()
        if revision != self.revision:
            return False
        self.blocks = {n: block for n, block in (self.blocks | blocks).items() if n < count}
        self.revision, self.written = revision + 1, list(blocks)
        return True


@pytest.fixture
def disk():
    return Blocks()


@pytest.fixture
def tab(disk, tmp_path_factory):
    return lambda: Library(MirroredStore(tmp_path_factory.mktemp("tab"), disk))


async def colors(library, table):
    return [player.color for player in (await library.open(table.id)).view().game.players]


async def test_an_action_writes_only_a_few_blocks_and_a_read_writes_none(tab, disk, monkeypatch):
    # Where a game's rows fall, and so how many blocks they touch, depends on its id.
    ids = (UUID(int=number) for number in count())
    monkeypatch.setattr("companion.history.library.uuid4", lambda: next(ids))
    library = tab()
    for _ in range(20):
        table = await library.start_example(BOARD)
    written = []
    for route in table.view().game.players[0].routes[:5]:
        await table.act(act.RemoveRoute(1, route.id))
        written.append(len(disk.written))
    assert median(written) <= 4  # now and then a page splits
    assert max(written) < len(disk.blocks) / 3
    await table.act(act.Rename(1, "Team"))  # which rewrites the seats and their indexes too
    assert len(disk.written) < len(disk.blocks) / 3

    revision = disk.revision
    assert (await tab().open(table.id)).view().game == table.view().game
    assert disk.revision == revision


async def test_two_tabs_saving_different_games_at_once_keep_both(tab, disk):
    one, other = (
        await tab().start(GameKind.FINISHED, BOARD),
        await tab().start(GameKind.FINISHED, BOARD),
    )
    disk.before_write = lambda: other.act(act.AddPlayer(1, Color.BLUE))
    await one.act(act.AddPlayer(1, Color.RED))
    assert await colors(tab(), one) == [Color.RED]
    assert await colors(tab(), other) == [Color.BLUE]


async def test_of_two_tabs_saving_one_game_at_once_the_later_is_told(tab, disk):
    one = await tab().start(GameKind.FINISHED, BOARD)
    other = await tab().open(one.id)
    disk.before_write = lambda: other.act(act.AddPlayer(1, Color.BLUE))
    with pytest.raises(Overtaken):
        await one.act(act.AddPlayer(1, Color.RED))
    assert await colors(tab(), one) == [Color.BLUE]


async def test_an_action_that_could_not_be_stored_never_turns_up(tab, disk):
    async def full():
        raise StoreError("full")

    table = await tab().start(GameKind.FINISHED, BOARD)
    disk.before_write = full
    with pytest.raises(StoreError, match="full"):
        await table.act(act.AddPlayer(1, Color.RED))
    await table.act(act.AddPlayer(1, Color.GREEN))
    assert await colors(tab(), table) == [Color.GREEN]


async def test_a_damaged_copy_is_named_and_left_untouched(tab, disk):
    disk.revision, disk.blocks = 1, {0: b"shopping list\n" * 100}
    with pytest.raises(StoreError, match="damaged"):
        await tab().start(GameKind.FINISHED, BOARD)
    assert disk.revision == 1


async def test_the_copy_before_a_migration_is_stored_first(tab, disk, tmp_path):
    disk.revision, disk.blocks = 7, {0: (FIXTURES / "schema-2.sqlite3").read_bytes()}
    assert len(await tab().history.games(9)) == 4
    revision, content = disk.files["games.before-schema-7.sqlite3"]
    (tmp_path / "copy").write_bytes(content)
    assert (revision, disk.revision) == (7, 8)
    assert dump(tmp_path / "copy") == dump(FIXTURES / "schema-2.sqlite3")
