"""Placing a pair with no search, as a beginner does. It needs no compiled code."""

from collections.abc import Iterable
from typing import Final

from shared_engine.cpu.sight import View
from shared_engine.games.puyo.field import Cell, Puyo

_AROUND: Final = ((1, 0), (-1, 0), (0, 1), (0, -1))


def rank_by_instinct(view: View, moves: Iterable[int]) -> list[int]:
    """Pop what can be popped, put like with like, keep low, and do not die."""
    kinds = {(x, row): kind for x, row, kind in view.field.cells()}

    def appeal(move: int) -> int:
        chain = view.chain_of(move)
        company = sum(_company(cell, kinds) for cell in chain.trigger)
        height = sum(cell.row for cell in chain.trigger)
        return 12 * len(chain.links) + 4 * company - height - 1000 * view.after(chain).dead

    return sorted(moves, key=appeal, reverse=True)


def _company(cell: Cell, kinds: dict[tuple[int, int], Puyo]) -> int:
    return sum(kinds.get((cell.x + dx, cell.row + dy)) is cell.puyo for dx, dy in _AROUND)
