"""One Puyo board to play by hand, so that a rule's test can read like the rule."""

import msgspec

from shared_engine import AutoRepeat, Buttons, load_rules
from shared_engine.games.puyo.board import Phase, PuyoBoard
from shared_engine.games.puyo.field import COLUMNS, Cell, Field, Puyo
from shared_engine.games.puyo.notation import format_rows, parse_field
from shared_engine.garbage import Signal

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


class Table:
    """A board whose opponent is whatever signal the test puts in `other`.

    `pairs` are written axis first: "RG BB" is red under green, then two blues.
    """

    def __init__(self, field="", pairs="RG BY", preset="standard", *, seed=1, **changes):
        handicap = changes.pop("handicap", 100)
        auto_repeat = changes.pop("auto_repeat", AutoRepeat())
        self.board = PuyoBoard(
            rules_with(preset, **changes),
            seed,
            handicap,
            auto_repeat,
            field=parse_field(field) if isinstance(field, str) else field,
            pairs=tuple((_COLOURS[axis], _COLOURS[child]) for axis, child in pairs.split()),
        )
        self.frame = 0
        self.signal = Signal()
        self.other = Signal()

    @property
    def pose(self):
        pair = self.board.pair
        return pair.x, pair.row, pair.rotation

    @property
    def rows(self):
        return format_rows(self.board.field)

    def events(self, kind):
        return [event for event in self.board.events if isinstance(event, kind)]

    def hold(self, buttons, frames=1):
        for _ in range(frames):
            self.frame += 1
            self.signal = self.board.step(self.frame, int(buttons), self.other)
        return self

    def wait(self, frames):
        return self.hold(Buttons.NONE, frames)

    def tap(self, *presses):
        for buttons in presses:
            self.hold(buttons).wait(1)
        return self

    def hold_until(self, condition, buttons=Buttons.NONE):
        """Return how many frames it took."""
        start = self.frame
        while not condition():
            assert self.frame - start < 5000, "the board never got there"
            self.hold(buttons)
        return self.frame - start

    def lock(self, buttons=Buttons.DOWN):
        return self.hold_until(lambda: self.board.pair is None, buttons)

    def finish_turn(self):
        return self.hold_until(lambda: self.board.phase in (Phase.CONTROL, Phase.DEAD))

    def place(self, *presses, buttons=Buttons.DOWN):
        """Tap, drop the pair, and wait for the next."""
        self.tap(*presses).lock(buttons)
        self.finish_turn()
        return self


PEACEFUL = rules_with(colours=3, points_per_garbage=10_000)
