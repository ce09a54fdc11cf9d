"""Makes a lobby that is starting one node of a cluster."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from lobby_server.cluster import errands
from lobby_server.cluster.exchange import Exchange, ExchangeError
from lobby_server.cluster.node import Node
from lobby_server.config import Config
from lobby_server.lobby import Lobby
from shared_engine.errors import OjamaError
from shared_engine.net.invite import EVERY_NETWORK, lobby_url
from shared_engine.net.keys import Key, fingerprint
from shared_engine.system.extras import needing


def exchange_for(config: Config, key: Key) -> Exchange:
    with needing("cluster"):
        from lobby_server.cluster.redis_exchange import RedisExchange  # noqa: PLC0415

    return RedisExchange(config.redis, fingerprint(key.public))


@asynccontextmanager
async def taking_part(lobby: Lobby, node: Node, port: int) -> AsyncIterator[None]:
    """It starts even with Redis down, as that must not keep a lobby from coming back."""
    services, config = lobby.services, lobby.services.config
    host = socket.gethostname() if config.host in (EVERY_NETWORK, "::") else config.host
    config.node_url = config.node_url or lobby_url(host, port)
    if namesake := await node.roster.namesake(node.bulletin()):
        raise OjamaError(
            f"the node at {namesake} already has the name that {config.node_url} gives; "
            "choose another --node-url"
        )
    serving = node.exchange.serve(services.node_name, partial(errands.answer, lobby))
    answering = asyncio.create_task(serving)
    await node.beat()
    try:
        yield
    finally:
        answering.cancel()
        await asyncio.gather(answering, return_exceptions=True)
        with suppress(ExchangeError):
            await node.roster.sign_off()
