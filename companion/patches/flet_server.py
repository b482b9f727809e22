"""Flet's server fails when it sends to a page that has gone."""

from contextlib import suppress
from typing import Any

from flet.messaging.protocol import Message as FletMessage
from flet_web.fastapi.flet_app import FletApp
from starlette.types import ASGIApp, Message, Receive, Scope, Send

enqueue = FletApp.send_message


def ignore_closed_pages(app: ASGIApp) -> ASGIApp:
    """Drop messages to a page that has gone. If sending one failed, Flet would never free it."""
    FletApp.send_message = _enqueue_if_there  # type: ignore[method-assign]

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_if_there(message: Message) -> None:
            with suppress(OSError):
                await send(message)

        await app(scope, receive, send_if_there if scope["type"] == "websocket" else send)

    return wrapped


def _enqueue_if_there(self: Any, message: FletMessage) -> None:
    """The queue goes a moment before the page is told, and a redraw can fall in between."""
    if self._FletApp__send_queue is not None:
        enqueue(self, message)
