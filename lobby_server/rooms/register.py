"""Every room of a lobby, and who is where."""

import hmac
import logging
from collections.abc import Collection, Iterable, Iterator
from typing import Final, NamedTuple

from lobby_server.events.booking import Booking
from lobby_server.member import Member
from lobby_server.peer import DeclinedError, Peer
from lobby_server.rooms.room import Codes, Room
from lobby_server.services import Services
from shared_engine.errors import quoted
from shared_engine.net import messages
from shared_engine.net.invite import CODE_ALPHABET, CODE_LENGTH
from shared_engine.net.listings import RoomListing
from shared_engine.net.messages import Cause
from shared_engine.net.rooms import RoomKind, RoomOptions

MOST_LISTED: Final = 120
_BOOKED_CODE_LENGTH: Final = 10  # they last for days
logger = logging.getLogger(__name__)


class Place(NamedTuple):
    room: Room
    member: Member | None
    """None for a spectator."""


def best_listed(listings: Iterable[RoomListing]) -> tuple[RoomListing, ...]:
    """Of several lists, in the order that each has."""
    ordered = sorted(
        listings, key=lambda room: (room.kind is not RoomKind.HOSTED, -room.spectators)
    )
    return tuple(ordered[:MOST_LISTED])


class RoomRegister:
    def __init__(self, services: Services) -> None:
        self.places: dict[Peer, Place] = {}
        self.draining = False
        self.bookings: list[Booking] = []
        self._booked: dict[str, Booking] = {}
        self._rooms: list[Room] = []
        self._by_code: dict[str, Room] = {}
        self._services = services

    def __iter__(self) -> Iterator[Room]:
        return iter(self._rooms)

    def __len__(self) -> int:
        return len(self._rooms)

    def get(self, code: str) -> Room | None:
        """By any of its codes. A booked room opens as it is asked for, until it has been played."""
        booking = self._booked.get(code)
        room = self._by_code.get(booking.watch_code if booking else code)
        if booking and booking.winner is None and not room:
            room = self._add(Codes("", booking.watch_code), RoomKind.EVENT, booking.next_options)
            room.booking = booking
        return room

    def booking_for(self, code: str) -> Booking | None:
        return self._booked.get(code)

    def places_of(self, key: bytes) -> list[tuple[Room, Member]]:
        return [(room, one) for room in self for one in room.seating.people if one.key == key]

    def has_place(self, key: bytes) -> bool:
        return bool(self.places_of(key))

    def set_draining(self, *, draining: bool) -> None:
        self.draining = draining
        for room in self:
            room.no_more_matches = draining

    def new_booking_codes(self) -> tuple[tuple[str, str], str]:
        """For its two seats, and for watching."""
        first, second, watch = (self._new_code(_BOOKED_CODE_LENGTH) for _ in range(3))
        return (first, second), watch

    def book(self, bookings: Iterable[Booking]) -> None:
        for booking in bookings:
            self.bookings.append(booking)
            self._booked.update(dict.fromkeys(booking.codes, booking))

    def rebook(self, voided: str, stored: Iterable[Booking]) -> None:
        """Put a pairing back as it stood without a match."""
        for fresh in stored:
            if (booking := self._booked.get(fresh.watch_code)) and booking.match_id == voided:
                self.amend(booking, fresh)

    def amend(self, booking: Booking, fresh: Booking) -> None:
        if vars(booking) != vars(fresh):
            vars(booking).update(vars(fresh))
            if room := self._by_code.get(booking.watch_code):
                room.options = booking.next_options
                room.settle()

    def cancel_bookings(self, cancelled: Collection[Booking]) -> None:
        """A room that is open lasts until its people leave."""
        self.bookings = [booking for booking in self.bookings if booking not in cancelled]
        self._booked = {code: one for one in self.bookings for code in one.codes}

    def listed(self) -> list[Room]:
        return [room for room in self if room.options.public and room.seating.people]

    def listings(self) -> tuple[RoomListing, ...]:
        """Rooms with a host come first, then the most watched."""
        public = self.listed()
        public.sort(key=lambda room: (not room.host, -len(room.spectators)))
        return tuple(room.listing() for room in public[:MOST_LISTED])

    def open(self, kind: RoomKind, options: RoomOptions, *, rated: bool = False) -> Room:
        node = self._services.node_name
        # Codes of two lengths can never be taken for one another.
        join = self._new_code(CODE_LENGTH, node) if kind is RoomKind.HOSTED else ""
        watch = self._new_code(CODE_LENGTH + 1, node)
        return self._add(Codes(join, watch), kind, options, rated=rated)

    def open_for(self, host: Peer, options: RoomOptions) -> None:
        most = self._services.config.max_rooms_per_address
        if sum(room.opened_from == host.household for room in self) >= most:
            raise DeclinedError(Cause.BUSY, f"your address already has {most} rooms open here")
        room = self.open(RoomKind.HOSTED, options)
        room.opened_from = host.household
        self.admit(host, room)

    def admit(self, peer: Peer, room: Room) -> Member:
        member = room.admit(peer)
        self.places[peer] = Place(room, member)
        return member

    def join(self, peer: Peer, code: str) -> None:
        room = self._find(code)
        booking = room.booking
        if code == room.codes.watch:
            raise DeclinedError(Cause.WATCH_ONLY, "that invite is only for watching the room")
        if not room.seating.people and not booking:
            raise DeclinedError(Cause.ROOM_CLOSED, "that room has closed")
        # Else a game that has lost its token would find the room filled by its own old self.
        own = [
            one
            for one in room.seating.people
            if one.away and (one.key, one.code) == (peer.key, code)
        ]
        if own:
            self.resume(peer, room, own[0], None)
        elif booking:
            member = room.admit_to_seat(peer, booking, booking.seat_codes.index(code))
            self.places[peer] = Place(room, member)
        else:
            self.admit(peer, room)

    def watch(self, peer: Peer, request: messages.Watch) -> None:
        room = self._find(request.code)
        room.add_spectator(peer, request.following)
        self.places[peer] = Place(room, None)

    def claim(self, peer: Peer, token: bytes) -> tuple[Room, Member]:
        """The place that a token stands for, if it is this key's."""
        for room, member in self.places_of(peer.key):
            if hmac.compare_digest(member.token, token):
                return room, member
        raise DeclinedError(
            Cause.UNKNOWN_SEAT,
            "the lobby no longer has your seat: the match is over, or the lobby has restarted; "
            "the rounds that were finished are in its history",
        )

    def resume(self, peer: Peer, room: Room, member: Member, following: str | None) -> None:
        room.connect(member, peer, following)
        self.places[peer] = Place(room, member)

    def disconnect(self, peer: Peer) -> None:
        """A member's place is kept for a while."""
        self._vacate(peer, for_good=False)

    def leave(self, peer: Peer) -> None:
        self._vacate(peer, for_good=True)

    def kick(self, room: Room, member: Member) -> None:
        if room.host and room.host.key != member.key and not member.away:
            room.barred.add(member.key)
        if member.peer:
            del self.places[member.peer]
        member.send(messages.Outside(Cause.KICKED, "the host has removed you from the room"))
        room.remove(member)

    def tick(self, *, sweep: bool) -> None:
        for room in list(self):
            try:
                room.tick()
                if sweep:
                    room.drop_the_absent()
            except Exception:
                logger.exception("a room had to be closed")
                self._close(room, Cause.LOBBY_FAULT, "the lobby hit a fault, and closed the room")
            else:
                if not room.is_in_use:
                    self._close(room, Cause.ROOM_CLOSED, "the room has closed")

    def _add(
        self, codes: Codes, kind: RoomKind, options: RoomOptions, *, rated: bool = False
    ) -> Room:
        room = Room(codes, kind, options, self._services, rated=rated)
        room.no_more_matches = self.draining
        self._rooms.append(room)
        self._by_code.update(dict.fromkeys(filter(None, codes), room))
        return room

    def _vacate(self, peer: Peer, *, for_good: bool) -> None:
        match self.places.pop(peer, None):
            case Place(room, None):
                room.remove_spectator(peer)
            case Place(room, Member() as member) if for_good:
                room.remove(member)
            case Place(room, Member() as member):
                room.disconnect(member)
                room.settle()

    def _close(self, room: Room, cause: Cause, text: str) -> None:
        if room.live:
            room.live.dismiss_cpus()
        self._rooms.remove(room)
        for code in room.codes:
            self._by_code.pop(code, None)
        members = filter(None, (member.peer for member in room.seating.people))
        for peer in (*members, *room.spectators):
            del self.places[peer]
            peer.send(messages.Outside(cause, text))

    def _find(self, code: str) -> Room:
        if room := self.get(code):
            return room
        if code in self._booked:
            raise DeclinedError(Cause.ROOM_CLOSED, "that pairing has been played")
        text = f"there is no room {quoted(code)} here; it has closed, or the code is mistyped"
        raise DeclinedError(Cause.UNKNOWN_ROOM, text)

    def _new_code(self, length: int, start: str = "") -> str:
        code = ""
        while not code or code in self._by_code or code in self._booked:
            draws = (self._services.random_below(len(CODE_ALPHABET)) for _ in range(length))
            code = start + "".join(CODE_ALPHABET[draw] for draw in draws)
        return code
