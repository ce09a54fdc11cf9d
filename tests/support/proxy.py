"""A loopback TCP proxy that delays everything, in order."""

import asyncio
import random
import threading
import time
from contextlib import suppress

from tests.support.programs import LOOPBACK


class Proxy:
    """With both players behind it, `round_trip` and `jitter` hold between the two of them.

    An input crosses it twice on its way to the opponent, so a crossing takes a quarter of the
    round trip, and up to half of the jitter more.
    """

    def __init__(self, target_port, round_trip=0.0, jitter=0.0):
        self._target_port = target_port
        self._delay = round_trip / 4
        self._jitter = jitter / 2
        self._started = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self):
        self._thread.start()
        self._started.wait()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join()

    async def _serve(self):
        self._loop, self._stopped = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._connect, LOOPBACK, 0)
        self.url = f"http://{LOOPBACK}:{server.sockets[0].getsockname()[1]}"
        self._started.set()
        await self._stopped.wait()
        server.close()

    async def _connect(self, client_reader, client_writer):
        writers = [client_writer]
        try:
            with suppress(OSError, asyncio.CancelledError):
                lobby_reader, lobby_writer = await asyncio.open_connection(
                    LOOPBACK, self._target_port
                )
                writers.append(lobby_writer)
                await asyncio.gather(
                    self._carry(client_reader, lobby_writer),
                    self._carry(lobby_reader, client_writer),
                )
        finally:
            for writer in writers:
                writer.close()

    async def _carry(self, reader, writer):
        flying = asyncio.Queue()
        delivery = asyncio.create_task(self._deliver(flying, writer))
        data = b"..."
        while data:
            try:
                data = await reader.read(1 << 16)
            except OSError:
                data = b""
            flying.put_nowait(
                (time.monotonic() + self._delay + random.uniform(0, self._jitter), data)
            )
        await delivery

    @staticmethod
    async def _deliver(flying, writer):
        while True:
            due, data = await flying.get()
            await asyncio.sleep(due - time.monotonic())
            if not data or writer.is_closing():
                writer.close()
                return
            writer.write(data)
