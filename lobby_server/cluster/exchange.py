"""What nodes need of Redis. All of it may be lost at any time, and nodes then put it back."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Protocol

from shared_engine.errors import OjamaError

Answerer = Callable[[bytes], Awaitable[bytes]]


class ExchangeError(OjamaError):
    """Redis cannot be used just now."""


class Exchange(Protocol):
    async def post(self, topic: str, node: str, data: bytes, seconds: float) -> bytes | None:
        """Return the node's post that this one replaces."""

    async def has_post(self, topic: str, node: str) -> bool: ...

    async def read(self, topic: str) -> dict[str, bytes]:
        """The posts that have not expired, by node."""

    async def lease(
        self, holder: str, names: Sequence[str], seconds: float, overruled: Collection[str]
    ) -> list[str]:
        """Take or renew each that is free or an overruled holder's. Return who now holds each."""

    async def release(self, holder: str, names: Sequence[str]) -> None:
        """Those that someone else holds are left alone."""

    async def put(self, name: str, data: bytes | None, seconds: float) -> None:
        """None removes it."""

    async def get(self, name: str) -> bytes | None: ...

    async def call(self, node: str, request: bytes) -> bytes:
        """Return that node's answer."""

    async def serve(self, node: str, answer: Answerer) -> None:
        """Answer the calls that come for a node, until cancelled."""

    async def close(self) -> None: ...
