"""The web application: Flet's, behind the key, compressed and kept off the internet."""

import mimetypes

import flet as ft
import flet_web.fastapi
from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.board import featured_board
from companion.history.library import Library
from companion.patches.flet_server import ignore_closed_pages
from companion.resources import BROWSER, WEB
from companion.server.gate import Gate
from companion.server.heartbeat import answer_pings
from companion.server.visitors import ServedDevice, visitor
from companion.ui.root import start

_HEADERS = {
    # Flutter would otherwise ask a CDN for a script.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
}
# The second would let Flutter draw in threads on localhost, where it can crash as a font arrives.
_UNWANTED_HEADERS = ("Access-Control-Allow-Origin", "Cross-Origin-Embedder-Policy")
_UNUSED_ROUTES = ("/docs", "/redoc", "/openapi.json", "/docs/oauth2-redirect", "/oauth_callback")
# Browsers insist on these, and some Windows registries call a script plain text.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


def web_app(library: Library, key: str, host: str, port: int) -> ASGIApp:
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)

    async def main(page: ft.Page) -> None:
        device = ServedDevice(visitor.get(), key, f"{host}:{port}")
        router = await start(page, library, device, featured_board())
        if router.context.taps.closed:
            raise BrokenPipeError  # the one way out on which Flet does not look for the page

    app = flet_web.fastapi.app(
        main,
        assets_dir=str(WEB),
        no_cdn=True,
        # A page that reconnects reloads and starts from the database, so nothing is worth keeping.
        session_timeout_seconds=0,
    )
    routes = app.router.routes
    routes[:] = [route for route in routes if getattr(route, "path", "") not in _UNUSED_ROUTES]
    routes.insert(0, Mount("/scripts", StaticFiles(directory=BROWSER)))
    compressed = GZipMiddleware(ignore_closed_pages(answer_pings(app)), compresslevel=6)
    return _with_headers(Gate(compressed, key, port))


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                for name in _UNWANTED_HEADERS:
                    del headers[name]
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped
