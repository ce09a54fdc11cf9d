"""All that programs may rely on, a line each. `python -m tests.release.interface` prints it."""

import inspect
from enum import Enum
from typing import get_args

import typer

import shared_engine
from client import commands as game_commands
from lobby_server import commands as lobby_commands
from lobby_server.monitor import Monitor
from lobby_server.web.routes import new_app
from shared_engine import learn
from shared_engine.net import messages
from tests.support.network import World


def python_names():
    for package in (shared_engine, learn):
        for name in package.__all__:
            yield from _described(f"python {package.__name__}.{name}", getattr(package, name))


def _described(path, thing):
    yield f"{path} = {thing.value}" if isinstance(thing, Enum) else path
    members = vars(thing) if inspect.isclass(thing) else {}
    for name in sorted(name for name in members if not name.startswith("_")):
        yield from _described(f"{path}.{name}", getattr(thing, name))
    if callable(thing) and thing not in (shared_engine.Buttons, shared_engine.OjamaError):
        parameters = inspect.signature(thing).parameters
        for place, name in enumerate(name for name in parameters if name != "self"):
            by_name = parameters[name].kind is inspect.Parameter.KEYWORD_ONLY
            optional = parameters[name].default is not inspect.Parameter.empty
            yield f"{path} {'*' if by_name else place}:{name}{'?' * optional}"


def commands():
    for name, module in (("ojama", game_commands), ("ojama-lobby", lobby_commands)):
        yield from _with_options(f"command {name}", typer.main.get_command(module.app))


def _with_options(path, command):
    yield path
    for parameter in command.params:
        if not getattr(parameter, "hidden", False):
            yield from (f"{path} {flag}" for flag in parameter.opts if flag.startswith("-"))
    for name, below in getattr(command, "commands", {}).items():
        yield from _with_options(f"{path} {name}", below)


def routes():
    """Without the dashboard's inner pages and the pages' files, which only a browser follows."""
    lobby = World().lobby
    for route in new_app(lobby, Monitor(lobby)).router.routes():
        path = route.resource.canonical
        inner = path.startswith(("/static", "/admin/")) and path != "/admin/results.csv"
        if route.method != "HEAD" and not inner:
            yield f"route {route.method} {path}"


def message_fields():
    """A field's place is all that the wire has of it."""
    for kind in (*get_args(messages.FromClient), *get_args(messages.FromLobby)):
        path = f"message {kind.__struct_config__.tag} {kind.__name__}"
        yield path
        yield from (f"{path} {place}:{name}" for place, name in enumerate(kind.__struct_fields__))


def interface():
    return [*python_names(), *commands(), *routes(), *message_fields()]


if __name__ == "__main__":
    print(*interface(), sep="\n")
