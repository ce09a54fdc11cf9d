"""A UDP socket that is polled and never waits.

It is not asyncio's, which on Windows stops receiving for good after a send to a closed port.
"""

import socket
from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from shared_engine.net.direct.endpoints import Datagram, Endpoint

_LARGEST: Final = 1200
_MOST_AT_ONCE: Final = 256
"""So that a flood cannot hold up a tick."""


class UdpSocket:
    def __init__(self, host: str = "", port: int = 0) -> None:
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self._socket.bind((host, port))
        except OSError:
            self._socket.close()
            raise
        self._socket.setblocking(False)
        self.port: int = self._socket.getsockname()[1]

    def arrivals(self) -> Iterator[Datagram]:
        for _ in range(_MOST_AT_ONCE):
            try:
                data, source = self._socket.recvfrom(_LARGEST)
            except BlockingIOError:
                return
            except OSError:  # Windows reports here a closed port, or a datagram that is too long
                continue
            yield Datagram(data, Endpoint(*source))

    def send(self, datagram: Datagram) -> None:
        with suppress(OSError):  # which is one more way to lose a datagram
            self._socket.sendto(datagram.data, tuple(datagram.endpoint))

    def close(self) -> None:
        self._socket.close()
