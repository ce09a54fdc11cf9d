"""Placing a pair with no search, as a beginner does. It needs no compiled code."""

from collections.abc import Iterable
from typing import Final

from shared_engine.cpu.placements import PLACEMENTS
from shared_engine.cpu.sight import View
from shared_engine.games.puyo.field import VISIBLE_ROWS, Cell, Puyo
from shared_engine.games.puyo.pair import landed

_AROUND: Final = ((1, 0), (-1, 0), (0, 1), (0, -1))


def rank_by_instinct(view: View, moves: Iterable[int]) -> list[int]:
    """Pop what can be popped, put like with like, keep low, and do not die."""
    heights = view.field.heights()
    kinds = {(x, row): kind for x, row, kind in view.field.cells()}

    def appeal(move: int) -> int:
        cells = landed(heights, view.pairs[0], *PLACEMENTS[move])
        field = view.field.with_cells(cells)
        links = field.resolve()
        after = (links[-1].after if links else field).heights()
        fatal = any(after[x] >= VISIBLE_ROWS for x in view.rules.death_columns)
        company = sum(_company(cell, kinds) for cell in cells)
        return 12 * len(links) + 4 * company - sum(cell.row for cell in cells) - 1000 * fatal

    return sorted(moves, key=appeal, reverse=True)


def _company(cell: Cell, kinds: dict[tuple[int, int], Puyo]) -> int:
    return sum(kinds.get((cell.x + dx, cell.row + dy)) is cell.puyo for dx, dy in _AROUND)
