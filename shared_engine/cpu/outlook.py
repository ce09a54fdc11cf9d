"""The kernel's two searches, for one board as it is seen."""

from functools import cache, cached_property
from itertools import permutations
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shared_engine.cpu.kernel import beam
from shared_engine.cpu.kernel.beam import Floats, Harassment
from shared_engine.cpu.kernel.cells import stored
from shared_engine.cpu.kernel.play import Pairs, Terms
from shared_engine.cpu.kernel.strikes import Strikes, list_strikes
from shared_engine.cpu.mind import Mind
from shared_engine.cpu.sight import Threat, View
from shared_engine.games.puyo import scoring
from shared_engine.games.puyo.field import COLUMNS, ROWS, VISIBLE_ROWS

_NODES_A_PARENT: Final = 16
_PEACE: Final = Harassment()
_SHORTEST_HORIZON: Final = 6


class Arsenal(NamedTuple):
    strikes: Strikes
    promise: float
    links: int
    """Of the chain that a few more puyos would fire."""


class Outlook:
    def __init__(self, view: View, moves: tuple[int, ...], mind: Mind, frame: int) -> None:
        self.view = view
        self.mind = mind
        self.heights = view.field.heights()
        self._store = stored(view.field)
        self._allowed = sum(1 << move for move in moves)
        self._seen = np.array(view.pairs, np.int64)
        self._terms = Terms.of(view.rules, view.handicap)
        self._price = scoring.points_per_garbage(view.rules, frame)
        self._bonus = scoring.ALL_CLEAR_GARBAGE * view.holds_all_clear

    @property
    def room(self) -> int:
        """The garbage that would fill a death cell."""
        return COLUMNS * (
            VISIBLE_ROWS - max(self.heights[x] for x in self.view.rules.death_columns)
        )

    @cached_property
    def arsenal(self) -> Arsenal:
        slowness, taste = self.mind.slowness, self.mind.weights.taste
        return Arsenal(
            *list_strikes(self._store, self._allowed, self._seen, slowness, self._terms, taste)
        )

    def garbage(self, scores: Floats | NDArray[np.void]) -> Floats:
        points = np.asarray(scores, np.float64)
        return points // self._price + self._bonus * (points > 0)

    def search(
        self, threat: Threat, whim: int, premium: float = 0.0, harassment: Harassment = _PEACE
    ) -> tuple[Floats, Floats]:
        """Each future's credit for each move, and its best score at each pair."""
        mind, weights = self.mind, self.mind.weights
        until_full = (COLUMNS * ROWS - sum(self.heights)) // 2 + 2
        unseen = min(mind.horizon, max(_SHORTEST_HORIZON, until_full)) - len(self._seen)
        futures = _futures(self._terms.colours)
        chosen = np.random.default_rng(whim).permutation(len(futures))[: mind.futures]
        width = max(1, mind.nodes // (_NODES_A_PARENT * (2 + len(chosen) * unseen)))
        offset = self.view.rules.offset
        goal = beam.Goal(
            self._price, self._bonus, offset, harassment, premium, mind.content_with, mind.slowness
        )
        credit, scores, _ = beam.search(
            self._store,
            self._allowed,
            self._seen,
            np.ascontiguousarray(futures[chosen, :unseen]),
            width,
            self._terms,
            weights.taste,
            weights.nerve,
            beam.Rain.of(threat),
            goal,
        )
        return credit, scores


@cache
def _futures(colours: int) -> Pairs:
    """Each deals the colours round and round. Guessing at random pairs builds shorter chains."""
    length = COLUMNS * ROWS // 2
    deals = (np.resize(order, (length, 2)) for order in permutations(range(colours)))
    return np.unique([np.sort(deal, axis=1) for deal in deals], axis=0).astype(np.int64)
