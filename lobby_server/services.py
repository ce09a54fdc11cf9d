"""All that the lobby's logic takes from the outside world, so that tests can stand in for it."""

import asyncio
import itertools
import secrets
import time
from collections.abc import Callable, Coroutine, Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from lobby_server.config import Config
from lobby_server.fill_ins.pool import Pool
from lobby_server.storage.store import Store
from shared_engine.match import Match
from shared_engine.net.keys import Key

_Value = TypeVar("_Value")
_Value_co = TypeVar("_Value_co", covariant=True)


class Pending(Protocol[_Value_co]):
    """Work going on elsewhere. The lobby looks in on it as it ticks, and never waits."""

    def done(self) -> bool: ...

    def result(self) -> _Value_co: ...


class Starter(Protocol):
    def __call__(self, work: Coroutine[Any, Any, _Value], /) -> Pending[_Value]: ...


class Tasks:
    """Starts work on the event loop, and keeps hold of it until it is done."""

    def __init__(self) -> None:
        self.running: set[asyncio.Task[Any]] = set()

    def __call__(self, work: Coroutine[Any, Any, _Value], /) -> Pending[_Value]:
        task = asyncio.create_task(work)
        self.running.add(task)
        task.add_done_callback(self.running.discard)
        return task


@dataclass(frozen=True)
class Services:
    config: Config
    key: Key
    store: Store
    cpus: Pool
    start: Starter
    save_desync: Callable[[str, Match], None]
    """Keeps the match so far under a name, for whoever will look into it."""
    now: Callable[[], float] = time.perf_counter
    unix_time: Callable[[], float] = time.time
    random_below: Callable[[int], int] = secrets.randbelow
    serials: Iterator[int] = field(default_factory=lambda: itertools.count(1))
