"""The phone-only build's first visit, its offer to install, and its snapshot."""

from tests.drivers.phone_storage import SNAPSHOTS, wait_for_snapshot
from tests.drivers.static_host import StaticHost
from tests.walks.flows import seat_players

OFFER = """
addEventListener("beforeinstallprompt", (event) => {
  event.prompt = async () => { window.prompted = true; };
});"""
RESTORED = "performance.getEntriesByName('Python restored').length"
SPOIL = """async (key) => {
  const cache = await caches.open((await caches.keys()).find((name) => name.includes("snapshot")));
  const {headers} = await cache.match(key);
  await cache.put(key, new Response(new Uint8Array(1000), {headers}));
}"""


def test_home_shows_before_the_rest_arrives_and_offers_the_browsers_prompt(site, handset):
    with StaticHost(site) as host:
        late = ("numpy.zip", "sql.pack", ".woff2")
        host.tamper = lambda name, content: b"" if name.endswith(late) else content
        phone = handset.open(host.link, OFFER)
        phone.sees("Not ready for offline use")
        assert host.megabytes <= 16

        host.tamper = lambda name, content: content
        phone.page.reload()
        phone.sees("Ready offline. Install the app. Games are safer on the home screen")
    phone.page.evaluate("dispatchEvent(new Event('beforeinstallprompt'))")
    phone.tap("Ready offline…")
    phone.page.wait_for_function("window.prompted")
    phone.tap("Ready offline…", then="In the browser’s menu")
    phone.tap("OK")
    phone.page.evaluate("dispatchEvent(new Event('appinstalled'))")
    phone.sees_no("Install the app")


def test_later_starts_use_the_snapshot_and_do_without_a_spoilt_one(site, handset):
    with StaticHost(site) as host:
        phone = handset.open(host.link, snapshot=True)
        phone.is_ready_offline()
    wait_for_snapshot(phone)

    games = set()
    for _ in range(2):
        phone.page.goto("about:blank")
        phone.page.goto(host.link)
        seat_players(phone, "Play along", "Red", "Blue")
        assert phone.page.workers[0].evaluate(RESTORED)
        games.add(phone.page.url)
    assert len(games) == 2

    phone.page.evaluate(SPOIL, *phone.page.evaluate(SNAPSHOTS))
    phone.page.reload()
    phone.tap("Green", then="Green joins")
    assert not phone.page.workers[0].evaluate(RESTORED)
