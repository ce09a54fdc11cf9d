"""Runs a lobby on a port until it is told to stop."""

import asyncio
import errno
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from aiohttp import web

from lobby_server.config import Config
from lobby_server.fill_ins.pool import Pool, WorkerProcess
from lobby_server.lifetime import Lifetime
from lobby_server.lobby import Lobby
from lobby_server.services import Services, Tasks
from lobby_server.storage.store import Store
from lobby_server.tunnel import tunnel_to
from lobby_server.web.routes import new_app
from shared_engine import replay
from shared_engine.errors import OjamaError
from shared_engine.match import Match
from shared_engine.net.invite import lobby_url, own_url
from shared_engine.net.messages import Cause
from shared_engine.system import files

_TICK_SECONDS: Final = 0.05
_SHUTDOWN_SECONDS: Final = 3.0
logger = logging.getLogger(__name__)


class Site(NamedTuple):
    host: str
    port: int
    tunnel: bool = False


async def serve(
    lobby: Lobby, site: Site, lifetime: Lifetime, on_ready: Callable[[str], None]
) -> None:
    # The access log would hold room codes, which are secrets.
    runner = web.AppRunner(new_app(lobby), access_log=None, shutdown_timeout=_SHUTDOWN_SECONDS)
    await runner.setup()
    async with AsyncExitStack() as stack:
        try:
            await _listen(runner, site)
            port = runner.addresses[0][1]
            if site.tunnel:
                lost = "the link over the internet has closed; host again to get a new one"
                on_lost = partial(lobby.announce, Cause.LOBBY_FAULT, lost)
                link = await stack.enter_async_context(tunnel_to(own_url(site.host, port), on_lost))
                lobby.services.config.public_url = link
                logger.info("reachable at %s", link)
            on_ready(lobby_url(site.host, port))
            while lifetime.goes_on(lobby):
                await asyncio.sleep(_TICK_SECONDS)
                lobby.tick()
        finally:
            lobby.shut_down()
            await runner.cleanup()


@asynccontextmanager
async def real_services(config: Config, data: Path) -> AsyncIterator[Services]:
    store, tasks = await Store.open(data), Tasks()
    workers = [WorkerProcess() for _ in range(config.fill_in_workers)]
    serving = [asyncio.create_task(worker.serve()) for worker in workers]
    try:
        cpus = Pool(workers, config.max_fill_ins)
        save_desync = partial(_save_desync, data / "desyncs")
        yield Services(config, await store.key(), store, cpus, tasks, save_desync)
    finally:
        for task in serving:
            task.cancel()
        await asyncio.gather(*serving, *tasks.running, return_exceptions=True)
        await store.close()


async def _listen(runner: web.AppRunner, site: Site) -> None:
    host, port, _ = site
    try:
        await web.TCPSite(runner, host, port).start()
    except UnicodeError:
        raise OjamaError(f"cannot listen on {host}: that is not an address") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise OjamaError(f"port {port} is already in use; choose another with --port") from None
        cause = files.reason(error)
        if error.errno is None or error.errno == errno.EADDRNOTAVAIL:
            cause = "that is not an address of this computer"
        raise OjamaError(f"cannot listen on {host}, port {port}: {cause}") from None


def _save_desync(folder: Path, name: str, match: Match) -> None:
    try:
        files.write(folder / f"{name}{replay.SUFFIX}", replay.dump(match), replace=True)
    except OjamaError as error:
        logger.error("%s", error)
