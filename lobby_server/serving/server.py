"""Runs a lobby on a port until it is told to stop."""

import asyncio
import errno
import gc
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Final

from aiohttp import web

from lobby_server.admin import accounts
from lobby_server.cluster import joining
from lobby_server.config import Config
from lobby_server.fill_ins.pool import Pool, WorkerProcess
from lobby_server.lobby import Lobby
from lobby_server.monitor import Monitor
from lobby_server.pending import Tasks
from lobby_server.services import Services
from lobby_server.serving import upkeep
from lobby_server.serving.lifetime import Lifetime
from lobby_server.serving.tunnel import tunnel_to
from lobby_server.serving.udp_port import reflecting
from lobby_server.storage import event_rows, player_rows, secret_rows
from lobby_server.storage.archive import Archive
from lobby_server.storage.database import FILE_NAME, Database
from lobby_server.web import download
from lobby_server.web.routes import new_app
from shared_engine.errors import OjamaError
from shared_engine.match import Match
from shared_engine.net.invite import lobby_url, own_url
from shared_engine.net.keys import fingerprint
from shared_engine.net.messages import Cause
from shared_engine.system import files

_TICK_SECONDS: Final = 0.05
_SHUTDOWN_SECONDS: Final = 3.0
_IDLE_SECONDS: Final = 15.0
_LOOPBACK: Final = ("127.0.0.1/32", "::1/128")
logger = logging.getLogger(__name__)

OnReady = Callable[[str, str | None], None]
"""Given the address listened on, and the admin's set-up link if there is no password yet."""


async def serve(config: Config, on_ready: OnReady, owner: bytes | None, *, tunnel: bool) -> None:
    download.check(config)
    lifetime = Lifetime(owner)
    if tunnel:  # it connects from this computer, and says for whom
        config.trusted_proxy += _LOOPBACK
    async with _real_services(config) as services, AsyncExitStack() as stack:
        services.register.owner = fingerprint(owner) if owner else ""
        lobby = Lobby(services)
        lobby.rooms.book(await services.database.read(event_rows.load))
        monitor = Monitor(lobby)
        port = await stack.enter_async_context(_listening(lobby, monitor))
        local_url = own_url(config.host, port)
        if lobby.node:
            await stack.enter_async_context(joining.taking_part(lobby, lobby.node, port))
        setup_url = local_url if owner else config.public_url or local_url
        if tunnel:
            lost = "the link over the internet has closed; host again to get a new one"
            on_lost = partial(lobby.announce, Cause.LOBBY_FAULT, lost)
            config.public_url = await stack.enter_async_context(tunnel_to(local_url, on_lost))
        else:  # a tunnel carries no UDP
            udp = config.udp_host or config.host, config.udp_port or port
            await stack.enter_async_context(reflecting(services.reflector, *udp))
        token = await services.database.write(accounts.invite_admin_if_new)
        gc.freeze()  # so that no collection pauses play to look through the libraries again
        on_ready(lobby_url(config.host, port), token and accounts.setup_link(setup_url, token))
        _log_start(services)
        while lifetime.goes_on(lobby):
            due = time.perf_counter() + _TICK_SECONDS
            await asyncio.sleep(_TICK_SECONDS)
            monitor.note_tick(max(0.0, time.perf_counter() - due))
            lobby.tick()


def _log_start(services: Services) -> None:
    store = services.config.store
    facts = {
        "database": str(store.resolve() / FILE_NAME if isinstance(store, Path) else store),
        "identity": fingerprint(services.key.public),
        "udp_port": services.reflector.port,
    }
    logger.info("lobby started", extra=facts)


@asynccontextmanager
async def _real_services(config: Config) -> AsyncIterator[Services]:
    async with Database.opened(config.store) as database:
        key = await database.write(secret_rows.lobby_key)
        tasks, workers = Tasks(), [WorkerProcess() for _ in range(config.fill_in_workers)]
        services = Services(
            config=config,
            key=key,
            database=database,
            archive=Archive(database, tasks),
            register=await database.read(player_rows.load_register),
            cpus=Pool(workers, config.max_fill_ins),
            start=tasks,
            save_desync=partial(upkeep.save_desync, config.folder / "desyncs"),
            exchange=joining.exchange_for(config, key) if config.redis else None,
        )
        endless = [*(worker.serve() for worker in workers), upkeep.prune_replays(services)]
        running = [asyncio.create_task(work) for work in endless]
        try:
            yield services
        finally:
            for task in running:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)
            await _store_the_rest(services, tasks)
            if services.exchange:
                await services.exchange.close()


async def _store_the_rest(services: Services, tasks: Tasks) -> None:
    """What the database will not take is left beside it, as replays."""
    archive, failures = services.archive, services.archive.failures
    while tasks.running or (len(archive) and archive.failures == failures):
        await asyncio.gather(*tasks.running, return_exceptions=True)
        await asyncio.sleep(0.01)
        archive.tick(services.now())
    for deposit in archive:
        if isinstance(match := deposit.arguments[0], Match):
            logger.error("a match was never stored", extra={"match": match.id})
            upkeep.save_replay(services.config.folder / "unstored", match.id, match)


@asynccontextmanager
async def _listening(lobby: Lobby, monitor: Monitor) -> AsyncIterator[int]:
    runner = web.AppRunner(
        new_app(lobby, monitor),
        access_log=None,  # it would hold room codes and set-up tokens
        shutdown_timeout=_SHUTDOWN_SECONDS,
        keepalive_timeout=_IDLE_SECONDS,
    )
    await runner.setup()
    try:
        await _listen(runner, lobby.services.config.host, lobby.services.config.port)
        yield runner.addresses[0][1]
    finally:
        lobby.shut_down()
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port, backlog=1024).start()
    except UnicodeError:
        raise OjamaError(f"cannot listen on {host}: that is not an address") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise OjamaError(f"port {port} is already in use; choose another with --port") from None
        cause = files.reason(error)
        if error.errno is None or error.errno == errno.EADDRNOTAVAIL:
            cause = "that is not an address of this computer"
        raise OjamaError(f"cannot listen on {host}, port {port}: {cause}") from None
