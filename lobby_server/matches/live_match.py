"""A match in progress: round after round, each result stored before anyone is shown it."""

import logging
from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace

from lobby_server.fill_ins.fill_in import FillIn
from lobby_server.matches import countdowns
from lobby_server.matches.broadcast import Broadcast
from lobby_server.matches.introducer import Introducer
from lobby_server.matches.live_round import LiveRound
from lobby_server.matches.side import LONGEST_WAIT, Side
from lobby_server.member import AWAY_LIMIT, Member
from lobby_server.peer import DeclinedError, RefusalError
from lobby_server.services import Services
from lobby_server.storage import match_rows, rating_rows
from lobby_server.storage.archive import Deposit
from lobby_server.storage.match_rows import Filing
from shared_engine import registry
from shared_engine.controller import GIVE_UP
from shared_engine.match import RESULT_PAUSE
from shared_engine.net import messages
from shared_engine.net.messages import Cause, Play
from shared_engine.net.rooms import OnDisconnect, RoomOptions
from shared_engine.net.tickets import MatchVerdict, RoundVerdict

LONGEST_HOLD: Final = 300.0
LONGEST_SAVE: Final = 3.0
_CALM_SECONDS: Final = 0.22
"""A round that two people are keeping up with needs looking at only this often."""
logger = logging.getLogger(__name__)


class _Saving(NamedTuple):
    deposit: Deposit
    until: float
    round_end: messages.RoundEnd | None


class LiveMatch:
    def __init__(
        self,
        options: RoomOptions,
        members: Sequence[Member],
        broadcast: Broadcast,
        services: Services,
        *,
        rated: bool,
        invite_only: bool,
        booking: int | None,
    ) -> None:
        self.sides = [Side(seat, member) for seat, member in enumerate(members)]
        self._hire_cpus(services)
        if options.on_disconnect is OnDisconnect.CPU:
            self._look_up_ratings(options, services)
        start = messages.MatchStart(
            f"{services.random_below(1 << 64):016x}",
            int(services.unix_time()),
            options,
            (members[0].occupant(), members[1].occupant()),
            rated,
        )
        self.match = start.new_match(services.key.public)
        self.ended = False
        """Whether its end has been stored and announced."""
        self._filing = Filing(start.began, rated, options.public, booking)
        self._policy = options.on_disconnect
        self._broadcast = broadcast
        self._services = services
        self._saving: _Saving | None = None
        self._status = messages.MatchStatus()
        self._holders: set[int] = set()
        self._leaver: int | None = None
        self._abandoned = False
        self._calm_until = 0.0
        self._began_at = self._next_round_at = self._attended_at = services.now()
        introducer = Introducer(
            start.match, members, services.reflector, rated=rated, invite_only=invite_only
        )
        self._introducer = introducer if introducer.is_wanted else None
        logger.info("match began", extra={"match": self.match.id})
        broadcast.begin(start, self.match)
        self.latest = self._new_round()
        """The latest round, which stays after its end."""
        self.round: LiveRound | None = self.latest

    def side_of(self, member: Member | None) -> Side | None:
        first, second = self.sides
        return first if first.member is member else second if second.member is member else None

    def play(self, side: Side, message: Play) -> None:
        match message:
            case messages.Checksum() if self.round:  # which a board sends as it stops, too
                if self.round.disagrees(side, message):
                    self._repair(self.round, side, message.frame)
                self._conclude()
            case messages.Hold(True) if self._filing.rated:
                raise DeclinedError(Cause.NOT_ALLOWED, "a rated match cannot be held")
            case messages.Hold(True):
                self._holders.add(side.seat)
            case messages.Hold(False):
                self._holders.discard(side.seat)
            case messages.LaneOffer() if self._introducer:
                self._introducer.take_offer(side.seat, message)

    def leave(self, side: Side) -> None:
        """Nobody loses an unrated match by leaving when no person is getting on with it."""
        side.has_seen_match = True
        other = self.sides[1 - side.seat]
        held = not self.round and other.seat in self._holders
        kept_waiting = (
            held or other.has_spent_round or not other.member.attends(self._services.now())
        )
        if kept_waiting and not self._filing.rated and self._leaver is None:
            self.abandon()
        else:
            self._forfeit(side)

    def abandon(self) -> None:
        """End the match unfinished, with the rounds that it has."""
        self._abandoned, self._calm_until = True, 0.0

    @property
    def voided(self) -> bool:
        return self._filing.voided

    def void(self) -> None:
        self._filing = self._filing._replace(rated=False, voided=True)
        self._broadcast.publish(
            messages.Notice(Cause.STAFF, "the lobby's staff have voided this match")
        )
        self.abandon()

    def tick(self) -> None:
        now, saving = self._services.now(), self._saving
        if self._introducer:
            self._introducer.tick()
        if saving and (saving.deposit.stored or self._services.archive.fault or now > saving.until):
            self._announce(saving)
        if self._saving or self.ended or (self.round and now < self._calm_until):
            return
        for side in self.sides:
            side.has_seen_match |= side.member.has_read_since(self._began_at)
        people = [side.member for side in self.sides if side.member.is_person]
        if not people or any(member.attends(now) for member in people):
            self._attended_at = now
            self._play_on(now)
        elif self._leaver is not None or now - self._attended_at > self._patience(people):
            self._wind_up()
        self._conclude()
        if (status := self._current_status(now)) != self._status:
            self._status = status
            self._broadcast.publish(status)
        if not any(side.fill_in or side.gone or side.charged_at >= now - 1 for side in self.sides):
            self._calm_until = now + _CALM_SECONDS

    def _new_round(self) -> LiveRound:
        direct = self._introducer is not None
        return LiveRound(self.match, self.sides, self._broadcast, self._services, direct=direct)

    def _look_up_ratings(self, options: RoomOptions, services: Services) -> None:
        """A CPU that takes a seat over should play about as well as its owner."""
        for side, seat in zip(self.sides, options.setup.seats, strict=True):
            if side.member.is_person:
                preset = registry.preset_name(seat.rules) or registry.first_preset(seat.rules.game)
                lookup = services.database.read(rating_rows.rating, preset, side.member.key)
                side.rating_lookup = services.start(lookup)

    def _hire_cpus(self, services: Services) -> None:
        for side in self.sides:
            if not side.member.is_person:
                side.fill_in = FillIn.hire(services.cpus, side.member.player.cpu, side.seat)
                if not side.fill_in:
                    self.dismiss_cpus()
                    raise DeclinedError(Cause.BUSY, "all of the lobby's CPUs are busy; try later")

    def dismiss_cpus(self) -> None:
        for side in self.sides:
            side.dismiss_fill_in()

    def _play_on(self, now: float) -> None:
        if self.round:
            self.round.tick(self._policy)
            late = [side for side in self.sides if side.seconds_to_forfeit(self._policy) <= 0]
            if self.round.is_overlong:
                text = (
                    f"this lobby stops a round at {self._services.config.max_round_minutes} minutes"
                )
                self._broadcast.publish(messages.Notice(Cause.TOO_LONG, text))
                self.abandon()
            elif len(late) == len(self.sides):
                self.abandon()
            elif late and not self.round.referee.result:
                self._forfeit(late[0])
        elif now >= self._next_round_at and self._leaver is None and not self._abandoned:
            in_time = now < self._next_round_at + LONGEST_HOLD
            self._holders &= {
                side.seat for side in self.sides if in_time and side.member.attends(now)
            }
            if not self._holders:
                for side in self.sides:
                    side.charged *= self._filing.rated  # only rated play adds up a whole match
                self.round = self.latest = self._new_round()

    def _patience(self, people: Sequence[Member]) -> float:
        """Two who vanish together free the room soon, but one who plays a CPU is waited for."""
        return (
            LONGEST_WAIT if len(people) == 1 and self._policy is OnDisconnect.WAIT else AWAY_LIMIT
        )

    def _wind_up(self) -> None:
        """Nobody is left to play."""
        if self._leaver is None:
            self.abandon()
        elif self.round:
            self.round.let_go(self.sides[1 - self._leaver])

    def _forfeit(self, side: Side) -> None:
        """The match is lost, unless the round in play turns out to have won it."""
        if side.gone:
            return
        side.gone, self._calm_until = True, 0.0
        if self._leaver is None:
            self._leaver = side.seat
        if self.round and self._services.now() < self.round.referee.starts_at:
            self.round = self.sides[0].epoch = self.sides[1].epoch = None
        elif self.round:
            self.round.give_up(side)

    def _repair(self, round_: LiveRound, side: Side, frame: int) -> None:
        match = self.match
        name = f"{match.id}-round{len(match.rounds) + 1}-seat{side.seat}-frame{frame}"
        logger.warning("desync", extra={"case": name})
        self._services.totals.desyncs += 1
        self._services.save_desync(name, replace(match, rounds=[*match.rounds, round_.record()]))
        if side.repaired:
            raise RefusalError(Cause.DESYNC, "your game disagreed with the referee's twice")
        side.repaired = True
        round_.repair(side)

    def _conclude(self) -> None:
        """Store a round or a match that has come to its end."""
        match, key, round_end = self.match, self._services.key, None
        if self.round and self.round.referee.result:
            record = self.round.record()
            verdict = RoundVerdict.of(match, len(match.rounds) + 1, record).signed(key)
            match.rounds.append(replace(record, verdict=verdict))
            self.round, round_end = None, messages.RoundEnd(verdict)
        if self._abandoned or (not self.round and (match.over or self._leaver is not None)):
            if self._leaver is not None and not self._decided_in_play(self._leaver):
                match.forfeited = self._leaver
            match.verdict, self.round = MatchVerdict.of(match).signed(key), None
            self.dismiss_cpus()
        if round_end or match.verdict:
            for side in self.sides:
                side.epoch = None
            seen = all(side.has_seen_match for side in self.sides)
            filing = self._filing._replace(rated=self._filing.rated and seen)
            as_it_stands = replace(match, rounds=match.rounds.copy())
            deposit = self._services.archive.put(match.id, match_rows.save, as_it_stands, filing)
            self._saving = _Saving(deposit, self._services.now() + LONGEST_SAVE, round_end)

    def _decided_in_play(self, leaver: int) -> bool:
        match = self.match
        return match.over and (
            match.winner == leaver or match.rounds[-1].logs[leaver][-1] < GIVE_UP
        )

    def _announce(self, saved: _Saving) -> None:
        match, self._saving = self.match, None
        if not saved.deposit.stored:
            text = "the lobby cannot store results just now, and will keep trying"
            self._broadcast.players.publish(messages.Notice(Cause.LOBBY_FAULT, text))
        if saved.round_end:
            self._broadcast.publish(saved.round_end)
            self._next_round_at = self._services.now() + RESULT_PAUSE
        if match.verdict:
            self._broadcast.publish(messages.MatchEnd(match.verdict, saved.deposit.answer or ()))
            self.ended = True
            self._services.totals.matches += 1
            outcome = {"wins": match.wins, "winner": match.winner, "forfeited": match.forfeited}
            logger.info("match ended", extra={"match": match.id, **outcome})

    def _current_status(self, now: float) -> messages.MatchStatus:
        held_for = 0 if self.round else max(0, now - self._next_round_at)
        holds = [
            countdowns.for_hold(seat, LONGEST_HOLD - held_for) for seat in sorted(self._holders)
        ]
        delays = [
            countdowns.for_delay(side, self._policy, now) for side in self.sides if self.round
        ]
        filled = tuple(side.seat for side in self.sides if side.taken_over)
        return messages.MatchStatus((*holds, *filter(None, delays)), filled)
