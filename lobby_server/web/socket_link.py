"""A WebSocket as a `Link`: sending only queues, so a slow reader can hold up nobody else."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Final

from aiohttp import web

_MOST_QUEUED_BYTES: Final = 4 << 20  # room for the recap of a match to 100
_CLOSE_SECONDS: Final = 2.0


class SocketLink:
    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self._socket = socket
        self._transport = transport
        self._queue: deque[bytes] = deque()
        self._queued_bytes = 0
        self._closing = False
        self._work = asyncio.Event()

    def send(self, data: bytes) -> None:
        if self._closing:
            return
        if self._queued_bytes > _MOST_QUEUED_BYTES:
            self._queue.clear()
            self._transport.abort()
            self.close()
            return
        self._queue.append(data)
        self._queued_bytes += len(data)
        self._work.set()

    def close(self) -> None:
        if not self._closing:
            self._closing = True
            self._work.set()
            # A polite close would wait for ever on a client that has stopped reading.
            asyncio.get_running_loop().call_later(_CLOSE_SECONDS, self._abort)

    async def write(self) -> None:
        """Send what is queued, until the link closes."""
        with suppress(ConnectionError):
            while self._queue or not self._closing:
                await self._work.wait()
                self._work.clear()
                while self._queue:
                    data = self._queue.popleft()
                    self._queued_bytes -= len(data)
                    await self._socket.send_bytes(data)
            await self._socket.close()

    def _abort(self) -> None:
        if not self._transport.is_closing() or self._transport.get_write_buffer_size():
            self._transport.abort()
