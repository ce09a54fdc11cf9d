"""The socket on which the lobby reflects addresses."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Final

from lobby_server.matches.reflector import Reflector
from shared_engine.system.files import reason
from shared_engine.system.udp import UdpSocket

_POLL_SECONDS: Final = 0.05
logger = logging.getLogger(__name__)


@asynccontextmanager
async def reflecting(reflector: Reflector, host: str, port: int) -> AsyncIterator[None]:
    """A lobby that cannot have the port goes on without it."""
    try:
        socket = UdpSocket(host, port)
    except OSError as error:
        cause = {"port": port, "cause": reason(error)}
        logger.warning("no UDP port, so every match goes by the relay", extra=cause)
        socket = None
    if not socket:
        yield
        return
    reflector.port = socket.port
    answering = asyncio.create_task(_answer(reflector, socket))
    with closing(socket):
        try:
            yield
        finally:
            answering.cancel()


async def _answer(reflector: Reflector, socket: UdpSocket) -> None:
    while True:
        for answer in filter(None, map(reflector.answer, socket.arrivals())):
            socket.send(answer)
        await asyncio.sleep(_POLL_SECONDS)
