"""Every chain that the pairs in sight can fire for certain."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from shared_engine.cpu.kernel import cells as fields
from shared_engine.cpu.kernel import play
from shared_engine.cpu.kernel.appraisal import appraise
from shared_engine.cpu.kernel.cells import STORED, occupied
from shared_engine.cpu.kernel.compiling import entry
from shared_engine.cpu.kernel.lanes import Store, anything, lowest_bit
from shared_engine.cpu.kernel.play import MOVES, Pairs, Terms
from shared_engine.cpu.weights import Taste

Strikes = NDArray[np.void]

_STRIKE: Final = np.dtype(
    [
        ("first", np.int64),
        ("ply", np.int64),
        ("links", np.int64),
        ("score", np.int64),
        ("begins", np.int64),
        ("ends", np.int64),
        ("promise_left", np.float64),
        ("all_clear", np.bool_),
    ]
)
"""`begins` is the frame on which the pair that fires it appears, and `ends` the chain's last."""


@entry
def list_strikes(
    store: Store, allowed: int, seen: Pairs, slowness: float, terms: Terms, taste: Taste
) -> tuple[Strikes, float, int]:
    """Also return the field's promise as it is, and the links of its best chain."""
    most = MOVES ** (len(seen) - 1) * 2
    queue, notes = np.empty(most * STORED, np.uint16), np.zeros((most, 3), np.int64)
    strikes, found = np.empty(most * MOVES, _STRIKE), 0
    fields.save(queue, 0, fields.load(store, 0))
    index, queued = 0, 1
    while index < queued:
        before, first, ply, clock = (
            fields.load(queue, index),
            notes[index, 0],
            notes[index, 1],
            notes[index, 2],
        )
        heights, axis, child = play.heights_of(before), seen[ply, 0], seen[ply, 1]
        moves = play.plain_moves(before, axis, child) if ply else allowed
        index += 1
        while moves:
            move = lowest_bit(moves)
            moves &= moves - 1
            cells, chain = play.resolve(play.place(before, move, axis, child), terms)
            if play.is_dead(cells, terms):
                continue
            frames, split = play.pace(heights, move)
            ends = clock + int(slowness * frames) + split + chain.frames
            if chain.links:
                strike, found = strikes[found], found + 1
                strike["first"], strike["ply"] = first if ply else move, ply
                strike["links"], strike["score"] = chain.links, chain.score
                strike["begins"], strike["ends"] = clock, ends
                strike["promise_left"] = appraise(cells, terms, taste)[0]
                strike["all_clear"] = not anything(occupied(cells))
            elif ply + 1 < len(seen):
                fields.save(queue, queued, cells)
                notes[queued, 0], notes[queued, 1], notes[queued, 2] = (
                    first if ply else move,
                    ply + 1,
                    ends,
                )
                queued += 1
    promise, links = appraise(fields.load(store, 0), terms, taste)
    return strikes[:found], promise, links
