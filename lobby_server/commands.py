"""The `ojama-lobby` command. The server is imported only when needed, as that takes a while."""

import asyncio
import inspect
import logging
import os
from pathlib import Path
from typing import Annotated, Any, Final

import typer

from lobby_server.config import FIELDS, Config, flag_for, load_config
from shared_engine.system import command_line

READY_PREFIX: Final = "Listening on "

app = command_line.new_app("Run a lobby for Ojama: rooms, quick match, the relay and the referee.")

_File = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="A TOML file of these options.")
]


@app.callback()
def _lobby(_version: command_line.Version = False) -> None:
    pass


def serve(
    file: _File = None,
    tunnel: Annotated[bool, typer.Option(hidden=True)] = False,
    owner: Annotated[str | None, typer.Option(hidden=True)] = None,
    **flags: str | None,
) -> None:
    """Serve until interrupted. OJAMA_LOBBY_PORT and the like set options too."""
    config = load_config(flags, os.environ, file)

    from lobby_server import server
    from lobby_server.lifetime import Lifetime
    from lobby_server.lobby import Lobby

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("lobby_server").setLevel(logging.INFO)

    async def run() -> None:
        lifetime = Lifetime(None if owner is None else bytes.fromhex(owner))
        async with server.real_services(config, config.folder) as services:
            site = server.Site(config.host, config.port, tunnel)
            await server.serve(Lobby(services), site, lifetime, _say_ready)

    asyncio.run(run())


def _flag(field: str) -> inspect.Parameter:
    default = getattr(Config(), field)
    shown = ",".join(default) if isinstance(default, tuple) else str(default)
    about = FIELDS[field].__metadata__[-1].description
    kind = {int: "N", float: "SECONDS", tuple: "A,B"}.get(type(default), "TEXT")
    option: Any = typer.Option(
        None, flag_for(field), metavar=kind, help=about, show_default=shown or False
    )
    return inspect.Parameter(
        field, inspect.Parameter.KEYWORD_ONLY, default=option, annotation=str | None
    )


# Typer reads a command's options from its signature, so `serve` is given one for each of `Config`'s.
_own = [*inspect.signature(serve).parameters.values()][:-1]
serve.__signature__ = inspect.Signature([*_own, *map(_flag, FIELDS)])  # type: ignore[attr-defined]
app.command()(serve)


def _say_ready(url: str) -> None:
    print(READY_PREFIX + url, flush=True)


def main() -> None:
    command_line.run(app, "ojama-lobby")
