"""Work that a page or the dashboard has done on other nodes. A lone lobby just does it itself."""

import asyncio
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, Final, Generic, TypeVar, get_type_hints

from msgspec import Raw, Struct

from lobby_server.cluster.exchange import Exchange, ExchangeError
from lobby_server.lobby import Lobby
from shared_engine.codec import Codec, encode
from shared_engine.errors import DecodeError

_Answer = TypeVar("_Answer")
_REQUEST: Final = Codec[tuple[str, Raw]](tuple[str, Raw])


class Errand(Struct, Generic[_Answer], frozen=True):
    """Its class's name and its fields travel. The answer is read as `carry_out` declares it."""

    def carry_out(self, lobby: Lobby) -> _Answer:
        raise NotImplementedError


async def ask_all(
    lobby: Lobby, errand: Errand[_Answer], names: Collection[str] | None = None
) -> dict[str, _Answer]:
    """Of the nodes named, or of all. Those that do not answer are left out."""
    own, node = lobby.services.node_name, lobby.node
    names = _all_names(lobby) if names is None else names
    answers = {own: errand.carry_out(lobby)} if own in names else {}
    kind = type(errand).__name__

    async def ask(exchange: Exchange, name: str) -> None:
        with suppress(ExchangeError, DecodeError):
            data = await exchange.call(name, encode((kind, errand)))
            answers[name] = _codecs(kind)[1].decode(data)

    if node and not node.roster.fault:
        await asyncio.gather(*(ask(node.exchange, name) for name in names if name != own))
    return {name: answers[name] for name in names if name in answers}


def unheard(lobby: Lobby, answers: Mapping[str, object]) -> str:
    """A sentence to add for staff, if any node did not answer."""
    missing = [name for name in _all_names(lobby) if name not in answers]
    return f" It did not reach these nodes: {', '.join(missing)}." if missing else ""


async def answer(lobby: Lobby, request: bytes) -> bytes:
    kind, fields = _REQUEST.decode(request)
    return encode(_codecs(kind)[0].decode(bytes(fields)).carry_out(lobby))


def _all_names(lobby: Lobby) -> list[str]:
    return [lobby.services.node_name, *(lobby.node.roster.known if lobby.node else ())]


@cache
def _codecs(name: str) -> tuple[Codec[Errand[Any]], Codec[Any]]:
    """For an errand of that kind, and for its answer."""
    for kind in Errand.__subclasses__():
        if kind.__name__ == name:
            return Codec(kind), Codec(get_type_hints(kind.carry_out)["return"])
    raise DecodeError(f"Unknown errand: {name}")
