"""A room: its members and spectators, and a match whenever both seats are taken and ready."""

import secrets
from collections import deque
from typing import Final, NamedTuple

from msgspec.structs import replace

from lobby_server.events.booking import Booking
from lobby_server.matches.broadcast import Broadcast, Feed
from lobby_server.matches.live_match import LiveMatch
from lobby_server.member import AWAY_LIMIT, Member
from lobby_server.peer import ClosingError, DeclinedError, Peer
from lobby_server.rooms.seating import Seating
from lobby_server.services import Services
from shared_engine.match import NO_SCORE, Player
from shared_engine.net import messages
from shared_engine.net.listings import RoomListing
from shared_engine.net.messages import Cause
from shared_engine.net.rooms import RoomKind, RoomOptions

TOKEN_BYTES: Final = 16
_CHAT_LINES_KEPT: Final = 20


class Codes(NamedTuple):
    join: str
    """Empty unless the room has a host."""
    watch: str


class Room:
    def __init__(
        self, codes: Codes, kind: RoomKind, options: RoomOptions, services: Services, *, rated: bool
    ) -> None:
        self.codes = codes
        self.kind = kind
        self.options = options
        self.seating = Seating()
        self.broadcast = Broadcast(services.now)
        self.live: LiveMatch | None = None
        self.spectators: set[Peer] = set()
        self.revision = 0
        self.barred: set[bytes] = set()
        self.no_more_matches = False
        self.booking: Booking | None = None
        self.opened_from = ""
        self.latest_chat: deque[str] = deque(maxlen=_CHAT_LINES_KEPT)
        """For a report."""
        self._rated = rated
        self._invite_only = kind is RoomKind.HOSTED
        """Until it is listed: strangers who came then may still be here."""
        self._services = services
        self.broadcast.spectators.delay = options.watch_delay

    @property
    def host(self) -> Member | None:
        """Whoever has been here longest."""
        return next(iter(self.seating.people), None) if self.kind is RoomKind.HOSTED else None

    @property
    def busy(self) -> bool:
        """Whether a match is being played, or is still being shown."""
        return bool(self.live) or not self.broadcast.spectators.drained

    @property
    def is_awaited(self) -> bool:
        """Spectators may come to a booked room before its players do."""
        return bool(self.booking and self.booking.winner is None and self.spectators)

    @property
    def is_in_use(self) -> bool:
        return bool(self.busy or self.seating.people or self.is_awaited)

    def admit(self, peer: Peer) -> Member:
        if peer.key in self.barred:
            raise DeclinedError(Cause.KICKED, "the host has removed you from that room")
        if len(self.seating.people) >= self.options.size:
            text = f"that room is full, with {self.options.size} people; you can still watch it"
            raise DeclinedError(Cause.ROOM_FULL, text)
        member = self._new_member(peer, self.codes.join)
        self.seating.line.append(member)
        self.connect(member, peer, None)
        return member

    def admit_to_seat(self, peer: Peer, booking: Booking, seat: int) -> Member:
        """Whoever has the seat's link plays under the pairing's name."""
        holder = self.seating.seats[seat]
        if self.live or (holder and not holder.away):
            raise DeclinedError(Cause.ROOM_FULL, "someone has taken that seat; you can still watch")
        member = self.seating.seats[seat] = self._new_member(peer, booking.seat_codes[seat])
        member.player = replace(peer.player, name=booking.names[seat])
        self.connect(member, peer, None)
        return member

    def connect(self, member: Member, peer: Peer, following: str | None) -> None:
        member.peer = peer
        peer.send(messages.Admitted(self.codes.watch, member.id, member.code, member.token))
        self.settle()
        self._feed_for(member).add(peer, following)
        if self.live and self.live.round and (side := self.live.side_of(member)):
            self.live.round.welcome_back(side)

    def disconnect(self, member: Member) -> None:
        if member.peer:
            self.broadcast.drop(member.peer)
            member.peer.take_inputs = None
        member.peer, member.ready, member.away_since = None, False, self._services.now()

    def remove(self, member: Member) -> None:
        self.disconnect(member)
        self.seating.remove(member)
        if self.live and (side := self.live.side_of(member)):
            self.live.leave(side)
        elif self.live and not self.seating.people:
            self.live.abandon()
        self.settle()

    def add_spectator(self, peer: Peer, following: str | None) -> None:
        if len(self.spectators) >= (most := self._services.config.max_spectators):
            raise DeclinedError(Cause.BUSY, f"that room already has its {most} spectators")
        peer.send(messages.Admitted(self.codes.watch))
        self.spectators.add(peer)
        peer.send(self._show_members())
        self.broadcast.spectators.add(peer, following)

    def remove_spectator(self, peer: Peer) -> None:
        self.spectators.discard(peer)
        self.broadcast.drop(peer)
        self._show_members()

    def settle(self) -> None:
        """After any change: fill the seats, start a match if all are ready, and tell everyone."""
        self._invite_only &= not self.options.public
        if not self.live:
            self.seating.fill()
            try:
                self._start_if_ready()
            except DeclinedError as declined:
                for member in self.seating.people:
                    member.send(messages.Notice(declined.cause, str(declined)))
        state = self._show_members()
        for peer in self.spectators:
            peer.send(state)

    def tick(self) -> None:
        self.broadcast.spectators.tick()
        if self.live:
            self.live.tick()
            if self.live.ended:
                self._clear(self.live)

    def drop_the_absent(self) -> None:
        deadline = self._services.now() - AWAY_LIMIT
        for member in self.seating.people:
            awaited = self.live and self.live.side_of(member)
            if member.away and member.away_since < deadline and not awaited:
                self.remove(member)

    def listing(self) -> RoomListing:
        """It gives away nothing that spectators have yet to see."""
        spectators = self.broadcast.spectators
        shown = spectators.latest if spectators.latest and not spectators.latest.end else None
        seated = shown.start.occupants if shown else self.seating.seats
        first, second = (one.player if one else None for one in seated)
        if self.booking:
            first, second = map(Player, self.booking.names)
        wins = shown.match.wins if shown else None
        return RoomListing(
            *self.codes,
            self.kind,
            self.options,
            (first, second),
            len(self.seating.people),
            len(self.spectators),
            (wins[0], wins[1]) if wins else None,
        )

    def _new_member(self, peer: Peer, code: str) -> Member:
        token = self._services.node_name.encode() + secrets.token_bytes(TOKEN_BYTES)
        return Member(next(self._services.serials), peer.player, peer.key, token, code)

    def _feed_for(self, member: Member) -> Feed:
        """A place in the line must not be a way round the spectators' delay."""
        live = not self.options.watch_delay or member in self.seating.seats or member is self.host
        return self.broadcast.players if live else self.broadcast.spectators

    def _start_if_ready(self) -> None:
        seated = list(filter(None, self.seating.seats))
        deciders = [member for member in seated if member.is_person] or self.seating.people[:1]
        if not (all(self.seating.seats) and deciders and all(one.ready for one in deciders)):
            return
        for member in self.seating.people:
            member.ready = False
        if self.no_more_matches:
            raise ClosingError
        if self.booking and self.booking.winner is not None:
            raise DeclinedError(Cause.NOT_ALLOWED, "this pairing has been played")
        if self.booking:
            self.options = self.booking.next_options
        for member in self.seating.people:
            if member.peer and member.peer not in self._feed_for(member).peers:
                self.broadcast.drop(member.peer)
                self._feed_for(member).add(member.peer)
        self.broadcast.spectators.delay = self.options.watch_delay
        self.live = LiveMatch(
            self._options_for(seated),
            seated,
            self.broadcast,
            self._services,
            rated=self._rated,
            invite_only=self._invite_only,
            booking=self.booking.id if self.booking else None,
        )

    def _options_for(self, seated: list[Member]) -> RoomOptions:
        """Players bring their own auto-repeat, unless a rating or an event's result is at stake."""
        if self._rated or self.kind is RoomKind.EVENT:
            return self.options
        timings = (member.peer.auto_repeat if member.peer else None for member in seated)
        return replace(self.options, setup=self.options.setup.with_timing(timings))

    def _clear(self, ended: LiveMatch) -> None:
        self.live = None
        self.options = replace(self.options, start_score=NO_SCORE)
        if self.booking:
            if not ended.voided:
                self.booking.note(ended.match)
            self.options = self.booking.next_options
        if ended.match.winner is not None:
            self.seating.give_way(ended.sides[1 - ended.match.winner].member)
        self.settle()

    def _show_members(self) -> messages.RoomState:
        first, second = (one.occupant() if one else None for one in self.seating.seats)
        state = messages.RoomState(
            self.kind,
            self.options,
            self._rated,
            (first, second),
            tuple(member.occupant() for member in self.seating.line),
            self.host.id if self.host else 0,
            len(self.spectators),
            bool(self.live),
            self.revision,
        )
        for member in self.seating.people:
            member.send(state)
        return state
