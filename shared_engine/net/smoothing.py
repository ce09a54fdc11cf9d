"""A second run of a round, for drawing: inputs that arrive in clumps are shown a frame a tick."""

from collections.abc import Sequence
from typing import Final

from shared_engine.controller import FRAMES_PER_SECOND
from shared_engine.round import Round

_WATCH_TICKS: Final = 2 * FRAMES_PER_SECOND
_TOO_FAR_BEHIND: Final = FRAMES_PER_SECOND


class Smoother:
    """Its buffer grows when it runs dry, and sheds the frames that two seconds never needed."""

    def __init__(self, round_: Round) -> None:
        self.shown = round_.copy()
        self._frame = min(lane.frame for lane in round_.lanes)
        self._ticks_watched = 0
        self._least_spare = _TOO_FAR_BEHIND
        self._to_shed = 0

    def tick(self, logs: Sequence[bytearray], known: Round) -> None:
        """Show the next frame, but none that a running board of `known` has yet to play."""
        running = [lane.frame for lane in known.lanes if not lane.stopped]
        spare = min(running, default=known.frame) - self._frame
        self._least_spare = min(self._least_spare, spare - 1)
        self._ticks_watched += 1
        if self._ticks_watched == _WATCH_TICKS:
            self._to_shed = max(0, self._least_spare)
            self._ticks_watched, self._least_spare = 0, _TOO_FAR_BEHIND

        if spare > _TOO_FAR_BEHIND:
            self._frame += spare
        elif spare > 1 and self._to_shed:
            self._frame += 2
            self._to_shed -= 1
            self._least_spare = 0
        elif spare > 0:
            self._frame += 1
        self.shown.run(logs, until=self._frame)
