"""What a clear is worth, in rows."""

from typing import Final, NamedTuple

from shared_engine.games.tris.shapes import Kind

TRIAD: Final = 3

_PLAIN: Final = (0, 1, 3)
_SPIN: Final = (2, 4, 6)
_A_SPIN_TRIAD: Final = 8
_ALL_CLEAR: Final = 8
_LARGEST_COMBO_BONUS: Final = 4


class Clear(NamedTuple):
    kind: Kind
    lines: int
    spin: bool
    all_clear: bool
    combo: int
    """Its place among consecutive placements that clear, from 1."""
    run_was_live: bool
    """Whether the clear before it was a spin or a TRIAD."""

    @property
    def keeps_run(self) -> bool:
        return self.spin or self.lines == TRIAD

    @property
    def back_to_back(self) -> bool:
        return self.run_was_live and (self.keeps_run or self.all_clear)

    @property
    def attack(self) -> int:
        if self.all_clear:
            rows = _ALL_CLEAR
        else:
            rows = self._base + min((self.combo - 1) // 2, _LARGEST_COMBO_BONUS)
        return rows + rows // 4 if self.back_to_back else rows

    @property
    def _base(self) -> int:
        if self.spin and self.lines == TRIAD and self.kind is Kind.A:
            return _A_SPIN_TRIAD
        return (_SPIN if self.spin else _PLAIN)[self.lines - 1]
