"""How a CPU thinks, and what it is asked."""

from typing import Final, NamedTuple

from shared_engine.cpu.sight import Sight
from shared_engine.cpu.weights import SHIPPED, Weights

_NEVER_CONTENT: Final = 99


class Mind(NamedTuple):
    nodes: int
    """About how many fields it appraises for a move. The same on any machine, unlike time."""
    futures: int = 6
    horizon: int = 12
    """How many pairs ahead it searches."""
    content_with: int = _NEVER_CONTENT
    """It fires a chain of this many links as soon as it can."""
    fights: bool = True
    """Otherwise it only builds, and fires when it is full or about to be buried."""
    slowness: float = 1.0
    """How many times as long as the quickest hands its own take."""
    weights: Weights = SHIPPED


class Question(NamedTuple):
    mind: Mind
    sight: Sight
    moves: tuple[int, ...]
    """Those that the hands can make."""
    whim: int
    """It picks the futures to guess at, so that two like CPUs part ways."""
    pairs_spent: int = 0
    """Since its last long chain."""
