"""Who a request is from, and how many a caller may make."""

import ipaddress
from typing import Final

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from lobby_server.access.addresses import (
    Address,
    client_address,
    household,
    is_within,
    parse_address,
)
from lobby_server.access.allowance import Allowances
from lobby_server.cluster.exchange import ExchangeError
from lobby_server.config import Config
from lobby_server.services import Services
from lobby_server.storage.database import StorageError

ADDRESS: Final = web.RequestKey[Address]("address")
IS_HTTPS: Final = web.RequestKey[bool]("is_https")
REQUESTS_A_SECOND: Final = 20


def lobby_address(config: Config, request: web.Request) -> str:
    """As the operator gave it, or else as this caller reached it."""
    return config.public_url or f"{'https' if request[IS_HTTPS] else 'http'}://{request.host}"


def identify_callers(services: Services) -> Middleware:
    config = services.config
    proxies = [ipaddress.ip_network(network) for network in config.trusted_proxy]
    # Everyone behind one address may have to reconnect at once.
    requests = Allowances(100 + 2 * config.max_connections_per_address, REQUESTS_A_SECOND)

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        remote, headers = request.remote or "", request.headers
        request[ADDRESS] = client_address(remote, headers.getall("X-Forwarded-For", ()), proxies)
        proxied = is_within(parse_address(remote), proxies)
        request[IS_HTTPS] = request.secure or (
            proxied and headers.get("X-Forwarded-Proto") == "https"
        )
        if not requests[household(request[ADDRESS])].take(services.now()):
            services.totals.refusals["too_many_requests"] += 1
            text = "Too many requests from your address; wait a moment.\n"
            raise web.HTTPTooManyRequests(text=text, headers={"Retry-After": "5"})
        try:
            return await handler(request)
        except StorageError:
            raise web.HTTPServiceUnavailable(text="The lobby cannot use its database.\n") from None
        except ExchangeError:
            raise web.HTTPServiceUnavailable(text="The lobby cannot use Redis.\n") from None

    return middleware
