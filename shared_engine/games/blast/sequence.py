"""The pieces and the rising rows, which both seats share. Each has a stream named by its number.

The level decides only whether a fuse is cut to a stub, so seats at unlike levels stay in step.
"""

from typing import Final

from shared_engine.games.blast import levels
from shared_engine.games.blast.blocks import (
    BEND,
    BOMB,
    BRANCH,
    CROSS,
    FLAME,
    STRAIGHT,
    STUB,
    Blocks,
    turned,
)
from shared_engine.games.blast.field import COLUMNS
from shared_engine.rng import Stream

_FUSE: Final = CROSS
_BAG: Final = (
    (FLAME, BOMB),
    *[(FLAME, _FUSE)] * 2,
    *[(BOMB, _FUSE)] * 5,
    *[(_FUSE, _FUSE)] * 6,
)
"""Pieces are dealt a bag at a time, so a flame is never long in coming."""
_SHAPES: Final = (*[STRAIGHT] * 3, *[BEND] * 3, *[BRANCH] * 3, CROSS)
_ROW: Final = (BOMB, *[_FUSE] * (COLUMNS - 1))


def piece_at(seed: int, number: int, level: int) -> Blocks:
    bag, place = divmod(number, len(_BAG))
    kinds = Stream(seed, f"bag {bag}").shuffled(_BAG)[place]
    axis, child = _deal(kinds, Stream(seed, f"piece {number}"), level)
    return axis, child


def row_at(seed: int, number: int, level: int) -> list[int]:
    return _deal(_ROW, Stream(seed, f"row {number}"), level)


def _deal(kinds: tuple[int, ...], stream: Stream, level: int) -> list[int]:
    return [_fuse(stream, level) if kind == _FUSE else kind for kind in stream.shuffled(kinds)]


def _fuse(stream: Stream, level: int) -> int:
    shape = _SHAPES[stream.below(len(_SHAPES))]
    cut = stream.below(100) < levels.stub_percent(level)
    return turned(STUB if cut else shape, stream.below(4))
