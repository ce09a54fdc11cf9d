"""The CPU levels that commands and menus offer."""

from bisect import bisect_right
from typing import Final

from shared_engine.cpu.hands import Pace
from shared_engine.cpu.mind import Mind
from shared_engine.cpu.player import Cpu, Style
from shared_engine.cpu.thinker import PromptThinker, Thinker
from shared_engine.cpu.useless import UselessCpu
from shared_engine.rng import Stream
from shared_engine.source import SourceFactory

STYLES: Final = {
    "easy": Style(None, Pace(reaction=55, gap=14, linger=70), slips=40),
    "normal": Style(
        Mind(1_000, futures=2, horizon=5, content_with=3, fights=False, slowness=2.4),
        Pace(reaction=26, gap=8, linger=14),
        slips=6,
    ),
    "hard": Style(
        Mind(3_000, futures=3, horizon=7, content_with=7, slowness=1.7),
        Pace(reaction=14, gap=5, linger=4),
        slips=2,
    ),
    "expert": Style(Mind(10_000, horizon=9, slowness=1.3), Pace(reaction=8, gap=3), slips=0),
    "master": Style(Mind(60_000)),
}
LEVELS: Final = ("useless", *STYLES)
DEFAULT_LEVEL: Final = "useless"

_RATINGS_BETWEEN_STYLES: Final = (1400, 1600, 1800, 2000)


def cpu_factory(level: str, thinker: Thinker | None = None) -> SourceFactory:
    if level not in STYLES:
        return lambda seed, seat: UselessCpu(_chance(seed, seat))
    thinker = thinker or PromptThinker()
    if STYLES[level].mind:
        thinker.wake()
    return style_factory(STYLES[level], thinker)


def style_factory(style: Style, thinker: Thinker) -> SourceFactory:
    return lambda seed, seat: Cpu(style, _chance(seed, seat), thinker)


def _chance(seed: int, seat: int) -> Stream:
    """Each seat breaks ties from a stream of its own, or a mirror match would never end."""
    return Stream(seed, f"cpu {seat}")


def level_near(rating: int) -> str:
    return list(STYLES)[bisect_right(_RATINGS_BETWEEN_STYLES, rating)]
