"""The Tris CPUs."""

from typing import Final

from shared_engine.cpu.hands import Pace
from shared_engine.cpu.tris.player import Style, TrisCpu
from shared_engine.cpu.tris.search import Mind
from shared_engine.rng import Stream
from shared_engine.source import Source

STYLES: Final = {
    "easy": Style(Mind(previews=0, width=1, greed=0), Pace(66, 18, 62), tucks=0, slips=20),
    "normal": Style(Mind(previews=1, width=4, greed=20), Pace(46, 14, 30), tucks=1, slips=8),
    "hard": Style(Mind(previews=3, width=6, greed=50), Pace(34, 11, 17), tucks=2, slips=2),
}


def new_cpu(level: str, chance: Stream) -> Source:
    return TrisCpu(STYLES[level], chance)
