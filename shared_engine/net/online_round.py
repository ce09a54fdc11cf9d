"""A client's copy of a round, run from the lobby's logs. With a `Lockstep` it plays a seat too."""

from typing import Final

from shared_engine.errors import DecodeError
from shared_engine.net.lockstep import Lockstep
from shared_engine.net.messages import Relayed, Sync
from shared_engine.net.smoothing import Smoother
from shared_engine.net.tickets import Ticket
from shared_engine.net.unconfirmed import Unconfirmed
from shared_engine.pacing import Ticker
from shared_engine.round import Lane, Result, Round

CATCH_UP_FRAMES: Final = 2400
"""The most that one call runs, so that joining a long round never freezes the window."""


class OnlineRound:
    def __init__(self, ticket: Ticket, sync: Sync, now: float) -> None:
        self.ticket = ticket
        self.signed_ticket = sync.ticket
        self.stream = sync.stream
        self.logs = tuple(bytearray(log) for log in sync.logs)
        self.round = Round(ticket.terms.setup, ticket.seed)
        self.lockstep: Lockstep | None = None
        self.starts_at = now + sync.countdown
        self.ticker = Ticker(now)
        self.catching_up = any(sync.logs)
        self._smoother: Smoother | None = None
        self._unconfirmed: Unconfirmed | None = None

    @property
    def playing(self) -> bool:
        """Whether the own presses are being taken."""
        return bool(self.lockstep and not self.lockstep.frames_to_wait and not self.catching_up)

    def take_control(self, lockstep: Lockstep, starts_at: float) -> None:
        self.lockstep, self.starts_at, self.ticker = lockstep, starts_at, Ticker(starts_at)
        lockstep.confirm(self._confirmed(1 - lockstep.seat))

    def contradicts(self, seat: int, start: int, buttons: bytes) -> bool:
        """Whether the direct lane has told these frames differently before."""
        early = self._early(seat)
        return early is not None and early.contradicts(start, buttons)

    def receive(self, relayed: Relayed) -> None:
        seat, log = relayed.seat, self.logs[relayed.seat]
        if relayed.start > self._confirmed(seat):
            raise DecodeError("a seat's inputs have a gap")
        log.extend(relayed.buttons[len(log) - relayed.start :])
        if early := self._early(seat):
            early.confirm(relayed.start + len(relayed.buttons), self.round)
        if self.lockstep and seat != self.lockstep.seat:
            self.lockstep.confirm(self._confirmed(seat))
            self.ticker.speed = self.lockstep.level_speed(relayed.lead)

    def receive_early(self, seat: int, start: int, buttons: bytes) -> None:
        """Frames from the direct lane, which are played until the lobby says otherwise."""
        self._unconfirmed = self._unconfirmed or Unconfirmed(seat, self.logs, self.round)
        self._unconfirmed.extend(start, buttons)

    def withdraw_early(self) -> bool:
        """Go back to the lobby's logs; return whether the boards had to be rebuilt."""
        early, self._unconfirmed = self._unconfirmed, None
        if not early:
            return False
        sure = early.withdraw()
        if rebuilt := self.round.lanes[early.seat].frame > early.start:
            sure.run(self.logs, until=self.round.frame)
            self.round, self._smoother = sure, None
        return rebuilt

    def advance(self, now: float) -> int:
        """Play the ticks that are due; return on how many the own board had to wait."""
        reach = self.round.frame + CATCH_UP_FRAMES
        self.round.run(self.logs, until=self._in_sight(reach))
        self.catching_up = self.round.frame == reach
        ticks, stalls = self.ticker.due(now), 0
        if self.catching_up:
            self._smoother = None
            return 0
        for _ in range(ticks):
            if self.lockstep:
                stalls += self.lockstep.tick(self.round)
            if self._smoother:
                self._smoother.tick(self.logs, self.round)
        return stalls

    def shown(self) -> tuple[list[Lane], Result | None]:
        """What to draw: a board that is played here as it is, and any other smoothed."""
        self._smoother = self._smoother or Smoother(self.round)
        lanes = list(self._smoother.shown.lanes)
        if self.lockstep and self.playing:
            lanes[self.lockstep.seat] = self.round.lanes[self.lockstep.seat]
        return lanes, self._smoother.shown.result

    def finish(self, result: Result | None) -> None:
        """Run to the end, which the referee says is `result`."""
        self.round.run(self.logs)
        if self.round.result != result:
            # Damage in the last second, which no checksum was in time to catch.
            self.round = Round(self.round.setup, self.round.seed)
            self.round.run(self.logs)
            self._smoother = None

    def _early(self, seat: int) -> Unconfirmed | None:
        return self._unconfirmed if self._unconfirmed and self._unconfirmed.seat == seat else None

    def _confirmed(self, seat: int) -> int:
        return early.start if (early := self._early(seat)) else len(self.logs[seat])

    def _in_sight(self, reach: int) -> int:
        """A person is never shown the other board ahead of their own, so nor is a CPU."""
        if not self.lockstep or self.round.lanes[self.lockstep.seat].stopped:
            return reach
        return min(reach, len(self.logs[self.lockstep.seat]))
