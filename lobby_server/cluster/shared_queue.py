"""One queue over all nodes: of two players who suit each other, one is sent to the other's node.

No match is ever agreed between nodes. Only the node that has both connections makes an offer, so
stale news, a lost Redis or a dead node can cost a wasted move, but never a second match.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import Final

from lobby_server.cluster import transfers
from lobby_server.cluster.bulletins import Bulletin, Seeker
from lobby_server.cluster.leases import Leases
from lobby_server.cluster.roster import Roster
from lobby_server.cluster.transfers import Transfer
from lobby_server.quick_match.queue import OFFER_SECONDS, RATED_PING_LIMIT, QuickMatch, window
from lobby_server.quick_match.search import Prospect, Search
from lobby_server.rooms.register import RoomRegister
from lobby_server.services import Services
from shared_engine.net import messages
from shared_engine.net.keys import fingerprint
from shared_engine.net.messages import Cause
from shared_engine.net.rooms import RoomKind

_MOST_POSTED: Final = 64
_FIRST_STAY: Final = 0.5
"""Seconds before a player may be moved. It doubles with each move."""
_LONGEST_STAY: Final = 30.0
_EXPLAIN_AFTER: Final = 3.0


class _Anchor(IntEnum):
    NONE = 0
    FILL_IN = 1
    UNMOVABLE = 2


class SharedQueue:
    def __init__(
        self,
        queue: QuickMatch,
        rooms: RoomRegister,
        roster: Roster,
        leases: Leases,
        services: Services,
    ) -> None:
        self._queue = queue
        self._rooms = rooms
        self._roster = roster
        self._leases = leases
        self._services = services

    def seekers(self) -> tuple[Seeker, ...]:
        free = [self._seeker(search) for search in self._queue if search.is_free]
        return tuple(free[:_MOST_POSTED])

    def players(self) -> set[str]:
        """Those whose leases this node needs."""
        searching = {search.peer.fingerprint for search in self._queue}
        return searching | set(map(fingerprint, self._seated()))

    def hold_back_doubles(self) -> None:
        """A key that is searching or playing in one window waits in any other."""
        if not (searches := sorted(self._queue, key=lambda search: not search.offer)):
            return
        busy, now = self._seated(), self._services.now()
        for search in searches:
            peer = search.peer
            is_second = peer.key in busy
            busy.add(peer.key)
            search.held = is_second or not self._leases.is_ours(peer.fingerprint)
            if search.held and search.offer:
                search.offer.withdraw()
            blocked = is_second or self._leases.refused_for(peer.fingerprint) > _EXPLAIN_AFTER
            if blocked and not search.knows_why_held and now > search.arrived_at + _EXPLAIN_AFTER:
                search.knows_why_held = True
                text = "your other window is in quick match, so this search waits until it leaves"
                peer.send(messages.Notice(Cause.BUSY, text))

    def pair(self, *, crowded: bool) -> None:
        """Nobody comes to a `crowded` node, so its players go whoever has waited longer."""
        afar = {
            seeker.fingerprint: (node, seeker)
            for node in self._roster.others
            for seeker in node.seekers
            if node.takes_newcomers
        }
        for search in self._queue:
            if not search.prospect:
                continue
            if not (found := afar.pop(search.prospect.fingerprint, None)):
                search.prospect, search.accepted = None, False
            elif search.accepted:
                self.send(search, found[0])
        for search in filter(self._may_move, self._queue):
            own = self._seeker(search)
            suitable = [
                other
                for other in self._suitable(own, afar)
                if crowded or _right_to_stay(other) > _right_to_stay(own)
            ]
            if nearest := min(suitable, key=lambda one: abs(one.rating - own.rating), default=None):
                self._introduce(search, own, *afar.pop(nearest.fingerprint))

    def send(self, search: Search, node: Bulletin) -> None:
        services, peer, prospect = self._services, search.peer, search.prospect
        agreed = (prospect.fingerprint, prospect.rated) if prospect and search.accepted else None
        waited = services.now() - search.since
        transfer = Transfer(services.unix_time(), waited, search.moves + 1, agreed)
        self._queue.leave(peer)
        self._rooms.leave(peer)
        entry = messages.JoinQueue(search.preset, transfers.seal(transfer, peer, services))
        peer.send(messages.Move(node.url, entry))

    def _introduce(self, search: Search, own: Seeker, node: Bulletin, other: Seeker) -> None:
        """A move would end a match against a fill-in, so that player is asked first."""
        if own.anchor == _Anchor.NONE:
            self.send(search, node)
            return
        search.prospect = Prospect(
            other.fingerprint,
            other.player,
            other.rating,
            own.may_be_rated and other.may_be_rated,
            self._services.now() + OFFER_SECONDS,
        )

    def _may_move(self, search: Search) -> bool:
        stay = min(_FIRST_STAY * 2 ** min(search.moves, 10), _LONGEST_STAY)
        has_stayed = self._services.now() >= search.arrived_at + stay
        return search.is_free and search.peer.can_move and has_stayed

    def _suitable(self, own: Seeker, afar: dict[str, tuple[Bulletin, Seeker]]) -> Iterator[Seeker]:
        now = self._services.unix_time()
        for _, other in afar.values():
            if (
                other.preset == own.preset
                and other.fingerprint != own.fingerprint
                and abs(other.rating - own.rating) <= window(now - min(own.since, other.since))
            ):
                yield other

    def _seeker(self, search: Search) -> Seeker:
        peer = search.peer
        anchor = _Anchor.FILL_IN if peer in self._rooms.places else _Anchor.NONE
        return Seeker(
            peer.fingerprint,
            peer.player,
            search.preset,
            search.rating or 0,
            search.unix_since,
            anchor if peer.can_move else _Anchor.UNMOVABLE,
            peer.ping < RATED_PING_LIMIT,
        )

    def _seated(self) -> set[bytes]:
        return {
            member.key
            for room in self._rooms
            if room.kind is RoomKind.QUICK
            for member in room.seating.seats
            if member and (room.live or member.peer)
        }


def _right_to_stay(seeker: Seeker) -> tuple[int, float, str]:
    """Every node ranks two players alike, so they do not swap places."""
    return seeker.anchor, -seeker.since, seeker.fingerprint
