"""Fields as text, top row first: `*` is a flame, `O` a bomb, and a fuse is drawn as it looks."""

from typing import Final

from shared_engine.games.blast.blocks import BOMB, FLAME, Cell
from shared_engine.games.blast.field import Field

BLOCKS: Final = {"O": BOMB, "*": FLAME} | {sign: at for at, sign in enumerate(".╵╶└╷│┌├╴┘─┴┐┤┬┼")}


def parse_field(text: str) -> Field:
    return Field().with_cells(
        Cell(x, row, BLOCKS[sign])
        for row, line in enumerate(reversed(text.split()), 1)
        for x, sign in enumerate(line)
        if BLOCKS[sign]
    )
