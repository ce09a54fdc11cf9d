"""Runs a lobby on a port until it is told to stop."""

import asyncio
import errno
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final

from aiohttp import web

from lobby_server.lobby import Lobby
from lobby_server.routes import new_app
from lobby_server.services import Services
from shared_engine import replay
from shared_engine.errors import OjamaError
from shared_engine.match import Match
from shared_engine.net.invite import lobby_url
from shared_engine.system import files, key_file

_TICK_SECONDS: Final = 0.05
_SHUTDOWN_SECONDS: Final = 3.0
logger = logging.getLogger(__name__)


async def serve(
    host: str, port: int, data: Path, *, on_ready: Callable[[str], None], attended: bool = False
) -> None:
    """An `attended` lobby stops once its standard input has closed and no match is running."""
    key = key_file.load_or_create(data / "lobby-key.pem")
    lobby = Lobby(Services(key, time.perf_counter, partial(_save_desync, data / "desyncs")))
    # The access log would hold room codes, which are secrets.
    runner = web.AppRunner(new_app(lobby), access_log=None, shutdown_timeout=_SHUTDOWN_SECONDS)
    await runner.setup()
    stopped, orphaned = threading.Event(), threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopped.set())
    if attended:
        threading.Thread(target=_await_end_of_input, args=[orphaned], daemon=True).start()
    try:
        await _listen(runner, host, port)
        on_ready(lobby_url(host, runner.addresses[0][1]))
        while not stopped.is_set() and (lobby.playing or not orphaned.is_set()):
            await asyncio.sleep(_TICK_SECONDS)
            lobby.tick()
    finally:
        lobby.shut_down()
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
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


def _await_end_of_input(ended: threading.Event) -> None:
    # The raw descriptor: a thread that holds the buffer's lock would abort the interpreter's exit.
    with suppress(OSError):
        while os.read(sys.stdin.fileno(), 1024):
            pass
    ended.set()


def _save_desync(folder: Path, name: str, match: Match) -> None:
    try:
        files.write(folder / f"{name}{replay.SUFFIX}", replay.dump(match), replace=True)
    except OjamaError as error:
        logger.error("%s", error)
