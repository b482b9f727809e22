"""The served app: the size of a first load, a tap on a full board, and the server's memory."""

import tempfile

import psutil
from playwright.sync_api import sync_playwright

from tests.drivers.chromium import launch_options
from tests.drivers.phone import Phone, device
from tests.drivers.server import Server
from tools.benchmarks.taps import time_taps


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as pw:
        browser = pw.chromium.launch(**launch_options(timed=True))
        for name, host in (("localhost", "127.0.0.1"), ("plain http", "table.test")):
            context, finished = browser.new_context(**device()), []
            context.on("requestfinished", lambda request, seen=finished: seen.append(request))
            phone = Phone(context, server.link.replace("127.0.0.1", host))
            phone.sees("History")
            phone.page.wait_for_timeout(1000)
            sizes = [request.sizes() for request in finished if request.url.startswith("http")]
            total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
            print(f"{name}: first load {total / 1e6:.2f} MB")
            print(f"{name}: tap to frame {time_taps(phone)}")
            phone = Phone(context, context.pages[0].url.replace("/map", "/results"))
            phone.tap("Skip to the end", then="wins with")
            memory = psutil.Process(server.process.pid).memory_info().rss
            print(f"{name}: server {memory / 1e6:.0f} MB")
            context.close()


if __name__ == "__main__":
    main()
