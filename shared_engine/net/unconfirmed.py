"""The end of the other seat's log that only the direct lane has told of so far."""

from collections.abc import Sequence
from typing import Final

from shared_engine.round import Round

MOST_UNCONFIRMED: Final = 90
"""Frames. It bounds how long a player can be shown a board that never was."""


class Unconfirmed:
    """It runs a second round on confirmed frames alone, so that going back takes no time."""

    def __init__(self, seat: int, logs: Sequence[bytearray], round_: Round) -> None:
        self.seat = seat
        self.start = len(logs[seat])
        """How much of the log the lobby has confirmed."""
        self._logs = logs
        self._sure = round_.copy()

    def contradicts(self, start: int, buttons: bytes) -> bool:
        return not buttons.startswith(self._logs[self.seat][start : start + len(buttons)])

    def extend(self, start: int, buttons: bytes) -> None:
        log = self._logs[self.seat]
        if start <= len(log):
            log.extend(buttons[len(log) - start :])
            del log[self.start + MOST_UNCONFIRMED :]

    def confirm(self, length: int, played: Round) -> None:
        self.start = max(self.start, length)
        self._sure.run(self._logs, until=min(self.start, played.frame))

    def withdraw(self) -> Round:
        """Cut the log back to what is confirmed, and return a round that knew no more."""
        del self._logs[self.seat][self.start :]
        return self._sure
