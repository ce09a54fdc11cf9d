"""How a CPU thinks, and what it is asked."""

from typing import Final, NamedTuple

from shared_engine.cpu.sight import Sight
from shared_engine.cpu.weights import SHIPPED, Weights

FEWEST_NODES: Final = 100
MOST_NODES: Final = 1_000_000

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
    weights_alone: Weights | None = None
    """In their place, when it has no Puyo board to fight."""


def mind_for(nodes: int, weights: Weights) -> Mind:
    """A small budget, spread over every future to the full horizon, would leave no beam."""
    if nodes < 4_000:
        return Mind(nodes, futures=2, horizon=7, weights=weights)
    return (
        Mind(nodes, horizon=9, weights=weights) if nodes < 20_000 else Mind(nodes, weights=weights)
    )


class Question(NamedTuple):
    mind: Mind
    sight: Sight
    moves: tuple[int, ...]
    """Those that the hands can make."""
    whim: int
    """It picks the futures to guess at, so that two like CPUs part ways."""
    pairs_spent: int = 0
    """Since its last long chain."""
