"""The games. Each is a package with rules and a board, and a line in `register_all`."""

from importlib import import_module
from importlib.util import find_spec

from shared_engine.registry import register


def register_all() -> None:
    for game in ("puyo", "tris", "blast"):
        if find_spec(f"{__name__}.{game}"):
            register(import_module(f"{__name__}.{game}.rules").PRESETS)
