"""The games. Each is a package with rules and a board, and a line in `register_all`."""

from shared_engine.games.blast import rules as blast
from shared_engine.games.puyo import rules as puyo
from shared_engine.games.tris import rules as tris
from shared_engine.registry import register


def register_all() -> None:
    register(puyo.PRESETS)
    register(tris.PRESETS)
    register(blast.PRESETS)
