"""Writes that a match must not wait long for. They are kept, and tried again until they succeed."""

import logging
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Final

from sqlalchemy import Connection

from lobby_server.pending import Pending, Starter
from lobby_server.storage.claims import Write, claims_of
from lobby_server.storage.database import Database, StorageError

_BATCH: Final = 50
_RETRY_SECONDS: Final = 2.0
_MOST_WAITING: Final = 20_000
logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Deposit:
    work: Callable[..., Any]
    arguments: tuple[object, ...]
    stored: bool = False
    answer: Any = None


class Archive:
    def __init__(self, database: Database, start: Starter) -> None:
        self.fault = ""
        """Why writing is failing, while it is."""
        self.failures = 0
        self._database = database
        self._start = start
        self._waiting: dict[Hashable, Deposit] = {}
        self._batch: dict[Hashable, Deposit] = {}
        self._writing: Pending[list[object]] | None = None
        self._retry_at = float("-inf")
        self._suspects = 0
        """How many writes to try one by one, as one of them spoils any batch that it is in."""

    def __iter__(self) -> Iterator[Deposit]:
        return iter(self._waiting.values())

    def __contains__(self, name: Hashable) -> bool:
        return name in self._waiting

    def __len__(self) -> int:
        return len(self._waiting)

    def put(self, name: Hashable, work: Callable[..., Any], *arguments: object) -> Deposit:
        """It takes the place of one of that name that has yet to be written."""
        deposit = self._waiting[name] = Deposit(work, arguments)
        if len(self._waiting) > _MOST_WAITING:
            logger.error("too much is waiting to be stored, so the oldest is dropped")
            del self._waiting[next(iter(self._waiting))]
        return deposit

    def tick(self, now: float) -> None:
        if self._writing and self._writing.done():
            self._note_outcome(self._writing, now)
        if self._waiting and not self._writing and now >= self._retry_at:
            self._batch = dict(islice(self._waiting.items(), 1 if self._suspects else _BATCH))
            writes = [(deposit.work, deposit.arguments) for deposit in self._batch.values()]
            writing = self._database.write_claiming(claims_of(writes), _write, writes)
            self._writing = self._start(writing)

    def _note_outcome(self, writing: Pending[list[object]], now: float) -> None:
        self._writing = None
        try:
            for deposit, answer in zip(self._batch.values(), writing.result(), strict=True):
                deposit.stored, deposit.answer = True, answer
        except StorageError as error:
            if not self.fault:
                logger.error("results cannot be stored", extra={"cause": str(error)})
            self.fault, self._retry_at = str(error), now + _RETRY_SECONDS
            self.failures += 1
            return
        except Exception:
            if len(self._batch) > 1:
                self._suspects = len(self._batch)
                return
            logger.exception("a write can never succeed, and is dropped")
        self._suspects = max(0, self._suspects - 1)
        if self.fault:
            logger.info("results are being stored again")
        self.fault = ""
        for name, deposit in self._batch.items():
            if self._waiting.get(name) is deposit:
                del self._waiting[name]
        self._batch = {}


def _write(connection: Connection, writes: Sequence[Write]) -> list[object]:
    return [work(connection, *arguments) for work, arguments in writes]
