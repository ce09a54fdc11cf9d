"""The CPUs of the games other than Puyo. They think a little on each frame, and need no thinker."""

from collections.abc import Callable
from importlib import import_module
from typing import Final

from shared_engine.rng import Stream
from shared_engine.source import Source


def _new(game: str) -> Callable[[str, Stream], Source]:
    return lambda level, chance: import_module(f"shared_engine.cpu.{game}").new_cpu(level, chance)


OTHER_GAMES: Final = {game: _new(game) for game in ("tris", "blast")}
"""Each takes `easy`, `normal` or `hard`, and a stream of its own."""
