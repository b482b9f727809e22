"""The phone-only build, from a static host under a sub-path."""

import json
import shutil

from tests.drivers.phone_storage import store_database, wait_for_snapshot
from tests.drivers.static_host import LIKE_SAFARI, PREFIX, StaticHost
from tests.games.positions import CASES, track
from tests.photos.rendering import empty_table, jpeg_of
from tests.storage.test_earlier_formats import FIXTURES
from tests.support.builds import build_from_install, install_wheel
from tests.support.history_flows import finish_a_mega_game, look_back_and_back_up, restore, upload
from tests.support.misread import TOTALS, misread
from tests.walks.flows import (
    FOUR_PLAYERS,
    claim,
    end_early,
    follow_every_turn,
    give_photo,
    score_from_a_photo,
    seat_players,
    under_more,
    under_play,
)
from tests.walks.photo import answer_questions

MAP = "Map of the board"
UPDATE = "New version ready: update now"

AWAKE = "seen.locks.some((lock) => !lock.released)"
# Asks for a new version now, and gives the state that its installation ends in.
LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  while (worker?.state === "installing") await new Promise((done) => setTimeout(done, 20));
  return worker?.state ?? "redundant";
}"""

COPY_SIZE = """(path) => new Promise((done) => {
  indexedDB.open(`ttr-companion ${path}`).onsuccess = ({target: {result}}) => {
    const store = result.transaction("file").objectStore("file");
    store.get("games.before-schema-7.sqlite3").onsuccess = (got) => done(got.target.result?.length);
  };
})"""


def start_playing(phone):
    seat_players(phone, "Play along", "Red", "Blue")
    phone.tap("Play", then=MAP)


def test_after_one_visit_a_game_is_played_offline_and_survives_the_browser(site, handset):
    with StaticHost(site) as host:
        phone = handset.open(host.link, snapshot=True)
        phone.is_ready_offline()
        assert phone.touch.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    assert host.missing == []
    assert host.megabytes <= 22
    assert "Fetching the app, once only: 100%" in phone.page.evaluate("seen.splash")
    assert phone.page.evaluate("seen.persist") == 1
    phone.touch.send("Network.clearBrowserCache")

    assert not phone.page.evaluate(AWAKE)
    start_playing(phone)
    phone.page.wait_for_function(AWAKE)
    board = phone.map()
    claim(board, "Red", track("Brest-Paris"))
    claim(board, "Blue", track("Paris-Dieppe"))
    handset.kill()

    phone = handset.open(host.link)
    phone.tap("Continue…", then="Blue, 44 trains left")
    phone.map().tap_track(track("Paris-Zurich"), then="Who tries it?")
    phone.tap("Red tries it")
    phone.tap("Card by card")
    phone.tap("Pay in blue")
    phone.tap("Turned blue", then="1 of 3 cards")
    phone.tap("Turned orange", then="2 of 3 cards")
    phone.tap("Turned locomotive", then="Pay with 1 blue and 1 locomotive")
    phone.tap("Pay and claim", then="Place 3 trains and score 4 points")
    phone.sees("Red, 39 trains left, 3 stations left, 8 points")

    end_early(phone, then="every ticket")
    phone.tap("Brest–Venezia,…", then="Red holds Brest–Venezia")
    phone.tap("Results step", then="Step 1 of 5")
    # Red: routes 8, a failed ticket -8, stations 12, longest path 10. Blue: a route 1, stations 12.
    phone.tap("Skip to the end", then="Red wins with 22")
    phone.sees("Blue, 13 points")

    phone.tap("Home", then="Last game")
    phone.page.wait_for_function(f"!{AWAKE}")


def test_after_one_visit_a_misread_photo_is_put_right_offline(site, handset):
    with StaticHost(site) as host:
        handset.open(host.link).is_ready_offline()
    handset.close()
    phone = handset.open(host.link)
    phone.touch.send("Network.clearBrowserCache")
    phone.sees("Score a finished game")
    assert score_from_a_photo(phone, misread(), FOUR_PLAYERS)
    for total in TOTALS:
        phone.sees(total)

    # Two photos are picked before the app has taken the first, and then the page is reloaded.
    phone.tap("Home")
    phone.tap("Score a finished game…", then="With no photo")
    phone.page.evaluate(HELD_UP)
    give_photo(phone, empty_table())
    phone.page.wait_for_function("held.length === 1")
    give_photo(phone, jpeg_of(FOUR_PLAYERS))
    phone.page.wait_for_function("held.length === 2")
    phone.page.evaluate("held.splice(0).forEach((send) => send())")
    answer_questions(phone, FOUR_PLAYERS)
    phone.reload(at="/photo")
    phone.sees("Red’s station in")


HELD_UP = """{
  window.held = [];
  const send = jsSend;
  jsSend = (app, packet) => /photo-\\d/.test(new TextDecoder().decode(packet))
    ? held.push(() => send(app, packet)) : send(app, packet);
  null;
}"""


def test_an_update_arrives_whole_waits_for_home_and_keeps_the_game(site, handset, tmp_path):
    # The next version comes from an installed wheel, and is built over a copy of the last.
    package = install_wheel(tmp_path / "installed")
    home = package / "ui/screens/home.py"
    home.write_text(home.read_text("utf-8").replace("for Ticket to Ride", "The next one"), "utf-8")
    following = shutil.copytree(site, tmp_path / "following")
    build_from_install(package, following)

    with StaticHost(site) as host:
        phone = handset.open(host.link, snapshot=True)  # which the next version must not start from
        start_playing(phone)
        follow_every_turn(phone)
        phone.map().tap_track(track("Brest-Paris"), then="Red claims Brest–Paris")

        wait_for_snapshot(phone)
        host.folder = following
        host.tamper = lambda name, content: content[:9000] if name.endswith(".zip") else content
        assert phone.page.evaluate(LOOK_FOR_UPDATE) == "redundant"
        handset.close()
        phone = handset.open(host.link)
        phone.sees("for Ticket to Ride")
        phone.tap("Continue…", then="Red, 42 trains left")
        assert phone.page.evaluate(LOOK_FOR_UPDATE) == "redundant"

        host.tamper, host.sent = lambda name, content: content, []
        phone.page.evaluate("dispatchEvent(new Event('online'))")
        assert phone.page.evaluate(LOOK_FOR_UPDATE) == "installed"
        assert {name.partition("-")[0] for name, _ in host.sent} == {"app", "service"}

    phone.tap("Blue drew cards", then="Red drew cards")
    phone.sees_no(UPDATE)
    phone.tap("Home", then="for Ticket to Ride")
    with phone.page.expect_event("load"):
        phone.tap(UPDATE)
    phone.sees("The next one")
    phone.tap("Continue…", then="Red, 42 trains left, 3 stations left, 4 points")
    phone.sees("Red drew cards")
    kept = f"caches.open('ttr-companion {host.link}').then((cache) => cache.keys())"
    addresses = phone.page.evaluate(f"{kept}.then((keys) => keys.map((key) => key.url))")
    assert sum("/app.pack" in address for address in addresses) == 1


def test_a_full_phone_and_two_tabs_lose_nothing(site, handset):
    # Also the other renderer, from a host that does not know what WebAssembly is.
    with StaticHost(site, knows_types=False) as host:
        first = handset.open(host.link, LIKE_SAFARI)
        first.is_ready_offline()
        first.touch.send("Network.clearBrowserCache")
    assert any(name.endswith("canvaskit.wasm") for name, _ in host.sent)
    assert host.megabytes <= 22

    first.touch.send("Storage.overrideQuotaForOrigin", {"origin": host.origin, "quotaSize": 1})
    first.tap("Score a finished game…", then="storage is full")
    first.tap("OK", then="Games cannot be saved")
    first.touch.send("Storage.overrideQuotaForOrigin", {"origin": host.origin})
    seat_players(first, "Score a finished game", "Red")

    second = handset.open(first.page.url)
    second.tap("Blue", then="Blue joins")
    first.page.bring_to_front()
    first.tap("Green", then="changed in another window")
    first.tap("OK", then="Blue’s name")
    first.sees_no("changed in another window")
    first.tap("Green", then="Green joins")

    second.page.bring_to_front()
    second.tap("Home")
    second.tap("Continue…", then="Green’s name")


def test_with_storage_blocked_it_says_so_and_still_helps_with_tunnels(site, handset):
    settings = handset.profile / "Default" / "Preferences"
    settings.parent.mkdir(parents=True)
    settings.write_text(json.dumps({"profile": {"default_content_setting_values": {"cookies": 2}}}))
    with StaticHost(site) as host:
        phone = handset.open(host.link)
        phone.sees("not letting the app use its storage")
        phone.tap("OK", then="Games cannot be saved")
        under_play(phone, "Tunnel", then="Which colour is paid?")


def test_history_works_offline_and_its_backup_restores_on_a_computer(
    site, handset, pick_up, tmp_path
):
    with StaticHost(site) as host:
        phone = handset.open(host.link, "delete Navigator.prototype.share")
        phone.is_ready_offline()
    finish_a_mega_game(phone)
    backup = look_back_and_back_up(phone, tmp_path)
    upload(phone, backup, then="Already here: 1.")
    upload(phone, CASES / "four-players.json", then="Brought in 1 game.")
    phone.tap("Back")
    phone.tap("Statistics", then="From 2 finished games")
    phone.tap("Back", then="Équipe won with 28")
    under_more(phone, "Rematch")
    phone.tap("Players step", then="run the app on a computer on your Wi-Fi")
    restore(pick_up(), backup)


def test_an_older_database_is_copied_then_opened_whole_with_its_fonts_offline(site, handset):
    old = (FIXTURES / "schema-2.sqlite3").read_bytes()
    with StaticHost(site) as host:
        phone = handset.open(host.link)
        phone.is_ready_offline()
    store_database(phone, old)
    phone.tap("History", then="Owl won with 37")
    phone.tap("Statistics", then="From 3 finished games")
    phone.tap("Back")
    phone.tap("Your data")
    phone.tap("From before the update…", then="Already here: 4")
    assert phone.page.evaluate(COPY_SIZE, PREFIX) == len(old)
    font = "fetch(`${flet.assetBase}assets/fonts/notosanssc/v37/0.woff2`).then((r) => r.blob())"
    assert phone.page.evaluate(f"{font}.then((blob) => blob.size)") > 1_000_000
