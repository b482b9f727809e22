import shutil
from contextlib import closing

import pytest

from companion.history.library import Library
from companion.rules import actions as act
from companion.rules import refusals
from companion.storage import FILE_NAME
from companion.storage.sql_store import SqlStore
from tests.games.tables import finished
from tests.storage.test_earlier_formats import FIXTURES
from tests.support.stores import backup_file, games_by_name, imported, person

pytestmark = pytest.mark.anyio

ROUTES = ("palermo-smyrna", "brest-paris", "dieppe-paris")


async def play(library, *names):
    """The first player wins."""
    return await finished(library, *zip(names, ("red", "blue", "green"), ROUTES, strict=False))


async def test_a_name_is_one_person_whatever_its_case(library, three_games):
    people = await library.history.people()
    assert (people[0].name, people[0].color, people[0].games, len(people)) == ("Fox", "red", 3, 4)


async def test_a_name_that_is_passed_on_takes_no_games_with_it(library):
    await play(library, "A", "C")
    await play(library, "A", "")
    await library.history.rename(await person(library, "A"), "B")
    await library.history.rename(await person(library, "C"), "A")
    await play(library, "A", "")
    assert await games_by_name(library) == [("A", 2), ("B", 2)]
    with pytest.raises(refusals.NameInUse):
        await library.history.rename(await person(library, "A"), "b")


async def test_a_merge_can_be_split_at_any_time(library, three_games):
    owl, owlet = await person(library, "Owl"), await person(library, "Owlet")
    await library.history.merge(owlet, owl)
    listed = await library.history.games(9, owl)
    assert [game.id for game in listed] == [table.id for table in three_games[1::-1]]
    await play(library, "Owlet", "Fox")
    await library.history.rename(owl, "Héron")
    assert await games_by_name(library) == [("=1+1", 1), ("Fox", 4), ("Héron", 3)]
    before = await library.history.split(owlet)
    assert await games_by_name(library) == [("=1+1", 1), ("Fox", 4), ("Héron", 1), ("Owlet", 2)]
    await library.history.put_back(before)
    assert ("Héron", 3) in await games_by_name(library)


async def test_two_seats_of_one_game_are_never_one_person(library, three_games):
    fox, owl, owlet = [await person(library, name) for name in ("Fox", "Owl", "Owlet")]
    with pytest.raises(refusals.PlayedTogether):
        await library.history.merge(fox, owl)
    assert await library.history.met_by(owlet) & {fox, owl} == {fox}
    await library.history.merge(owlet, owl)
    assert await library.history.met_by(fox) & {owl, owlet} == {owl}
    await play(library, "Owl", "Owlet")
    for _ in range(2):
        await play(library, "Wren", "wren")
    found = {(c.name, c.games, c.wins) for c in (await library.history.statistics()).careers}
    assert found >= {("Owl", 3, 2), ("Owlet", 1, 0), ("Wren", 2, 2), ("wren", 2, 0)}


async def test_a_colour_is_no_person_but_a_person_may_be_named_like_one(library):
    table = await play(library, "Mole", "")
    await library.history.rename(await person(library, "Mole"), "Red")
    rematch = await library.rematch(table.id)
    assert [player.given_name for player in rematch.view().game.players] == ["Red", ""]
    assert await games_by_name(library) == [("Red", 1)]
    for move in (act.Claim(1, ROUTES[0]), act.Finish()):
        await rematch.act(move)
    assert [(c.name, c.games) for c in (await library.history.statistics()).careers] == [("Red", 2)]


async def test_a_backup_joins_the_people_of_two_phones(library, elsewhere, three_games):
    await play(elsewhere, "Fox", "Hare")
    await imported(elsewhere, await backup_file(library))
    assert (await games_by_name(elsewhere))[1:3] == [("Fox", 4), ("Hare", 1)]
    await imported(library, await backup_file(elsewhere))
    assert await games_by_name(library) == await games_by_name(elsewhere)


# Owlet was merged into Owl, Lynx into Hare although they had met, and Mole was renamed Red.
TANGLED = [("Fox", 3), ("Hare", 1), ("Lynx", 1), ("Owl", 2), ("Red", 1), ("Wren", 1), ("wren", 1)]


async def test_the_names_of_an_older_database_become_people(tmp_path):
    shutil.copy(FIXTURES / "schema-4.sqlite3", tmp_path / FILE_NAME)
    with closing(SqlStore(tmp_path)) as store:
        library = Library(store)
        assert await games_by_name(library) == TANGLED
        # One game was only looked at, and one is an example.
        assert (
            len(await library.history.games(9)),
            (await library.history.statistics()).games,
        ) == (7, 5)
        (merged,) = next(p.merged for p in await library.history.people() if p.name == "Owl")
        await library.history.split(merged.id)
        assert {("Owl", 1), ("Owlet", 1)} <= set(await games_by_name(library))


async def test_so_do_those_of_an_older_backup(library):
    assert await imported(library, (FIXTURES / "backup-format-1-names.jsonl.gz").read_bytes()) == (
        6,
        0,
    )
    assert await games_by_name(library) == TANGLED


async def test_the_last_group_is_one_games_players(library):
    await play(library, "A", "B", "C")
    await play(library, "B", "D")
    await play(library, "", "")
    now = await play(library, "E", "")
    assert await library.history.last_group(but=now.id) == {"red": "B", "blue": "D"}
