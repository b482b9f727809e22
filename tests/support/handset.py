"""A phone for the phone-only build."""

from contextlib import suppress

import psutil
from playwright.sync_api import Error as PlaywrightError

from tests.drivers.chromium import launch_options
from tests.drivers.phone import Phone, device
from tests.drivers.speed_ups import KEEPS_STORAGE, NO_SNAPSHOT, hasten

# Notes what the page asks of the browser, and what its splash screen says.
SPY = """
window.seen = {locks: [], persist: 0, splash: []};
const request = WakeLock.prototype.request;
WakeLock.prototype.request = async function (type) {
  seen.locks.push(await request.call(this, type));
  return seen.locks.at(-1);
};
new MutationObserver(() => seen.splash.push(document.querySelector("#splash span")?.textContent))
  .observe(document, {childList: true, subtree: true});
"""


class _Tab(Phone):
    patience = 90  # Python starts in the page, which takes half a minute beside three other tests


class Handset:
    """A browser whose profile outlives it."""

    def __init__(self, playwright, profile):
        self.playwright, self.profile = playwright, profile
        self.context = None
        self.tabs = []

    def open(self, link, script=SPY, snapshot=False):
        """Open a tab. The other arguments count only if the browser is not running yet."""
        if self.context is None:
            launch = self.playwright.chromium.launch_persistent_context
            self.context = launch(self.profile, **launch_options(whole=True), **device())
            hasten(self.context).add_init_script(script)
            self.context.add_init_script(KEEPS_STORAGE)
            if not snapshot:
                self.context.add_init_script(NO_SNAPSHOT)
        self.tabs.append(_Tab(self.context, link))
        return self.tabs[-1]

    def kill(self):
        """End the browser with no warning, so that it can save nothing more."""
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if f"--user-data-dir={self.profile}" in " ".join(process.cmdline()):
                    process.kill()
        self.close()

    def close(self):
        if self.context:
            with suppress(PlaywrightError):
                self.context.close()
        self.context = None
