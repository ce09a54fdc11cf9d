"""Sealed datagrams to and from the other player: finding a way through, and timing it.

Both ends probe at once, which opens their NATs. Until a sealed answer has come, a candidate gets
only a few empty probes, so nobody can have a stream sent to a computer that does not want it.
"""

from collections import deque
from collections.abc import Sequence
from typing import Annotated, Final

from msgspec import Meta, Struct

from shared_engine.codec import Codec, encode
from shared_engine.controller import check_logs
from shared_engine.net.direct.endpoints import Datagram, Endpoint
from shared_engine.net.direct.sealing import Seal
from shared_engine.net.rooms import Count

MOST_FRAMES: Final = 128
"""More than the lookahead lets go unacknowledged, and far less than any MTU."""
PROBE_INTERVAL: Final = 0.1
PROBING_SECONDS: Final = 8.0

_IDLE_INTERVAL: Final = 0.05
_QUIET_SECONDS: Final = 1.0
_LOST_SECONDS: Final = 30.0
_TIMED_DATAGRAMS: Final = 128
_PING_SAMPLES: Final = 30


class Frames(Struct, frozen=True, array_like=True):
    """The part of the sender's log that the receiver is not known to hold."""

    stream: Count = 0
    """The round, as the lobby named it; 0 between rounds."""
    start: Count = 0
    buttons: Annotated[bytes, Meta(max_length=MOST_FRAMES)] = b""
    held: Count = 0
    """How much of the receiver's log the sender holds."""

    def __post_init__(self) -> None:
        check_logs(self.buttons)


_PLAIN: Final = Codec[tuple[int, Frames]](tuple[Count, Frames])
"""The counter of the latest datagram that the sender has opened, and its frames."""


class Channel:
    def __init__(self, seal: Seal, candidates: Sequence[Endpoint], now: float) -> None:
        self._seal = seal
        self._candidates = candidates
        self._path: Endpoint | None = None
        self._give_up_at = now + PROBING_SECONDS
        self._answered_at = self._sent_at = float("-inf")
        self._sent_up_to = 0
        self._unanswered: dict[int, float] = {}
        self._round_trips: deque[float] = deque(maxlen=_PING_SAMPLES)

    def ping(self, now: float) -> float | None:
        """Seconds there and back, while datagrams are getting through both ways."""
        return min(self._round_trips) if now - self._answered_at < _QUIET_SECONDS else None

    def receive(self, datagram: Datagram, now: float) -> Frames | None:
        """Raises DecodeError for nonsense under a good seal, which only the other player has."""
        # Some NATs take a new port for each destination, so only the host has to be a known one.
        known = any(datagram.endpoint.host == one.host for one in self._candidates)
        if not known or (plain := self._seal.open(datagram.data)) is None:
            return None
        answered, frames = _PLAIN.decode(plain)
        self._path, self._give_up_at = datagram.endpoint, now + _LOST_SECONDS
        if (sent_at := self._unanswered.pop(answered, None)) is not None:
            self._round_trips.append(now - sent_at)
            self._answered_at = now
        return frames

    def send(self, frames: Frames, now: float) -> list[Datagram]:
        """What is due: a new frame at once, and otherwise a repeat now and then."""
        is_open, up_to = self.ping(now) is not None, frames.start + len(frames.buttons)
        interval = _IDLE_INTERVAL if is_open else PROBE_INTERVAL
        due = now >= self._sent_at + interval or (is_open and up_to != self._sent_up_to)
        if not due or now > self._give_up_at:
            return []
        self._sent_at, self._sent_up_to = now, up_to
        if self._path:
            return [self._sealed(frames, self._path, now)]
        return [self._sealed(Frames(), candidate, now) for candidate in self._candidates]

    def _sealed(self, frames: Frames, to: Endpoint, now: float) -> Datagram:
        data = self._seal.close(encode((self._seal.opened, frames)))
        self._unanswered[self._seal.sent] = now
        self._unanswered.pop(self._seal.sent - _TIMED_DATAGRAMS, None)
        return Datagram(data, to)
