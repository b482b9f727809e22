"""Render the app's icon as the PNG files that browsers ask for: `python -m tools.icons`."""

from playwright.sync_api import sync_playwright

from companion.resources import ASSETS
from companion.ui.art.poster import icon
from companion.ui.art.svg import svg
from tests.support.chromium import launch_options

FILES = {
    "favicon.png": (64, 1.1),
    "icons/icon-192.png": (192, 1),
    "icons/icon-512.png": (512, 1),
    "icons/icon-maskable-512.png": (512, 0.85),
}


def main():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_options()).new_page()
        for name, (size, scale) in FILES.items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f"<body style='margin:0;line-height:0'>{svg(icon(scale), 512, 512)}")
            page.screenshot(path=ASSETS / name)


if __name__ == "__main__":
    main()
