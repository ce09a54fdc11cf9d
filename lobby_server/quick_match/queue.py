"""The queue: it offers each player a near rating, and a CPU to play while they wait.

Nothing is rated until both have accepted the offer.
"""

import logging
import math
from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from lobby_server.cluster import transfers
from lobby_server.member import Member
from lobby_server.peer import DeclinedError, Peer
from lobby_server.quick_match.search import Offer, Search
from lobby_server.rooms.register import RoomRegister
from lobby_server.services import Services
from lobby_server.storage import rating_rows
from shared_engine import registry
from shared_engine.cpu.levels import level_near
from shared_engine.errors import OjamaError, quoted
from shared_engine.match import Player
from shared_engine.net import messages
from shared_engine.net.listings import QueueListing
from shared_engine.net.messages import Cause
from shared_engine.net.rooms import OnDisconnect, RoomKind, RoomOptions
from shared_engine.seats import Setup

OFFER_SECONDS: Final = 15.0
RATED_PING_LIMIT: Final = 0.4
_SETTLING_SECONDS: Final = 2.0
"""No fill-in starts so soon after a move, which was made to meet someone."""
_FIRST_WINDOW: Final = 100
_WINDOW_A_SECOND: Final = 25
logger = logging.getLogger(__name__)


def window(waited: float) -> float:
    """How far apart two ratings may be, by the longer of the two waits."""
    return _FIRST_WINDOW + _WINDOW_A_SECOND * waited


class Wait(NamedTuple):
    peer: Peer
    preset: str
    rating: int | None
    seconds: float


class QuickMatch:
    def __init__(self, rooms: RoomRegister, services: Services) -> None:
        self.waiting_elsewhere: Counter[str] = Counter()
        """On a cluster's other nodes, by preset."""
        self._rooms = rooms
        self._services = services
        self._searches: dict[Peer, Search] = {}

    def __contains__(self, peer: Peer) -> bool:
        return peer in self._searches

    def __iter__(self) -> Iterator[Search]:
        """The longest wait first."""
        return iter(sorted(self._searches.values(), key=lambda search: search.since))

    def listings(self) -> tuple[QueueListing, ...]:
        waiting = Counter(search.preset for search in self._searches.values())
        return tuple(QueueListing(name, waiting[name]) for name in self._services.config.presets)

    def waits(self) -> list[Wait]:
        """The longest first."""
        now = self._services.now()
        return [Wait(one.peer, one.preset, one.rating, now - one.since) for one in self]

    def join(self, peer: Peer, preset: str, sealed: bytes = b"") -> None:
        services, offered = self._services, self._services.config.presets
        preset = preset or next(iter(offered), "")
        if preset not in offered:
            raise DeclinedError(
                Cause.UNKNOWN_PRESET,
                f"this lobby has no quick match for {quoted(preset)}; "
                f"it offers {', '.join(offered) or 'none'}",
            )
        lookup = services.start(services.database.read(rating_rows.rating, preset, peer.key))
        now, transfer = services.now(), transfers.unseal(sealed, peer, services)
        waited = transfer.waited if transfer else 0.0
        search = Search(peer, preset, now - waited, services.unix_time() - waited, now, lookup)
        if transfer:
            search.moves, search.agreed = transfer.moves, transfer.agreed
        self._searches[peer] = search

    def leave(self, peer: Peer) -> None:
        """Whoever was offered this player goes back to waiting, and keeps their turn."""
        if (search := self._searches.pop(peer, None)) and search.offer:
            search.offer.withdraw()

    def answer(self, peer: Peer, *, accept: bool) -> None:
        search = self._searches.get(peer)
        if search and not accept:
            self.send_away(peer, Cause.LEFT, "")
        elif search and search.opponent:
            search.accepted = True
            if search.offer and all(offered.accepted for offered in search.offer.searches):
                self._start(search.offer)

    def send_away(self, peer: Peer, cause: Cause, text: str) -> None:
        """Out of the queue, but not out of a match against a fill-in."""
        self.leave(peer)
        if peer not in self._rooms.places:
            peer.send(messages.Outside(cause, text))
            return
        peer.send(messages.QueueLeft())
        if text:
            peer.send(messages.Notice(cause, text))

    def tick(self) -> None:
        now = self._services.now()
        for search in list(self._searches.values()):
            if search.rating is None and search.lookup.done():
                self._take_rating(search)
        for search in [one for one in self._searches.values() if _has_missed_offer(one, now)]:
            text = "you did not answer when an opponent was found, so the search has ended"
            self.send_away(search.peer, Cause.MISSED_OFFER, text)
        self._pair(now)
        waiting = Counter(search.preset for search in self._searches.values())
        waiting += self.waiting_elsewhere
        for search in self._searches.values():
            if search.rating is not None:
                self._show(search, search.rating, waiting[search.preset], now)
                if now - search.since >= self._services.config.fill_after:
                    self._fill_in(search, search.rating)

    def _take_rating(self, search: Search) -> None:
        try:
            search.rating = search.lookup.result().shown
        except OjamaError as error:
            logger.error("ratings cannot be read", extra={"cause": str(error)})
            self.send_away(search.peer, Cause.LOBBY_FAULT, "the lobby cannot read its ratings")

    def _pair(self, now: float) -> None:
        """The longest wait chooses first, and has the widest window."""
        free = {search: search.rating or 0 for search in self if search.is_free}
        while free:
            search = next(iter(free))
            rating, widest = free.pop(search), window(now - search.since)
            gaps = {
                other: abs(rating - theirs)
                for other, theirs in free.items()
                if other.preset == search.preset and other.peer.key != search.peer.key
            }
            if gaps and gaps[nearest := min(gaps, key=gaps.__getitem__)] <= widest:
                del free[nearest]
                rated = max(search.peer.ping, nearest.peer.ping) < RATED_PING_LIMIT
                search.offer = nearest.offer = Offer((search, nearest), rated, now + OFFER_SECONDS)
                search.accepted = search.agreed == (nearest.peer.fingerprint, rated)
                if not search.accepted:  # it takes an answer to start the match
                    nearest.accepted = nearest.agreed == (search.peer.fingerprint, rated)
                search.agreed = nearest.agreed = None

    def _start(self, offer: Offer) -> None:
        options = self._options(offer.searches[0].preset)
        room = self._rooms.open(RoomKind.QUICK, options, rated=offer.rated)
        for search in offer.searches:
            del self._searches[search.peer]
            self._rooms.leave(search.peer)
            self._rooms.admit(search.peer, room).ready = True
            search.peer.send(messages.QueueLeft())
        room.settle()

    def _fill_in(self, search: Search, rating: int) -> None:
        if search.opponent or search.peer in self._rooms.places or not self._services.cpus.free:
            return
        if search.moves and self._services.now() < search.arrived_at + _SETTLING_SECONDS:
            return
        room = self._rooms.open(RoomKind.FILL_IN, self._options(search.preset))
        cpu = Player(cpu=level_near(rating, registry.presets()[search.preset].game))
        room.seating.put(1, Member(next(self._services.serials), cpu))
        self._rooms.admit(search.peer, room).ready = True
        room.settle()

    def _options(self, preset: str) -> RoomOptions:
        setup = Setup.versus(registry.presets()[preset])
        return RoomOptions(
            setup, self._services.config.first_to, public=True, on_disconnect=OnDisconnect.FORFEIT
        )

    def _show(self, search: Search, rating: int, waiting: int, now: float) -> None:
        offer = None
        if other := search.opponent:
            left = math.ceil(max(0, other.expires_at - now))
            offer = messages.Offer(other.player, other.rating, other.rated, search.accepted, left)
        state = messages.QueueState(
            search.shown.options if search.shown else self._options(search.preset),
            rating,
            waiting,
            int(now - search.since),
            math.ceil(self._services.config.fill_after),
            offer,
        )
        if state != search.shown:
            search.shown = state
            search.peer.send(state)


def _has_missed_offer(search: Search, now: float) -> bool:
    return bool((other := search.opponent) and not search.accepted and now >= other.expires_at)
