"""The `ojama-lobby` command. The server is imported only to serve, as that takes a while."""

import asyncio
import logging
from pathlib import Path
from typing import Annotated, Final

import platformdirs
import typer

from lobby_server.config import Config
from shared_engine import registry
from shared_engine.match import MAX_FIRST_TO
from shared_engine.net.invite import DEFAULT_PORT, THIS_COMPUTER, parse_lobby
from shared_engine.system import command_line

READY_PREFIX: Final = "Listening on "

app = command_line.new_app("Run a lobby for Ojama: rooms, quick match, the relay and the referee.")


@app.callback()
def _lobby(_version: command_line.Version = False) -> None:
    pass


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 is every network.")
    ] = THIS_COMPUTER,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the lobby keeps its key and records.")
    ] = None,
    public_url: command_line.PublicUrl = None,
    presets: Annotated[
        str, typer.Option(metavar="NAMES", help="The rules that quick match offers, by commas.")
    ] = ",".join(Config.presets),
    first_to: Annotated[
        int, typer.Option(min=1, max=MAX_FIRST_TO, metavar="N", help="The length of a quick match.")
    ] = Config.first_to,
    fill_after: Annotated[
        float,
        typer.Option(min=0, max=86_400, metavar="SECONDS", help="When a CPU joins one who waits."),
    ] = Config.fill_after,
    fill_in_workers: Annotated[
        int, typer.Option(min=0, max=64, metavar="N", help="Processes that play the lobby's CPUs.")
    ] = Config.fill_in_workers,
    max_fill_ins: Annotated[
        int, typer.Option(min=0, metavar="N", help="How many seats they may play at once.")
    ] = Config.max_fill_ins,
    tunnel: Annotated[bool, typer.Option(hidden=True)] = False,
    owner: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    """Serve until interrupted."""
    from lobby_server import server
    from lobby_server.lifetime import Lifetime
    from lobby_server.lobby import Lobby

    names = presets.replace(",", " ").split()
    offered = (command_line.one_of("--presets", name, registry.presets()) for name in names)
    config = Config(
        "" if public_url is None else parse_lobby(public_url),
        tuple(dict.fromkeys(offered)),
        first_to,
        command_line.finite("--fill-after", fill_after),
        fill_in_workers,
        max_fill_ins,
    )
    folder = data or platformdirs.user_data_path("ojama-lobby", appauthor=False)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("lobby_server").setLevel(logging.INFO)

    async def run() -> None:
        lifetime = Lifetime(None if owner is None else bytes.fromhex(owner))
        async with server.real_services(config, folder) as services:
            site = server.Site(host, port, tunnel)
            await server.serve(Lobby(services), site, lifetime, _say_ready)

    asyncio.run(run())


def _say_ready(url: str) -> None:
    print(READY_PREFIX + url, flush=True)


def main() -> None:
    command_line.run(app, "ojama-lobby")
