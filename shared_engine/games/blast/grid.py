"""A Blast board as the game-neutral grid."""

from collections.abc import Container, Iterable
from enum import IntEnum

from shared_engine.board import Grid
from shared_engine.games.blast.blaze import BOMB_BEATS, Blaze
from shared_engine.games.blast.blocks import BOMB, FLAME, Cell
from shared_engine.games.blast.field import COLUMNS, ROWS, Place


class Kind(IntEnum):
    FLAME = 1
    STUB = 2
    BOMB = 3
    FUSE = 4
    BRANCH = 5
    LIT_FUSE = 6
    LIT_BOMB = 7


def grid_of(cells: Iterable[Cell], lit: Container[Place] = ()) -> Grid:
    rows = [bytearray(COLUMNS) for _ in range(ROWS)]
    for x, row, block in cells:
        if row <= ROWS:
            rows[-row][x] = _kind(block, (x, row) in lit)
    return tuple(map(bytes, rows))


def burning_grid(blaze: Blaze, beat: int) -> Grid:
    lit = [place for place, (caught, _) in blaze.lit_fuses.items() if caught <= beat]
    lit += [place for place, bomb in blaze.bombs.items() if bomb.beat - BOMB_BEATS <= beat]
    left = (cell for cell in blaze.before.cells() if blaze.gone.get(cell[:2], beat + 1) > beat)
    return grid_of(left, lit)


def _kind(block: int, lit: bool) -> Kind:
    if block == FLAME:
        return Kind.FLAME
    if block == BOMB:
        return Kind.LIT_BOMB if lit else Kind.BOMB
    if lit:
        return Kind.LIT_FUSE
    return {1: Kind.STUB, 2: Kind.FUSE}.get(block.bit_count(), Kind.BRANCH)
