"""Sandboxes, one after another, so that opening a new position can be taken back too."""

from shared_engine.games.puyo.puyop import Move, format_url
from shared_engine.games.puyo.sandbox import Sandbox, Turn


class History:
    def __init__(self, first: Sandbox) -> None:
        self._sandboxes = [first]
        self._left_after: list[list[Turn]] = []
        """For each sandbox but the last, the turns that it had when the next was opened."""
        self._index = 0

    @property
    def sandbox(self) -> Sandbox:
        return self._sandboxes[self._index]

    def open(self, sandbox: Sandbox) -> None:
        self._left_after[self._index :] = [self.sandbox.turns]
        self._index += 1
        self._sandboxes[self._index :] = [sandbox]

    def undo(self) -> None:
        if self.sandbox.can_undo:
            self.sandbox.undo()
        else:
            self._index = max(0, self._index - 1)

    def redo(self) -> None:
        sandbox, left_after = self.sandbox, self._left_after[self._index : self._index + 1]
        if sandbox.turns in left_after and not sandbox.resolving:
            self._index += 1
        else:
            sandbox.redo()

    def url(self) -> str:
        """With the moves that led here. A URL cannot hold falls of garbage, so it starts later."""
        field, turns = self.sandbox.field, self.sandbox.turns
        moves: list[Move] = []
        for turn in reversed(turns):
            if turn.garbage_fell or turn.before.resolve():
                break
            field, moves = turn.before, [turn.move, *moves]
        return format_url(field, moves)
