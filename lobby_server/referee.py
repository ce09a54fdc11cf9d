"""The referee of one round. It keeps the logs, which are the truth, and runs the engine on them."""

from typing import Final

from lobby_server.peer import RefusalError
from shared_engine.controller import FRAMES_PER_SECOND, GIVE_UP
from shared_engine.net.messages import Cause, Checksum
from shared_engine.net.tickets import Ticket
from shared_engine.round import Round

_MOST_FRAMES_EARLY: Final = FRAMES_PER_SECOND


class Referee:
    def __init__(self, ticket: Ticket, starts_at: float) -> None:
        self.ticket = ticket
        self.starts_at = starts_at
        self.round = Round(ticket.setup, ticket.seed)
        self.logs = (bytearray(), bytearray())
        self._moved_at = starts_at

    def accept(self, seat: int, start: int, buttons: bytes, now: float) -> bytes:
        """Add inputs to a seat's log; return those that are new. The past cannot be rewritten."""
        log = self.logs[seat]
        if self.round.lanes[seat].stopped:
            return b""
        if start > len(log):
            raise RefusalError(Cause.MALFORMED, f"inputs skip from frame {len(log)} to {start}")
        if start + len(buttons) > (now - self.starts_at) * FRAMES_PER_SECOND + _MOST_FRAMES_EARLY:
            raise RefusalError(Cause.TOO_FAST, "inputs ran more than a second ahead of the clock")
        if fresh := buttons[len(log) - start :]:
            self._moved_at = now
            self._extend(seat, fresh)
        return fresh

    def agrees(self, seat: int, checksum: Checksum) -> bool:
        lane = self.round.lanes[seat]
        return (checksum.frame, checksum.value) == (lane.frame, lane.checksum())

    def play_out(self, seat: int, now: float) -> bytes:
        """End the log of a player who has gone; return what was added.

        One who has already outlived the other keeps the win, and anyone else gives up.
        """
        own, other = self.round.lanes[seat], self.round.lanes[1 - seat]
        start = len(self.logs[seat])
        self._moved_at = now
        if not own.stopped and not 0 < other.signal.died_at <= start:
            self._extend(seat, bytes([GIVE_UP]))
        while not own.stopped and other.stopped:
            self._extend(seat, b"\0")
        return bytes(self.logs[seat][start:])

    def awaited(self, now: float, patience: float) -> int | None:
        """The seat that has kept the round at a standstill for `patience` seconds, if any."""
        if now - self._moved_at <= patience:
            return None
        running = [seat for seat, lane in enumerate(self.round.lanes) if not lane.stopped]
        return min(running, key=lambda seat: len(self.logs[seat]), default=None)

    def _extend(self, seat: int, buttons: bytes) -> None:
        self.logs[seat].extend(buttons)
        self.round.run(self.logs)
