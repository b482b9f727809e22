import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from tests.drivers.chromium import launch_options
from tests.drivers.phone import PHONE, Phone, device
from tests.drivers.speed_ups import hasten
from tests.support.builds import build_from_checkout
from tests.support.handset import Handset


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    """A missing Chromium fails the tests; it never skips them."""
    browser = playwright.chromium.launch(**launch_options())
    yield browser
    browser.close()


@pytest.fixture
def pick_up(browser, server):
    """Open the app on a new device. Afterwards, check that nothing left for another host."""
    phones = []

    def pick_up(size=PHONE, link=None, painted=False, kind=Phone, script="", **options):
        # Compressing Flutter takes the server a second. The test in WebKit gets it compressed.
        headers = {"Accept-Encoding": "identity"}
        context = browser.new_context(**device(size), extra_http_headers=headers, **options)
        context.add_init_script(script)
        phones.append(kind(hasten(context, painted), link or server.link))
        return phones[-1]

    yield pick_up
    for phone in phones:
        phone.context.close()
        assert phone.foreign_requests == []


@pytest.fixture
def phone(pick_up):
    return pick_up()


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The phone-only build, made once for all of the run's processes."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    folder, built = shared / "site" / "missing" / "parents", shared / "site.built"
    with FileLock(shared / "site.lock"):
        if not built.exists():
            assert "[5/5]" in build_from_checkout(folder)
            built.touch()
    return folder


@pytest.fixture
def handset(playwright, tmp_path):
    handset = Handset(playwright, tmp_path / "profile")
    yield handset
    handset.close()
    assert [url for tab in handset.tabs for url in tab.foreign_requests] == []
