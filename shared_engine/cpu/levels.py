"""The CPU levels that commands and menus offer."""

from collections.abc import Callable
from typing import Final

from shared_engine.cpu.useless import UselessCpu
from shared_engine.rng import Stream
from shared_engine.source import Source, SourceFactory

LEVELS: Final[dict[str, Callable[[Stream], Source]]] = {"useless": UselessCpu}
DEFAULT_LEVEL: Final = "useless"


def cpu_factory(level: str) -> SourceFactory:
    """Each seat breaks ties from a stream of its own, or a mirror match would never end."""
    return lambda seed, seat: LEVELS[level](Stream(seed, f"cpu {seat}"))
