"""A WebSocket served by a thread of its own, so that the game loop never waits on the network."""

import asyncio
import queue
import socket
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple

import aiohttp

from shared_engine.system.files import reason

_CONNECT_SECONDS: Final = 8.0
_CLOSE_SECONDS: Final = 1.0


class Opened(NamedTuple):
    at: float


class Arrived(NamedTuple):
    data: bytes
    at: float
    """Stamped on arrival, so that pings do not count the wait for the next drawn frame."""


class Closed(NamedTuple):
    cause: str


class Connection:
    def __init__(self, lobby: str) -> None:
        self._lobby = lobby
        self._events: queue.SimpleQueue[Opened | Arrived | Closed] = queue.SimpleQueue()
        self._outgoing: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="connection", daemon=True)
        self._thread.start()

    def poll(self) -> Iterator[Opened | Arrived | Closed]:
        while not self._events.empty():
            yield self._events.get()

    def send(self, data: bytes) -> None:
        self._post(data)

    def close(self, *, wait: bool) -> None:
        """Send what is left, and hang up."""
        self._post(None)
        if wait:
            self._thread.join(_CLOSE_SECONDS)

    def _post(self, data: bytes | None) -> None:
        with suppress(RuntimeError):  # the loop has ended, and `poll` will say why
            self._loop.call_soon_threadsafe(self._outgoing.put_nowait, data)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            self._events.put(Closed(runner.run(self._converse())))

    async def _converse(self) -> str:
        async with aiohttp.ClientSession() as http:
            try:
                async with asyncio.timeout(_CONNECT_SECONDS):
                    websocket = await http.ws_connect(f"{self._lobby}/ws")
            except (aiohttp.ClientError, OSError, ValueError) as error:
                return f"cannot reach a lobby at {self._lobby}: {_explain(error)}"
            self._events.put(Opened(time.perf_counter()))
            writer = asyncio.create_task(self._write(websocket))
            async for message in websocket:
                if message.type is aiohttp.WSMsgType.BINARY:
                    self._events.put(Arrived(message.data, time.perf_counter()))
            writer.cancel()
        return f"the connection to the lobby at {self._lobby} was lost"

    async def _write(self, websocket: aiohttp.ClientWebSocketResponse) -> None:
        with suppress(ConnectionError, aiohttp.ClientError):
            while (data := await self._outgoing.get()) is not None:
                await websocket.send_bytes(data)
            await websocket.close()


def _explain(error: BaseException) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return "its TLS certificate cannot be trusted"
    if isinstance(error, aiohttp.ClientConnectorError):
        error = error.os_error
    match error:
        case ConnectionRefusedError():
            return "nothing is listening there; check the address, and that the host is running"
        case socket.gaierror():
            return "no computer has that name"
        case TimeoutError():
            return "no answer; check the address, the network and the host's firewall"
        case ssl.SSLError():
            return "it does not speak TLS; try http:// in place of https://"
        case aiohttp.WSServerHandshakeError(status=429):
            return "it has had too many requests from your address; wait a moment"
        case aiohttp.WSServerHandshakeError():
            return f"what answers there is not an Ojama lobby (HTTP status {error.status})"
        case OSError():
            return reason(error)
        case _:
            return "what answers there is not an Ojama lobby"
