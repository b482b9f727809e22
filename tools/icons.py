"""Render the app's icon as the PNG files for browsers and `flet build`: `python -m tools.icons`."""

from playwright.sync_api import sync_playwright

from companion.resources import DATA, WEB
from companion.ui.art.poster import icon
from companion.ui.art.svg import svg
from tests.drivers.chromium import launch_options

NATIVE = DATA / "native"

FILES = {
    WEB / "favicon.png": (64, 1.1),
    WEB / "icons/icon-192.png": (192, 1),
    WEB / "icons/icon-512.png": (512, 1),
    WEB / "icons/icon-maskable-512.png": (512, 0.85),
    NATIVE / "icon.png": (1024, 1),
    NATIVE / "icon_android.png": (1024, 0.66),  # launchers show only the middle two thirds
}


def main():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_options()).new_page()
        for path, (size, scale) in FILES.items():
            page.set_viewport_size({"width": size, "height": size})
            picture = svg(icon(scale), 512, 512).decode()
            page.set_content(f"<body style='margin:0;line-height:0'>{picture}")
            page.screenshot(path=path)


if __name__ == "__main__":
    main()
