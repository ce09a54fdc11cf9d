"""The lobby that a host runs: a child process, so a frozen window does not stop the referee."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

from client.online.addresses import own_addresses
from client.plans import EVERY_NETWORK, THIS_COMPUTER
from lobby_server.commands import READY_PREFIX
from shared_engine.errors import OjamaError
from shared_engine.net.invite import DEFAULT_PORT, lobby_url
from shared_engine.system.files import reason

_LOOPBACK_OF: Final = {EVERY_NETWORK: THIS_COMPUTER, "::": "::1"}
_EXIT_SECONDS: Final = 0.5


class OwnLobby:
    """It goes when this process does, but only once any match in it has ended."""

    def __init__(self, folder: Path, address: str, port: int | None) -> None:
        try:
            self._process, port = _start(folder, address, DEFAULT_PORT if port is None else port)
        except OjamaError:
            if port is not None:
                raise
            self._process, port = _start(folder, address, 0)
        self.url = lobby_url(_LOOPBACK_OF.get(address, address), port)
        others = own_addresses() if address == EVERY_NETWORK else []
        self.shared_url = lobby_url(others[0], port) if others else self.url

    def release(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.communicate(timeout=_EXIT_SECONDS)


def _start(folder: Path, address: str, port: int) -> tuple["subprocess.Popen[str]", int]:
    options = [f"--host={address}", f"--port={port}", f"--data={folder}", "--attended"]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "lobby.log").open("a+b") as log:
            log_start = log.tell()
            process = subprocess.Popen(
                [sys.executable, "-P", "-X", "utf8", "-m", "lobby_server", "serve", *options],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                start_new_session=True,  # Ctrl-C is for the game alone
            )
            ready = process.stdout.readline() if process.stdout else ""
            if ready.startswith(READY_PREFIX):
                return process, urlsplit(ready.removeprefix(READY_PREFIX).strip()).port or port
            process.communicate()
            log.seek(log_start)
            last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
    except OSError as error:
        raise OjamaError(f"cannot start a lobby in {folder}: {reason(error)}") from None
    raise OjamaError(last_words.removeprefix("ojama-lobby: ") or "the lobby stopped as it started")
