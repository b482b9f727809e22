"""Starting Chromium with no way out to the internet."""

import os
import shutil

_FEATURES_OFF = (
    # The address bar's pop-ups and a spare process cost over a second for each new device.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's own, from which these are needed.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
    "PaintHolding",
    "ThirdPartyStoragePartitioning",
    "AimEnabled",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
)
FLAGS = [
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    # A name that is not localhost gets what a phone on Wi-Fi gets: plain, insecure http.
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


# Optimising WebAssembly in the background costs a test more than it gains. Benchmarks keep it.
_SHORT_LIVED = ["--js-flags=--liftoff-only --no-wasm-inlining"]


def launch_options(timed=False, whole=False):
    """Use $CHROMIUM, else one on the PATH, else the one that Playwright installed."""
    # The shell is a tenth cheaper, but lacks a `whole` browser's wake lock and site settings.
    shell = () if timed or whole else ("chromium-headless-shell",)
    names = (*shell, "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return {"executable_path": path, "args": FLAGS if timed else FLAGS + _SHORT_LIVED}
