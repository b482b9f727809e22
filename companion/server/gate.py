"""Lets through only browsers that have opened the link with its key, or a game's invitation."""

import re
import secrets
from collections import Counter
from html import escape
from urllib.parse import quote

from starlette.datastructures import QueryParams
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from companion.resources import WEB
from companion.server.visitors import Visitor, verify, visitor
from companion.wording.language import _, choose_language, speaking
from companion.wording.phrases import sentences

MAX_PAGES = 100
MAX_PAGES_PER_INVITATION = 16
MAX_GAMES_WITH_GUESTS = 20
MAX_GUEST_MESSAGE = 3_000_000  # the picture of a result must fit

_YEAR = 365 * 24 * 60 * 60
_TOO_BIG, _NOT_ALLOWED = 1009, 1008


class Gate:
    def __init__(self, app: ASGIApp, key: str, port: int) -> None:
        self._app = app
        self._key = key
        # Cookies ignore ports, so two servers on one computer need different names.
        self._key_cookie, self._invite_cookie = f"ttr-key-{port}", f"ttr-invite-{port}"
        # A seat must outlast a restart on another port.
        self._device_cookie = "ttr-device"
        self._page = (WEB / "locked.html").read_text(encoding="utf-8")
        # Browsers fetch these without cookies.
        self._open_paths = {"/manifest.json", "/favicon.png"}
        self._open_paths.update(f"/icons/{icon.name}" for icon in (WEB / "icons").iterdir())
        self._open_pages: Counter[str | None] = Counter()  # by guests' game; None for the key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._connect(HTTPConnection(scope), receive, send)
        else:
            answer = self._app
            if scope["type"] == "http":
                request = HTTPConnection(scope)
                with speaking(choose_language(_languages(request))):
                    answer = self._answer(request)
            await answer(scope, receive, send)

    def _identify(self, request: HTTPConnection) -> Visitor | None:
        has_key = self._is_key(request.cookies.get(self._key_cookie))
        invited = verify(self._key, request.cookies.get(self._invite_cookie))
        if not (has_key or invited):
            return None
        address = request.headers.get("host", "")
        token, standalone = self._token(request), "standalone" in request.query_params
        return Visitor(token, has_key, invited, address, _languages(request), standalone)

    def _token(self, request: HTTPConnection) -> str:
        token = request.cookies.get(self._device_cookie, "")
        return token if re.fullmatch(r"[\w-]{32}", token, re.ASCII) else secrets.token_urlsafe(24)

    def _is_key(self, offered: str | None) -> bool:
        return secrets.compare_digest((offered or "").encode(), self._key.encode())

    def _answer(self, request: HTTPConnection) -> ASGIApp:
        query, path, who = request.query_params, request.scope["path"], self._identify(request)
        if pasted := query.get("link", "").strip():
            query = QueryParams(pasted.partition("?")[2] or {"key": pasted})
        if "invite" in query:
            if invited := verify(self._key, query["invite"]):
                return self._admit(
                    request, f"/game/{invited.game}/map", self._invite_cookie, query["invite"]
                )
            return self._refuse(
                403,
                _("This invitation is not valid"),
                _("Scan the QR code that the game shows now."),
            )
        if "key" in query and (self._is_key(query["key"]) or (who and who.has_key)):
            # One leading slash only: "//other.host" would redirect off this server.
            return self._admit(request, "/" + quote(path.lstrip("/")), self._key_cookie, self._key)
        if path in self._open_paths:
            return self._app
        if who is None:
            advice = _(
                "Scan the QR code on the computer that runs the app, or open its whole link."
            )
            return self._refuse(403, _("This link has no valid key"), advice)
        if "." not in path and (crowd := self._crowding(who)):
            return self._refuse(
                503,
                _("There is no room just now"),
                sentences(crowd, _("Close one, then reload this page.")),
            )
        return self._app

    def _admit(self, request: HTTPConnection, path: str, cookie: str, value: str) -> Response:
        """Move the secret from the address bar into a cookie, and give the device its token."""
        response = RedirectResponse(path, status_code=303)
        for name, content in ((cookie, value), (self._device_cookie, self._token(request))):
            response.set_cookie(name, content, _YEAR, httponly=True, samesite="lax")
        return response

    def _refuse(self, status: int, title: str, text: str) -> Response:
        # A home-screen app has no address bar, and before iOS 17.2 starts with no cookies.
        words = {
            "title": title,
            "text": text,
            "paste": _("Or paste the link here"),
            "open": _("Open"),
        }
        page = self._page.format(
            **{name: escape(said) for name, said in words.items()},
            hidden="" if status == 403 else "hidden",
        )
        return HTMLResponse(page, status)

    def _crowding(self, who: Visitor) -> str | None:
        game, pages = _guest_at(who), self._open_pages
        if pages.total() >= MAX_PAGES:
            return _("The app is open on {most} pages, which is its limit.", most=MAX_PAGES)
        if game and pages[game] >= MAX_PAGES_PER_INVITATION:
            return _(
                "This game’s guests are at their limit of {most} pages.",
                most=MAX_PAGES_PER_INVITATION,
            )
        if game and not pages[game] and len(set(+pages) - {None}) >= MAX_GAMES_WITH_GUESTS:
            return _("{most} games have guests, which is the limit.", most=MAX_GAMES_WITH_GUESTS)
        return None

    async def _connect(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        who = self._identify(request)
        if who is None or not _same_origin(request) or self._crowding(who):
            await WebSocketClose(_NOT_ALLOWED)(request.scope, receive, send)
            return

        async def receive_within_limit() -> Message:
            message = await receive()
            if not who.has_key and len(message.get("bytes") or "") > MAX_GUEST_MESSAGE:
                await send({"type": "websocket.close", "code": _TOO_BIG})
                return {"type": "websocket.disconnect", "code": _TOO_BIG}
            return message

        visitor.set(who)
        self._open_pages[_guest_at(who)] += 1
        try:
            await self._app(request.scope, receive_within_limit, send)
        finally:
            self._open_pages -= Counter([_guest_at(who)])


def _languages(request: HTTPConnection) -> tuple[str, ...]:
    """Browsers list them in order of preference, so their weights can be ignored."""
    wanted = request.headers.get("accept-language", "").split(",")
    chosen = request.cookies.get("ttr-language", "")  # see language.js
    return chosen, *(language.partition(";")[0] for language in wanted)


def _guest_at(who: Visitor) -> str | None:
    return who.invited.game if who.invited and not who.has_key else None


def _same_origin(request: HTTPConnection) -> bool:
    """A page on another port would be sent our cookies too. Only browsers send an origin."""
    origin = request.headers.get("origin")
    return origin is None or origin.partition("://")[2] == request.headers.get("host")
