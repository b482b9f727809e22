"""The bin, people, backups and damage, through their screens."""

from companion.rules import actions as act
from companion.storage import FILE_NAME
from companion.table.store import GameKind
from tests.games.positions import position
from tests.games.tables import finished
from tests.storage.test_damage import zero_a_page
from tests.support.forked_server import ForkedServer
from tests.support.history_flows import download, prepare, upload
from tests.walks.flows import give_photo, under_more
from tests.walks.tour import corrected_export
from tools.benchmarks.history import saved_games


def test_the_filter_the_bin_and_a_merge_all_have_a_way_back(server, pick_up):
    async def two_games(library, _store):
        for name in ("Owl", "Owlet"):
            await finished(library, ("Fox", "red", "brest-paris"), (name, "blue", "dieppe-paris"))

    prepare(server, two_games)
    phone = pick_up()
    phone.tap("History")
    phone.type("Name, place or note", "owlet")
    phone.sees_no("Fox and Owl.")
    phone.tap("Statistics", then="From 2 finished games")
    phone.tap("Back")
    phone.sees("Fox and Owlet")
    phone.sees_no("Fox and Owl.")
    phone.tap("More")
    phone.tap("Delete", then="No such games")
    phone.tap("Statistics", then="From 1 finished game")
    phone.tap("Back")
    phone.tap("Bin", then="30 days left")
    phone.tap("Bring back", then="back in History")
    phone.tap("Back")

    phone.tap("People")
    phone.tap("Owlet.…", then="Or merge")
    phone.sees_no("Merge with Fox")  # they have played each other
    phone.tap("Merge with Owl", then="Owl. 2 games")
    phone.reload(at="/people")
    phone.tap("Owl.…")
    phone.tap("Split off Owlet", then="Owlet. 1 game")


def test_wrong_files_are_named_and_a_correction_is_not_dropped(phone, tmp_path):
    phone.tap("History")
    phone.tap("Your data", then="No backup has been made yet")
    (tmp_path / "large").write_bytes(bytes(33_000_000))
    upload(phone, tmp_path / "large", then="over the limit of 30 MB")
    phone.tap("OK")
    upload(
        phone, download(phone, "Results as CSV").path(), then="it is the results for a spreadsheet"
    )
    phone.tap("OK")
    for content, then in zip(corrected_export(), ("Brought in 1", "Owl joins"), strict=True):
        give_photo(phone, content, "Restore or import…", "game.json")
        phone.sees(then)
    phone.tap("Keep both", then="Your choice is saved")
    phone.tap("Back", then="Owl, Blue")
    phone.sees("Red, Blue")


def test_a_backup_reminds_shows_progress_and_carries_the_lessons(server, pick_up, tmp_path):
    prepare(server, lambda _library, store: store.put_games(list(saved_games(600))))
    phone = pick_up()
    phone.tap("Learn")
    phone.tap("Ferries…")
    phone.tap("Next", then="Step 2 of")
    phone.page.goto(f"{server.origin}/history")
    phone.tap("Time for a backup…")
    backup = download(phone, "Back up everything…").path()
    phone.sees("Last made on")
    with ForkedServer(tmp_path / "new") as new:
        other = pick_up(link=new.link)
        other.tap("History")
        other.tap("Your data")
        upload(other, backup, then=" of 600")
        other.press(lambda: other.button("Cancel").dispatch_event("click"))
        other.sees("Stopped early")
        upload(other, backup, then="Already here")
        other.page.goto(f"{new.origin}/learn")
        other.sees("Ferries. Started")
    assert new.errors == ""


def test_a_damaged_database_is_backed_up_and_made_whole(server, pick_up):
    async def games_and_a_copy(library, store):
        await store.put_games(list(saved_games(30)))
        await library.archive.copies.keep_todays()

    prepare(server, games_and_a_copy)
    server.kill()
    zero_a_page(server.data_dir / FILE_NAME, "entries")
    server.start()
    phone = pick_up()
    phone.tap("History")
    phone.tap("Your data", then="The database is damaged")
    download(phone, "Back up everything…")
    phone.sees("could not be read")
    phone.sees("Team ")
    phone.tap("Start afresh…", then="could not be read")
    phone.tap("The copy of…", then="Already here")
    phone.page.goto(f"{server.origin}/statistics")
    phone.sees("From 30 finished games")


def test_a_long_log_is_drawn_a_page_at_a_time(server, pick_up):
    async def long_game(library, _store):
        table = await library.start_like(GameKind.PLAY_ALONG, position(red="", blue=""))
        for turn in range(58):
            await table.act(act.DrawCards(1 + turn % 2))

    prepare(server, long_game)
    phone = pick_up()
    phone.tap("Continue…")
    under_more(phone, "Log", then="No. 60 ")
    assert not any(b"No. 35 " in frame for frame in phone.frames)
    phone.tap("Older entries", then="No. 35 ")
    phone.tap("Newer entries", then="No. 60 ")
