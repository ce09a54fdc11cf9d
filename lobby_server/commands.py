"""The `ojama-lobby` command."""

import asyncio
import logging
from pathlib import Path
from typing import Annotated, Final

import platformdirs
import typer

from lobby_server import server
from shared_engine.net.invite import DEFAULT_PORT
from shared_engine.system import command_line

READY_PREFIX: Final = "Listening on "

app = command_line.new_app("Run a lobby for Ojama: rooms, the relay and the referee.")


@app.callback()
def _lobby(_version: command_line.Version = False) -> None:
    pass


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 is every network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the lobby keeps its key and records.")
    ] = None,
    attended: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Serve until interrupted."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    folder = data or platformdirs.user_data_path("ojama-lobby", appauthor=False)
    asyncio.run(server.serve(host, port, folder, on_ready=_say_ready, attended=attended))


def _say_ready(url: str) -> None:
    print(READY_PREFIX + url, flush=True)


def main() -> None:
    command_line.run(app, "ojama-lobby")
