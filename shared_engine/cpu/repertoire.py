"""The CPUs of the games other than Puyo. They think a little on each frame, and need no thinker."""

from typing import Final

from shared_engine.cpu import blast, tris
from shared_engine.rng import Stream
from shared_engine.source import Source

PLAIN_LEVELS: Final = ("easy", "normal", "hard")

_PLAIN_CPUS: Final = {"tris": tris.new_cpu, "blast": blast.new_cpu}


def has_plain_cpu(game: str) -> bool:
    """Such a game has only the plain levels, and no trained player can play it."""
    return game in _PLAIN_CPUS


def plain_cpu(game: str, level: str, chance: Stream) -> Source:
    return _PLAIN_CPUS[game](level, chance)
