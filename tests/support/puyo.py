"""Puyo's rules and fields for tests, and a board to play by hand."""

import msgspec

from shared_engine import AutoRepeat, load_rules
from shared_engine.games.puyo.board import PuyoBoard
from shared_engine.games.puyo.field import COLUMNS, Cell, Field, Puyo
from shared_engine.games.puyo.notation import format_rows, parse_field
from tests.support.table import BaseTable

PRESETS = ["standard", "tsu"]
_COLOURS = dict(zip("RGBYP", Puyo, strict=False))


def rules_with(preset="standard", **changes):
    return msgspec.structs.replace(load_rules(preset), **changes)


def stacks(*heights):
    """A field of garbage, which never pops."""
    assert len(heights) == COLUMNS
    return Field().with_cells(
        Cell(x, row, Puyo.GARBAGE) for x, top in enumerate(heights) for row in range(1, top + 1)
    )


class Table(BaseTable):
    """`pairs` are written axis first: "RG BB" is red under green, then two blues."""

    def __init__(self, field="", pairs="RG BY", preset="standard", *, seed=1, **changes):
        handicap = changes.pop("handicap", 100)
        auto_repeat = changes.pop("auto_repeat", AutoRepeat())
        board = PuyoBoard(
            rules_with(preset, **changes),
            seed,
            handicap,
            auto_repeat,
            field=parse_field(field) if isinstance(field, str) else field,
            pairs=tuple((_COLOURS[axis], _COLOURS[child]) for axis, child in pairs.split()),
        )
        super().__init__(board)

    @property
    def piece(self):
        return self.board.pair

    @property
    def rows(self):
        return format_rows(self.board.field)


PEACEFUL = rules_with(colours=3, points_per_garbage=10_000)
