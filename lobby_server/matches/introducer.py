"""Brings a match's two players together for a direct lane, if both want one."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass

from lobby_server.matches.reflector import Reflector, Sighting
from lobby_server.member import Member
from lobby_server.peer import Peer
from shared_engine.net import messages
from shared_engine.net.direct.consent import consents


@dataclass
class _Called:
    peer: Peer
    sighting: Sighting
    offer: messages.LaneOffer | None = None


class Introducer:
    """Each new connection of a seat is called afresh, as it may be a new process or address."""

    def __init__(
        self,
        match: str,
        members: Sequence[Member],
        reflector: Reflector,
        *,
        rated: bool,
        invite_only: bool,
    ) -> None:
        self._match = match
        self._members = members
        self._reflector = reflector
        self._terms = {"rated": rated, "invite_only": invite_only}
        self._called: dict[int, _Called] = {}

    @property
    def is_wanted(self) -> bool:
        return bool(self._reflector.port) and all(
            member.peer and consents(member.peer.direct, **self._terms) for member in self._members
        )

    def tick(self) -> None:
        for seat, member in enumerate(self._members):
            called = self._called.get(seat)
            if member.peer and not (called and called.peer is member.peer) and self.is_wanted:
                sighting = self._reflector.expect()
                self._called[seat] = _Called(member.peer, sighting)
                member.send(messages.LaneCall(self._match, self._reflector.port, sighting.token))

    def take_offer(self, seat: int, offer: messages.LaneOffer) -> None:
        own, other = self._called.get(seat), self._called.get(1 - seat)
        if not own or own.offer or not hmac.compare_digest(offer.receipt, own.sighting.receipt):
            return
        own.offer = offer
        if other and other.peer is self._members[1 - seat].peer and self.is_wanted:
            self._introduce(own, to=other)
            self._introduce(other, to=own)

    def _introduce(self, called: _Called, to: _Called) -> None:
        offer, seen, seen_too = called.offer, called.sighting.endpoint, to.sighting.endpoint
        if offer and to.offer and seen and seen_too:
            # What a player says of its own network is of use, and is shown, only to a housemate.
            housemates = seen.host == seen_too.host and not seen.is_loopback
            local = offer.local if housemates else ()
            to.peer.send(
                messages.Introduction(self._match, offer.key, offer.signature, seen, local)
            )
