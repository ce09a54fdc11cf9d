"""What happens on a Tris board. Each event holds all that it takes to animate it."""

from typing import NamedTuple

from shared_engine.games.tris.attack import Clear
from shared_engine.games.tris.field import Field
from shared_engine.games.tris.shapes import Cell, Kind


class Locked(NamedTuple):
    """A piece locked, at the end of a hard drop of `dropped` rows."""

    frame: int
    kind: Kind
    cells: tuple[Cell, ...]
    dropped: int


class Cleared(NamedTuple):
    """The full rows of `before` began to go. They made `garbage` puyos, of which `offset` cancel
    garbage in the own tray."""

    frame: int
    before: Field
    clear: Clear
    garbage: int
    offset: int

    @property
    def number(self) -> int:
        return self.clear.combo


class Rose(NamedTuple):
    """Rows of garbage began to rise."""

    frame: int
    rows: int


TrisEvent = Locked | Cleared | Rose
