"""A match in progress: it issues tickets, relays inputs, repairs clients and signs results."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from lobby_server.peer import Peer, RefusalError
from lobby_server.referee import Referee
from lobby_server.services import Services
from shared_engine.controller import GIVE_UP
from shared_engine.match import RESULT_PAUSE, Match, RoundRecord
from shared_engine.net import messages
from shared_engine.net.messages import SILENCE_LIMIT, Cause, Message, RoomOptions
from shared_engine.net.tickets import MatchVerdict, RoundVerdict, Ticket, digest
from shared_engine.rng import SEED_LIMIT

logger = logging.getLogger(__name__)


@dataclass
class _Side:
    peer: Peer | None
    key: bytes
    epoch: int = 0
    repaired: bool = False


class LiveMatch:
    def __init__(self, options: RoomOptions, peers: Sequence[Peer], services: Services) -> None:
        first, second = peers
        self.id = f"{services.random_below(1 << 64):016x}"
        self.match = Match(options.setup, (first.player, second.player), options.first_to)
        self.ended = False
        self._services = services
        self._sides = [_Side(peer, peer.key) for peer in peers]
        self._referee: Referee | None = None
        self._stream = 0
        self._next_round_at = 0.0
        self._leaver: int | None = None
        for seat, peer in enumerate(peers):
            peer.send(messages.MatchStart(self.id, options, (first.player, second.player), seat))
        logger.info("match %s began", self.id)
        self._start_round()

    def take_inputs(self, seat: int, inputs: messages.Inputs) -> None:
        if self._referee and inputs.epoch == self._sides[seat].epoch:
            now = self._services.now()
            fresh = self._referee.accept(seat, inputs.start, inputs.buttons, now)
            self._relay(self._referee, seat, fresh, inputs.lead)

    def take_checksum(self, seat: int, checksum: messages.Checksum) -> None:
        side, referee = self._sides[seat], self._referee
        if not referee or checksum.epoch != side.epoch or referee.agrees(seat, checksum):
            return
        name = f"{self.id}-round{referee.ticket.round}-seat{seat}-frame{checksum.frame}"
        logger.warning("desync %s", name)
        rounds = [*self.match.rounds, RoundRecord.of(referee.round)]
        self._services.save_desync(name, msgspec.structs.replace(self.match, rounds=rounds))
        if side.repaired:
            raise RefusalError(Cause.DESYNC, "your game disagreed with the referee's twice")
        side.repaired = True
        self._sync(referee, side)

    def leave(self, seat: int) -> None:
        """The match is forfeit, unless the round in play turns out to have decided it."""
        self._sides[seat].peer = None
        if self._leaver is None:
            self._leaver = seat
        referee, now = self._referee, self._services.now()
        if referee and now >= referee.starts_at:
            self._relay(referee, seat, referee.play_out(seat, now))
        else:
            self._end()

    def tick(self) -> int | None:
        """Do what is due. Return a seat that has stopped playing, if there is one."""
        now = self._services.now()
        if self._referee:
            return self._referee.awaited(now, SILENCE_LIMIT)
        if now >= self._next_round_at:
            self._start_round()
        return None

    def _start_round(self) -> None:
        ticket = Ticket(
            self.id,
            len(self.match.rounds) + 1,
            self.match.players,
            tuple(side.key for side in self._sides),
            self.match.setup,
            self._services.random_below(SEED_LIMIT),
        )
        self._referee = Referee(ticket, self._services.now() + self.match.countdown)
        self._stream = next(self._services.serials)
        for side in self._sides:
            self._sync(self._referee, side)

    def _sync(self, referee: Referee, side: _Side) -> None:
        side.epoch = next(self._services.serials)
        if side.peer:
            ticket = referee.ticket.signed(self._services.key)
            logs = bytes(referee.logs[0]), bytes(referee.logs[1])
            starts_at = max(referee.starts_at, self._services.now())
            side.peer.send(messages.Sync(self._stream, side.epoch, ticket, logs, starts_at))

    def _relay(self, referee: Referee, seat: int, fresh: bytes, lead: int = 0) -> None:
        if fresh and (opponent := self._sides[1 - seat].peer):
            start = len(referee.logs[seat]) - len(fresh)
            opponent.send(messages.Relayed(self._stream, seat, start, fresh, lead))
        if result := referee.round.result:
            self.match.record(referee.round)
            logs = digest(self.match.rounds[-1].logs)
            verdict = RoundVerdict(self.id, referee.ticket.round, result, logs)
            self._announce(messages.RoundEnd(verdict.signed(self._services.key)))
            self._referee = None
            self._next_round_at = self._services.now() + RESULT_PAUSE
            if self.match.over or self._leaver is not None:
                self._end()

    def _end(self) -> None:
        match = self.match
        if self._leaver is not None and not self._decided_in_play(self._leaver):
            match.forfeited = self._leaver
        self.ended = True
        verdict = MatchVerdict(self.id, tuple(match.wins), match.winner, match.forfeited)
        self._announce(messages.MatchEnd(verdict.signed(self._services.key)))
        logger.info("match %s ended %s, forfeited by seat %s", self.id, match.wins, match.forfeited)

    def _decided_in_play(self, leaver: int) -> bool:
        match = self.match
        return match.over and (
            match.winner == leaver or match.rounds[-1].logs[leaver][-1] < GIVE_UP
        )

    def _announce(self, message: Message) -> None:
        for side in self._sides:
            if side.peer:
                side.peer.send(message)
