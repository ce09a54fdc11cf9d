"""The Tris CPUs."""

from typing import Final

from shared_engine.cpu.hands import Pace
from shared_engine.cpu.tris.player import Style, TrisCpu
from shared_engine.cpu.tris.search import Mind
from shared_engine.rng import Stream
from shared_engine.source import Source

STYLES: Final = {
    "easy": Style(Mind(previews=0, width=1, greed=30), Pace(68, 18, 66), tucks=1, slips=29),
    "normal": Style(Mind(previews=1, width=4, greed=80), Pace(40, 11, 22), tucks=1, slips=8),
    "hard": Style(Mind(previews=2, width=6, greed=80), Pace(28, 8, 18), tucks=2, slips=7),
}


def new_cpu(level: str, chance: Stream) -> Source:
    return TrisCpu(STYLES[level], chance)
