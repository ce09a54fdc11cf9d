"""Fields as text, top row first: `.` is empty, `#` is garbage, and a letter is a piece's block."""

from typing import Final

from shared_engine.board import EMPTY_CELL, GARBAGE_CELL
from shared_engine.games.tris.field import Field
from shared_engine.games.tris.shapes import Kind

KINDS: Final = dict(zip("ICALR", Kind, strict=True))
_CELLS: Final = {".": EMPTY_CELL, "#": GARBAGE_CELL, **KINDS}


def parse_field(text: str) -> Field:
    return Field(bytes(_CELLS[letter] for letter in row) for row in reversed(text.split()))
