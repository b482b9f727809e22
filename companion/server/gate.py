"""Lets through only browsers that have opened the link with its key."""

import secrets
from urllib.parse import quote

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from companion.resources import ASSETS

_YEAR = 365 * 24 * 60 * 60


class KeyGate:
    def __init__(self, app: ASGIApp, key: str, port: int) -> None:
        self._app = app
        self._key = key
        # Cookies ignore ports, so two servers on one computer need different names.
        self._cookie = f"ttr-key-{port}"
        self._locked = (ASSETS / "locked.html").read_text(encoding="utf-8")
        # Browsers fetch these without cookies.
        self._open_paths = {"/manifest.json", "/favicon.png"}
        self._open_paths.update(f"/icons/{icon.name}" for icon in (ASSETS / "icons").iterdir())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        target = self._app if scope["type"] == "lifespan" else self._decide(HTTPConnection(scope))
        await target(scope, receive, send)

    def _decide(self, request: HTTPConnection) -> ASGIApp:
        in_link = self._is_key(request.query_params.get("key"))
        in_cookie = self._is_key(request.cookies.get(self._cookie))
        if request.scope["type"] == "websocket":
            allowed = (in_link or in_cookie) and _same_origin(request)
            return self._app if allowed else WebSocketClose(code=1008)
        if in_link or (in_cookie and "key" in request.query_params):
            return self._admit(request)
        if in_cookie or request.scope["path"] in self._open_paths:
            return self._app
        return HTMLResponse(self._locked, status_code=403)

    def _is_key(self, offered: str | None) -> bool:
        return secrets.compare_digest((offered or "").encode(), self._key.encode())

    def _admit(self, request: HTTPConnection) -> Response:
        """Move the key from the address bar into a cookie."""
        # One leading slash only: "//other.host" would redirect off this server.
        path = "/" + quote(request.scope["path"].lstrip("/"))
        query = request.url.remove_query_params("key").query
        response = RedirectResponse(f"{path}?{query}" if query else path, status_code=303)
        response.set_cookie(self._cookie, self._key, _YEAR, httponly=True, samesite="lax")
        return response


def _same_origin(request: HTTPConnection) -> bool:
    """A page on another port would be sent our cookie too. Only browsers send an origin."""
    origin = request.headers.get("origin")
    return origin is None or origin.partition("://")[2] == request.headers.get("host")
