"""The thinnest WebSocket client, since one core has to be a thousand of them."""

import asyncio
import struct

from shared_engine.codec import encode
from tests.support.programs import LOOPBACK

UPGRADE = (
    "GET {path} HTTP/1.1\r\nHost: lobby\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
NO_MASK = bytes(4)
LONG_LENGTHS = {126: struct.Struct("!H"), 127: struct.Struct("!Q")}


class Socket(asyncio.Protocol):
    def __init__(self):
        self.transport = None
        self.lost = False
        self._buffer = b""
        self._upgraded = asyncio.Event()

    async def connect(self, port, path="/ws"):
        await asyncio.get_running_loop().create_connection(lambda: self, LOOPBACK, port)
        self.transport.write(UPGRADE.format(path=path).encode())
        await asyncio.wait_for(self._upgraded.wait(), 30)

    def send(self, message):
        data = encode(message)
        size = bytes([0x80 | len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
        self.transport.write(b"\x82" + size + NO_MASK + data)

    def take(self, data):
        raise NotImplementedError

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, _error):
        self.lost = True

    def data_received(self, data):
        buffer, at = self._buffer + data, 0
        if not self._upgraded.is_set():
            head, _, buffer = buffer.partition(b"\r\n\r\n")
            assert b" 101 " in head, head
            self._upgraded.set()
        while len(buffer) - at >= 2:
            length, start = buffer[at + 1], at + 2
            if long := LONG_LENGTHS.get(length):
                if len(buffer) < start + long.size:
                    break
                (length,), start = long.unpack_from(buffer, start), start + long.size
            if len(buffer) < start + length:
                break
            if buffer[at] == 0x82:
                self.take(buffer[start : start + length])
            at = start + length
        self._buffer = buffer[at:]
