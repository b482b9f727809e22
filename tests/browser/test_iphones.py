"""What iPhones do differently, mocked in Chromium. `test_webkit.py` has their engine itself."""

import gzip
import json

import pytest

from tests.drivers.static_host import StaticHost
from tests.games.tables import finished
from tests.support.history_flows import download, prepare
from tests.walks.flows import give_photo, key_in, seat_players

IN_SAFARI = """
Object.defineProperties(navigator, {standalone: {value: false}, maxTouchPoints: {value: 5}});
addEventListener("beforeinstallprompt", (event) => event.stopImmediatePropagation());
"""
ON_THE_HOME_SCREEN = (
    IN_SAFARI.replace("false", "true")
    + """
window.shared = [];
window.refusal = null;
navigator.canShare = () => true;
navigator.share = async ({files}) => {
  if (refusal) throw new DOMException("", refusal);
  for (const file of files) shared.push([...new Uint8Array(await file.arrayBuffer())]);
};
"""
)
BEFORE_IOS_18_4 = "delete globalThis.Iterator;"
# The timer that gives up on a start becomes `giveUp()`.
HAND_OVER_DEADLINE = """{
  const later = setTimeout;
  window.setTimeout = (work, time, ...rest) =>
    time > 30000 ? void (window.giveUp ??= work) : later(work, time, ...rest);
}"""
SLEEP = "cannot keep this screen on"


def test_on_the_home_screen_a_backup_counts_only_once_the_share_sheet_took_it(server, pick_up):
    players = ("Fox", "red", "brest-paris"), ("Owl", "blue", "dieppe-paris")
    prepare(server, lambda library, _: finished(library, *players))
    phone = pick_up(script=ON_THE_HOME_SCREEN)
    downloads = []
    phone.page.on("download", lambda download: downloads.append(download))
    phone.tap("History")
    phone.tap("Your data")

    phone.page.evaluate("refusal = 'NotAllowedError'")
    phone.tap("Back up everything…", then="Ready to save")
    phone.tap("Save or send", then="Nothing was saved")
    phone.tap("OK", then="No backup has been made yet")
    phone.page.evaluate("refusal = 'AbortError'")
    phone.tap("Back up everything…", then="Ready to save")
    phone.tap("Save or send")
    phone.page.wait_for_timeout(500)
    phone.sees("No backup has been made yet")

    phone.page.evaluate("refusal = null")
    phone.tap("Back up everything…", then="Ready to save")
    phone.tap("Save or send", then="Backed up 1 game.")
    (backup,) = phone.page.evaluate("shared")
    assert json.loads(gzip.decompress(bytes(backup)).splitlines()[0])["games"] == 1
    assert downloads == []

    picker = give_photo(phone, bytes(backup), "Restore or import…", "backup.gz")
    phone.sees("Already here: 1.")
    assert picker.evaluate("(input) => input.isConnected")


def test_a_socket_that_died_in_silence_is_replaced_on_coming_back(phone):
    seat_players(phone, "Play along", "Red", "Blue")
    phone.sees(SLEEP)
    come_back = "document.dispatchEvent(new Event('visibilitychange'))"
    phone.page.evaluate(f"window.samePage = true; {come_back}")
    phone.page.wait_for_timeout(4000)
    assert phone.page.evaluate("window.samePage")
    with phone.page.expect_event("load"):
        phone.page.evaluate(f"WebSocket.prototype.send = () => {{}}; {come_back}")
    phone.tap("Green", then="Green joins")


def test_an_icon_with_no_cookie_is_let_in_by_pasting_the_link(server, pick_up):
    phone = pick_up(link=server.origin)
    for pasted, then in (("wrong", "no valid key"), (f" {server.link} ", "Score a finished game")):
        phone.page.get_by_label("Or paste the link here").fill(pasted)
        with phone.page.expect_navigation():
            phone.page.get_by_role("button", name="Open").click()
        phone.page.get_by_text(then).first.wait_for(state="attached")
    assert server.key not in phone.page.url


@pytest.mark.parametrize(
    ("mock", "told"),
    [
        ("window.Function = function () { throw new SyntaxError(); }", "iOS 16.4 or later"),
        ("delete window.WebAssembly", "Lockdown Mode"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_before_it_is_fetched(site, handset, mock, told):
    with StaticHost(site) as host:
        handset.open(host.link, mock).page.get_by_text(told).wait_for()
    assert host.megabytes < 0.2


def test_a_start_that_hangs_is_given_up(site, handset):
    hang = "window.Worker = class { postMessage() {} };"
    with StaticHost(site) as host:
        page = handset.open(host.link, hang + HAND_OVER_DEADLINE).page
        page.wait_for_function("!!window.giveUp")
        page.evaluate("giveUp()")
        page.get_by_text("taking too long to start").wait_for()
        assert page.get_by_role("button", name="Try again").is_visible()


# After a reload it keeps the database busy, and notes Flet's first patch, an empty page.
STORAGE_HANGS = """if (location.hash.includes("game")) {
  window.busy = true;
  indexedDB.open(`ttr-companion ${location.pathname}`).onsuccess = ({target}) => {
    const store = target.result.transaction("file", "readwrite").objectStore("file");
    (function hold() { if (busy) store.get("revision").onsuccess = hold; })();
  };
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({data}) => { window.patched ||= data[2] === 2; });
    }
  };
}"""


def test_the_cover_stays_while_a_game_is_slow_to_open(site, handset):
    with StaticHost(site) as host:
        phone = handset.open(host.link, STORAGE_HANGS + HAND_OVER_DEADLINE)
        seat_players(phone, "Play along", "Red")
        phone.page.reload()
        phone.page.wait_for_function("window.patched")
        phone.page.wait_for_timeout(1000)
        phone.page.evaluate("giveUp()")
        assert phone.page.get_by_role("button", name="Try again").is_visible()
        phone.page.evaluate("busy = false")
        phone.page.locator("#splash").wait_for(state="detached")
        phone.sees("Red’s name")


def test_safari_gives_the_steps_to_install_and_an_old_icon_says_that_it_sleeps(site, handset):
    with StaticHost(site) as host:
        phone = handset.open(host.link, IN_SAFARI)
        phone.tap("Ready offline. Install the app…", then="after seven days")
        phone.sees("Add to Home Screen")
    phone.tap("OK")
    phone.tap("Score a finished game…", then="Keep your games safe")
    phone.tap("Stay in the browser")
    for button in ("Score pad…", "Red", "Blue", "Score pad step", "Totals only"):
        phone.tap(button)
    key_in(phone, 90, 80)
    assert (
        json.loads(
            gzip.decompress(download(phone, "See who won").path().read_bytes()).splitlines()[0]
        )["games"]
        == 1
    )
    phone.tap("Score pad step")
    phone.tap("1", then=": 1")
    corrected = gzip.decompress(download(phone, "Results step").path().read_bytes())
    assert b'"amend"' in corrected
    phone.tap("Home")
    seat_players(phone, "Play along", "Red", "Blue")
    phone.sees_no(SLEEP)
    handset.close()

    phone = handset.open(host.link, ON_THE_HOME_SCREEN + BEFORE_IOS_18_4)
    phone.sees("Continue")
    phone.sees_no("Install the app")
    phone.tap("Continue…", then=SLEEP)


def test_an_installed_app_that_starts_empty_offers_to_bring_the_games_in(site, handset):
    with StaticHost(site) as host:
        phone = handset.open(host.link, ON_THE_HOME_SCREEN)
        phone.tap("Bring in your games…", then="Restore or import")
