"""The CPU levels that commands and menus offer."""

from collections.abc import Callable
from typing import Final

from shared_engine.cpu.useless import UselessCpu
from shared_engine.rng import Stream
from shared_engine.source import Source

LEVELS: Final[dict[str, Callable[[Stream], Source]]] = {"useless": UselessCpu}


def new_cpu(level: str, seed: int, seat: int) -> Source:
    """Each seat breaks ties from a stream of its own, or a mirror match would never end."""
    return LEVELS[level](Stream(seed, f"cpu {seat}"))
