"""The lobby's HTTP face."""

import asyncio
from typing import Final

from aiohttp import WSMsgType, web

from lobby_server.lobby import Lobby
from lobby_server.socket_link import SocketLink
from shared_engine.net.messages import Cause

MAX_MESSAGE_BYTES: Final = 16 << 10
_LOBBY: Final = web.AppKey("lobby", Lobby)


def new_app(lobby: Lobby) -> web.Application:
    app = web.Application()
    app[_LOBBY] = lobby
    app.add_routes(
        [web.get("/ws", _socket), web.get("/healthz", _health), web.get("/r/{code}", _invite)]
    )
    return app


async def _health(_: web.Request) -> web.Response:
    return web.Response(text="ok\n")


async def _invite(_: web.Request) -> web.Response:
    return web.Response(
        text="This is an invite to a match of Ojama.\n"
        "Start the game, choose Join, and paste this page's whole address.\n"
    )


async def _socket(request: web.Request) -> web.WebSocketResponse:
    # Compression would cost 130 KB a connection, for messages of a dozen bytes.
    socket = web.WebSocketResponse(compress=False, max_msg_size=MAX_MESSAGE_BYTES + 1)
    await socket.prepare(request)
    if request.transport is None:
        return socket
    lobby = request.app[_LOBBY]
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
        link.close()
        await writer
    return socket
