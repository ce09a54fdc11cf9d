"""Blast's CPU. It weighs a few placements on each frame, and then taps its way to the best."""

from typing import Final

from shared_engine.cpu.blast.planner import Depth
from shared_engine.cpu.blast.player import BlastCpu, Style
from shared_engine.cpu.hands import Pace
from shared_engine.rng import Stream
from shared_engine.source import Source

STYLES: Final = {
    "easy": Style(Pace(reaction=55, gap=14, linger=92), slips=78, depth=Depth(0, 0), worst_slip=17),
    "normal": Style(Pace(reaction=24, gap=7, linger=10), slips=6, depth=Depth(6, 0)),
    "hard": Style(Pace(reaction=10, gap=3, linger=0), slips=0, depth=Depth(10, 3)),
}


def new_cpu(level: str, chance: Stream) -> Source:
    return BlastCpu(STYLES[level], chance)
