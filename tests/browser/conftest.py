import pytest
from playwright.sync_api import sync_playwright

from tests.support.chromium import launch_options
from tests.support.haste import hasten
from tests.support.phone import PHONE, Phone, device


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    """A missing Chromium fails the tests; it never skips them."""
    browser = playwright.chromium.launch(**launch_options())
    yield browser
    browser.close()


@pytest.fixture
def pick_up(browser, server):
    """Open the app on a new device. Afterwards, check that nothing left for another host."""
    phones = []

    def pick_up(size=PHONE, link=None, painted=False, **options):
        # Unpainted, it is also spared the second that the server takes to compress Flutter.
        headers = {} if painted else {"Accept-Encoding": "identity"}
        context = browser.new_context(**device(size), extra_http_headers=headers, **options)
        phones.append(Phone(hasten(context, painted), link or server.link))
        return phones[-1]

    yield pick_up
    for phone in phones:
        phone.context.close()
        assert phone.foreign_requests == []


@pytest.fixture
def phone(pick_up):
    return pick_up()
