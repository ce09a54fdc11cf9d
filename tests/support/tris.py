"""One Tris board to play by hand, so that a rule's test can read like the rule."""

from shared_engine import AutoRepeat, Buttons, Round
from shared_engine.games.tris.board import Phase, TrisBoard
from shared_engine.games.tris.notation import KINDS, parse_field
from shared_engine.games.tris.rules import TrisRules
from shared_engine.garbage import Signal

ROW = 5
"""The puyos to a row at a `Table`."""


def board_with(field="", pieces="", *, seed=1, handicap=100, **options):
    """`pieces` come first, by their letters: bar I, corner C, A, and the hooks L and R."""
    rules = TrisRules(**{"garbage_a_row": ROW, **options})
    first = tuple(KINDS[letter] for letter in pieces)
    return TrisBoard(rules, seed, handicap, AutoRepeat(), field=parse_field(field), pieces=first)


def round_with(*boards):
    round_ = Round(boards[0].rules, seed=1)
    for lane, board in zip(round_.lanes, boards, strict=False):
        lane.board = board
    return round_


class Table:
    """A board whose opponent is whatever signal the test puts in `other`."""

    def __init__(self, field="", pieces="", **options):
        self.board = board_with(field, pieces, **options)
        self.frame = 0
        self.signal = Signal()
        self.other = Signal()

    @property
    def cells(self):
        return set(self.board.piece.cells())

    @property
    def rows(self):
        """Top first, with `#` for any block."""
        return ["".join(".#"[cell > 0] for cell in row) for row in self.board.field.rows[::-1]]

    def events(self, kind):
        return [event for event in self.board.events if isinstance(event, kind)]

    def owe(self, rows):
        """They are ready to rise."""
        self.other = Signal(sent=rows * ROW, released=rows * ROW)
        return self

    def hold(self, buttons, frames=1):
        for _ in range(frames):
            self.frame += 1
            self.signal = self.board.step(self.frame, int(buttons), self.other)
        return self

    def tap(self, *presses):
        """DOWN is held until the piece lands."""
        for buttons in presses:
            if buttons == Buttons.DOWN:
                self.hold_until(lambda: not self.board.piece.room_below(), buttons)
            else:
                self.hold(buttons).hold(Buttons.NONE)
        return self

    def hold_until(self, condition, buttons=Buttons.NONE):
        """Return how many frames it took."""
        start = self.frame
        while not condition():
            assert self.frame - start < 5000, "the board never got there"
            self.hold(buttons)
        return self.frame - start

    def finish_turn(self):
        return self.hold_until(lambda: self.board.phase in (Phase.CONTROL, Phase.DEAD))

    def place(self, *presses):
        """Tap, drop the piece and wait for the next. Return the rows of attack that it made."""
        before = self.signal.sent
        self.tap(*presses).hold(Buttons.DROP).finish_turn()
        return (self.signal.sent - before) / self.board.rules.garbage_a_row
