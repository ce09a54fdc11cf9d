"""A WebSocket as a `Link`. Sending never waits, so a slow reader can hold up nobody else.

aiohttp can only send from a task, and waking one for each dozen bytes cost more than all of the
refereeing. So a message's frame, whose header is 2 to 10 bytes, is written to the transport here.
"""

import asyncio
import struct
from typing import Final

MOST_QUEUED_BYTES: Final = 4 << 20  # room for the recap of a match to 100
_CLOSE_SECONDS: Final = 2.0
_BINARY: Final = 0x82
_CLOSE_FRAME: Final = b"\x88\x02\x03\xe8"
_SHORT_HEADERS: Final = tuple(bytes((_BINARY, length)) for length in range(126))


def _header(length: int) -> bytes:
    if length < 1 << 16:
        return struct.pack("!BBH", _BINARY, 126, length)
    return struct.pack("!BBQ", _BINARY, 127, length)


class SocketLink:
    __slots__ = ("_open", "_transport")

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._open = True

    def send(self, data: bytes) -> None:
        transport, length = self._transport, len(data)
        if not self._open or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MOST_QUEUED_BYTES:
            transport.abort()
        else:
            transport.write((_SHORT_HEADERS[length] if length < 126 else _header(length)) + data)

    def close(self) -> None:
        """The client answers the close frame, unless it has stopped reading."""
        if self._open and not self._transport.is_closing():
            self._transport.write(_CLOSE_FRAME)
        if self._open:
            self._open = False
            asyncio.get_running_loop().call_later(_CLOSE_SECONDS, self._abort)

    def _abort(self) -> None:
        if not self._transport.is_closing() or self._transport.get_write_buffer_size():
            self._transport.abort()
