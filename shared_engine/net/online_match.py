"""One match as a client follows it: tickets and verdicts checked, rounds played and recorded."""

from collections.abc import Callable

from shared_engine.errors import DecodeError
from shared_engine.match import Match
from shared_engine.net.lockstep import Lockstep
from shared_engine.net.messages import MatchStart, Message, Sync
from shared_engine.net.tickets import MatchVerdict, RoundVerdict, Signed, Ticket, digest
from shared_engine.source import Source, SourceFactory


class OnlineMatch:
    def __init__(
        self,
        start: MatchStart,
        lobby_key: bytes,
        new_source: SourceFactory,
        send: Callable[[Message], None],
    ) -> None:
        self.id = start.match
        self.seat = start.own_seat
        self.match = Match(start.options.setup, start.players, start.options.first_to)
        self.lockstep: Lockstep | None = None
        """The latest round, which stays after its end."""
        self.ended = False
        self._lobby_key = lobby_key
        self._new_source = new_source
        self._send = send
        self._source: Source | None = None
        self._earlier_stalls = 0

    @property
    def stalled_ticks(self) -> int:
        return self._earlier_stalls + (self.lockstep.stalled_ticks if self.lockstep else 0)

    def advance(self, now: float) -> None:
        if self.lockstep:
            self.lockstep.advance(now, self._source)

    def sync(self, sync: Sync, starts_at: float) -> None:
        ticket = Ticket.opened(sync.ticket, self._lobby_key)
        expected = self.id, len(self.match.rounds) + 1, self.match.players, self.match.setup
        if (ticket.match, ticket.round, ticket.players, ticket.setup) != expected:
            raise DecodeError("a ticket is not for this match's next round")
        self._earlier_stalls = self.stalled_ticks
        self.lockstep = Lockstep(ticket, sync, self.seat, starts_at, self._send)
        self._source = self._new_source(ticket.seed, self.seat)

    def end_round(self, signed: Signed) -> None:
        verdict = RoundVerdict.opened(signed, self._lobby_key)
        lockstep = self.lockstep
        if not lockstep or (verdict.match, verdict.round) != (self.id, len(self.match.rounds) + 1):
            raise DecodeError("a verdict is not on the round in play")
        if lockstep.round.result != verdict.result:
            # Damage in the last second, which no checksum was in time to catch.
            lockstep.rebuild()
        round_ = lockstep.round
        logs = digest(lane.log for lane in round_.lanes)
        if (round_.result, logs) != (verdict.result, verdict.logs):
            raise DecodeError("the referee's result does not follow from the round's inputs")
        self.match.record(round_)

    def end(self, signed: Signed) -> None:
        verdict = MatchVerdict.opened(signed, self._lobby_key)
        if (verdict.match, list(verdict.wins)) != (self.id, self.match.wins):
            raise DecodeError("the match's verdict does not follow from its rounds")
        self.match.forfeited = verdict.forfeited
        self._source = None
        self.ended = True

    def break_off(self) -> None:
        """Keep what was played of a round that will get no verdict."""
        lockstep = self.lockstep
        unrecorded = lockstep and lockstep.ticket.round > len(self.match.rounds)
        if lockstep and unrecorded and not self.ended:
            self.match.record(lockstep.round)
        self._source = None
