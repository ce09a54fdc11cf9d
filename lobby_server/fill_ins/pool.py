"""The lobby's CPU budget: a fixed number of worker processes, and of seats among them."""

import asyncio
import itertools
import logging
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Final, Protocol

from lobby_server.fill_ins.worker import LENGTH_BYTES, Order, framed
from shared_engine.codec import encode

_ANSWER_SECONDS: Final = 10.0
_RESTART_SECONDS: Final = 0.5
logger = logging.getLogger(__name__)


class Worker(Protocol):
    @property
    def lives_lost(self) -> int:
        """How often it has died, and forgotten its jobs."""

    def ask(self, order: Order) -> Future[bytes]:
        """The answer is empty if the worker dies first."""


class Pool:
    def __init__(self, workers: Sequence[Worker], seats: int) -> None:
        self._workers = workers
        self._seats = seats
        self._jobs: dict[int, Worker] = {}
        self._serials = itertools.count()

    @property
    def hired(self) -> int:
        return len(self._jobs)

    @property
    def free(self) -> int:
        return self._seats - len(self._jobs) if self._workers else 0

    def hire(self) -> tuple[int, Worker] | None:
        if not self.free:
            return None
        load, job = Counter(self._jobs.values()), next(self._serials)
        self._jobs[job] = min(self._workers, key=load.__getitem__)
        return job, self._jobs[job]

    def dismiss(self, job: int) -> None:
        self._jobs.pop(job).ask(Order(job))


class WorkerProcess:
    """Started at its first order, and again if it dies or hangs."""

    def __init__(self) -> None:
        self.lives_lost = 0
        self._orders: asyncio.Queue[tuple[Order, Future[bytes]]] = asyncio.Queue()
        self._process: asyncio.subprocess.Process | None = None

    def ask(self, order: Order) -> Future[bytes]:
        answer: Future[bytes] = Future()
        self._orders.put_nowait((order, answer))
        return answer

    async def serve(self) -> None:
        """Until cancelled."""
        try:
            while True:
                order, answer = await self._orders.get()
                try:
                    answer.set_result(await asyncio.wait_for(self._put(order), _ANSWER_SECONDS))
                except (OSError, EOFError, RuntimeError) as error:  # the last: uvloop's closed pipe
                    logger.error("a fill-in worker failed", extra={"cause": repr(error)})
                    await self._stop()
                    await asyncio.sleep(_RESTART_SECONDS)
                    self.lives_lost += 1
                    answer.set_result(b"")
                    while not self._orders.empty():
                        self._orders.get_nowait()[1].set_result(b"")
        finally:
            await self._stop()

    async def _put(self, order: Order) -> bytes:
        if not self._process:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "lobby_server.fill_ins.worker"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the lobby alone
            )
            logger.info("started a fill-in worker", extra={"pid": self._process.pid})
        orders, answers = self._process.stdin, self._process.stdout
        assert orders and answers  # noqa: PT018
        orders.write(framed(encode(order)))
        length = int.from_bytes(await answers.readexactly(LENGTH_BYTES), "big")
        return await answers.readexactly(length)

    async def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
