"""The lobby's time as a client estimates it, so that both seats start together."""

from collections import deque
from statistics import median
from typing import Final

from shared_engine.net.messages import Pong

_SAMPLES: Final = 8


class LobbyClock:
    def __init__(self) -> None:
        self._samples: deque[tuple[float, float]] = deque(maxlen=_SAMPLES)

    def forget(self) -> None:
        """A lobby that has restarted has another clock."""
        self._samples.clear()

    def observe(self, pong: Pong, now: float) -> None:
        round_trip = now - pong.sent_at
        self._samples.append((round_trip, pong.lobby_time - pong.sent_at - round_trip / 2))

    @property
    def ping(self) -> float | None:
        """Seconds to the lobby and back."""
        return median(trip for trip, _ in self._samples) if self._samples else None

    def local(self, lobby_time: float) -> float:
        # The quickest trip had the least room to be lopsided.
        _, offset = min(self._samples, default=(0.0, 0.0))
        return lobby_time - offset
