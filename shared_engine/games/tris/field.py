"""The blocks in a well. A field never changes, so events and copies of a board can share it."""

from collections.abc import Iterable
from typing import Final

from shared_engine.board import EMPTY_CELL, GARBAGE_CELL, Grid
from shared_engine.games.tris.shapes import Cell

COLUMNS: Final = 7
ROWS: Final = 16

_EMPTY_ROW: Final = bytes([EMPTY_CELL] * COLUMNS)


class Field:
    """`rows` start at the floor and end with the highest block, which may be above the well."""

    __slots__ = ("rows",)

    def __init__(self, rows: Iterable[bytes] = ()) -> None:
        stack = list(rows)
        while stack and stack[-1] == _EMPTY_ROW:
            stack.pop()
        self.rows: Final = tuple(stack)

    @property
    def height(self) -> int:
        return len(self.rows)

    def has_room(self, shape: Iterable[Cell], x: int, y: int) -> bool:
        rows = self.rows
        for dx, dy in shape:
            column, row = x + dx, y + dy
            if row < 0 or not 0 <= column < COLUMNS or (row < len(rows) and rows[row][column]):
                return False
        return True

    def full_rows(self) -> tuple[int, ...]:
        return tuple(y for y, row in enumerate(self.rows) if EMPTY_CELL not in row)

    def with_blocks(self, cells: Iterable[Cell], kind: int) -> "Field":
        rows = list(self.rows)
        for x, y in cells:
            rows += [_EMPTY_ROW] * (y + 1 - len(rows))
            rows[y] = rows[y][:x] + bytes([kind]) + rows[y][x + 1 :]
        return Field(rows)

    def cleared(self) -> "Field":
        return Field(row for row in self.rows if EMPTY_CELL in row)

    def raised(self, rows: int, gap: int) -> "Field":
        garbage = bytes(EMPTY_CELL if x == gap else GARBAGE_CELL for x in range(COLUMNS))
        return Field((garbage,) * rows + self.rows)

    def grid(self) -> Grid:
        return (self.rows + (_EMPTY_ROW,) * ROWS)[ROWS - 1 :: -1]
