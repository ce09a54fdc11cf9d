"""Every address that a lobby answers."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Final

from aiohttp import WSMsgType, web

from lobby_server.lobby import Lobby
from lobby_server.web.pages import Pages
from lobby_server.web.socket_link import SocketLink
from shared_engine.net.messages import Cause

MAX_MESSAGE_BYTES: Final = 16 << 10
_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'",
    "Referrer-Policy": "no-referrer",  # addresses hold room codes
    "X-Content-Type-Options": "nosniff",
}


def new_app(lobby: Lobby) -> web.Application:
    app, pages = web.Application(), Pages(lobby)
    app.add_routes(
        [
            web.get("/ws", partial(_socket, lobby)),
            web.get("/healthz", _health),
            web.get("/", pages.front),
            web.get("/r/{code}", pages.invite),
            web.get("/score/{code}", pages.score),
            web.get("/replays/{match:[0-9a-f]+}.ojr", pages.replay),
            web.static("/static", Path(__file__).with_name("static")),
        ]
    )
    app.on_response_prepare.append(_add_headers)
    return app


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def _health(_: web.Request) -> web.Response:
    return web.Response(text="ok\n")


async def _socket(lobby: Lobby, request: web.Request) -> web.WebSocketResponse:
    # Compression would cost 130 KB a connection, for messages of a dozen bytes.
    socket = web.WebSocketResponse(compress=False, max_msg_size=MAX_MESSAGE_BYTES + 1)
    await socket.prepare(request)
    if request.transport is None:
        return socket
    link = SocketLink(socket, request.transport)
    writer = asyncio.create_task(link.write())
    peer = lobby.connect(link)
    try:
        async for message in socket:
            if message.type is WSMsgType.BINARY:
                lobby.receive(peer, message.data)
            elif message.type is WSMsgType.TEXT:
                lobby.refuse(peer, Cause.MALFORMED, "the lobby takes binary messages, not text")
    finally:
        lobby.disconnect(peer)
        await writer
    return socket
