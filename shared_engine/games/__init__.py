"""The games. Each is a package with rules and a board, and a line in `register_all`."""

from shared_engine.games.puyo import rules as puyo
from shared_engine.registry import register


def register_all() -> None:
    register(puyo.PRESETS)
