"""One board of any game to play by hand, so that a rule's test can read like the rule."""

from shared_engine import Buttons
from shared_engine.garbage import Signal


class BaseTable:
    """A board whose opponent is whatever signal the test puts in `other`."""

    def __init__(self, board):
        self.board = board
        self.frame = 0
        self.signal = self.other = Signal()

    @property
    def piece(self):
        """The one in play, if any."""
        return self.board.piece

    @property
    def pose(self):
        return self.piece.x, self.piece.row, self.piece.rotation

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
        return self.hold_until(lambda: self.piece is None, buttons)

    def finish_turn(self):
        return self.hold_until(lambda: self.piece or self.board.phase.name == "DEAD")

    def place(self, *presses, buttons=Buttons.DOWN):
        """Tap, drop the piece, and wait for the next."""
        self.tap(*presses).lock(buttons)
        self.finish_turn()
        return self
