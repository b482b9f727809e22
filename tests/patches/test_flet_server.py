import asyncio

import msgpack
import pytest
from flet.messaging.protocol import Message, MessageAction
from flet_web.fastapi.flet_app import FletApp
from starlette.websockets import WebSocket

from companion.patches.flet_server import enqueue, ignore_closed_pages
from tests.drivers.wire import REGISTER


@pytest.mark.anyio
async def test_a_message_for_a_page_that_has_just_gone_is_dropped():
    hello = [REGISTER, {"session_id": None, "page_name": "", "page": {"route": "/"}}]
    incoming = [
        {"type": "websocket.connect"},
        {"type": "websocket.receive", "bytes": b"\0" + msgpack.packb(hello)},
        {"type": "websocket.disconnect", "code": 1001},
    ]
    sent = []

    async def receive():
        return incoming.pop(0)

    async def send(message):
        sent.append(message.get("bytes", b""))

    async def main(page):
        pass

    async def serve(scope, receive, send):
        connection = FletApp(asyncio.get_running_loop(), None, main, None)
        await connection.handle(WebSocket(scope, receive, send))
        connection.send_message(Message(MessageAction.PATCH_CONTROL, "late"))
        with pytest.raises(AttributeError):  # else Flet no longer needs the patch
            enqueue(connection, Message(MessageAction.PATCH_CONTROL, "late"))

    await ignore_closed_pages(serve)(
        {"type": "websocket", "path": "/ws", "headers": []}, receive, send
    )
    assert any(b"session_id" in frame for frame in sent)
    assert not any(b"late" in frame for frame in sent)
