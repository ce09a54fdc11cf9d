"""Lookahead lockstep: one round as one player's machine plays it.

The own board takes each input on the tick that it is pressed. The other board runs on inputs that
the lobby has confirmed. Garbage flies for 27 frames, so the own board may be that far ahead
before it has to wait, and nothing is ever predicted or rewound.
"""

from collections.abc import Callable
from typing import Final

from shared_engine.errors import DecodeError
from shared_engine.garbage import FLIGHT
from shared_engine.net.messages import Checksum, Inputs, Relayed, Sync
from shared_engine.net.smoothing import Smoother
from shared_engine.net.tickets import Ticket
from shared_engine.pacing import Ticker
from shared_engine.round import Lane, Result, Round
from shared_engine.source import Source

BATCH_FRAMES: Final = 3
CHECKSUM_FRAMES: Final = 60

_MOST_SLOWING: Final = 0.02
_SLOWING_PER_FRAME_OF_LEAD: Final = 0.01
_LEVEL_WITHIN: Final = 1.0
_LEAD_SMOOTHING: Final = 0.05


class Lockstep:
    def __init__(
        self,
        ticket: Ticket,
        sync: Sync,
        seat: int,
        starts_at: float,
        send: Callable[[Inputs | Checksum], None],
    ) -> None:
        self.ticket = ticket
        self.seat = seat
        self.starts_at = starts_at
        self.logs = tuple(bytearray(log) for log in sync.logs)
        self.round = Round(ticket.setup, ticket.seed)
        self.round.run(self.logs)
        self.ticker = Ticker(starts_at)
        self.stalled_ticks = 0
        self.stalled_for = 0
        """Ticks since the own board last moved."""
        self._smoother: Smoother | None = None
        self._stream = sync.stream
        self._epoch = sync.epoch
        self._send = send
        self._sent = self._checked = len(self.logs[seat])
        self._lead = 0.0

    def receive(self, relayed: Relayed) -> None:
        if relayed.stream != self._stream or relayed.seat == self.seat:
            return
        log = self.logs[relayed.seat]
        if relayed.start > len(log):
            raise DecodeError("the opponent's inputs have a gap")
        log += relayed.buttons[len(log) - relayed.start :]
        self.round.run(self.logs)
        self._level_pace(relayed.lead)

    def advance(self, now: float, source: Source | None) -> None:
        """Play the ticks that are due. With no source, only the picture moves on."""
        for _ in range(self.ticker.due(now)):
            if source:
                self._tick(source)
            if self._smoother:
                self._smoother.tick(self.logs, self.round)

    def shown(self) -> tuple[list[Lane], Result | None]:
        """What to draw: the own board as it is, and the other one smoothed."""
        self._smoother = self._smoother or Smoother(self.round)
        lanes = list(self._smoother.shown.lanes)
        lanes[self.seat] = self.round.lanes[self.seat]
        return lanes, self._smoother.shown.result

    def rebuild(self) -> None:
        self.round = Round(self.ticket.setup, self.ticket.seed)
        self.round.run(self.logs)
        self._smoother = None

    def _tick(self, source: Source) -> None:
        own = self.round.lanes[self.seat]
        if own.stopped:
            return
        if not self.round.may_step(self.seat):
            self.stalled_ticks += 1
            self.stalled_for += 1
            # If the wait comes of a damaged copy of the other board, only the referee can tell.
            self._flush(with_checksum=True)
            return
        self.stalled_for = 0
        self.logs[self.seat].append(source.press(self.round, self.seat))
        self.round.run(self.logs)
        if own.stopped or own.frame % CHECKSUM_FRAMES == 0:
            self._flush(with_checksum=True)
        elif own.frame - self._sent >= BATCH_FRAMES:
            self._flush(with_checksum=False)

    def _flush(self, *, with_checksum: bool) -> None:
        own = self.round.lanes[self.seat]
        if batch := bytes(self.logs[self.seat][self._sent :]):
            self._send(Inputs(self._epoch, self._sent, batch, self._apparent_lead()))
            self._sent += len(batch)
        if with_checksum and self._checked < own.frame:
            self._send(Checksum(self._epoch, own.frame, own.checksum()))
            self._checked = own.frame

    def _apparent_lead(self) -> int:
        lead = len(self.logs[self.seat]) - len(self.logs[1 - self.seat])
        return max(-FLIGHT, min(lead, FLIGHT))

    def _level_pace(self, other_lead: int) -> None:
        """Latency makes each seat seem ahead. Half the difference of the two views is real."""
        # Ours is taken as a batch lands, and theirs on average in the middle of one.
        lead = (self._apparent_lead() + (BATCH_FRAMES - 1) / 2 - other_lead) / 2
        self._lead += (lead - self._lead) * _LEAD_SMOOTHING
        excess = max(0.0, self._lead - _LEVEL_WITHIN)
        self.ticker.speed = 1 - min(excess * _SLOWING_PER_FRAME_OF_LEAD, _MOST_SLOWING)
