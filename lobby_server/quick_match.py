"""The queue: it offers each player a near rating, and a CPU to play while they wait.

Nothing is rated until both have accepted the offer.
"""

import logging
import math
from collections import Counter
from dataclasses import dataclass
from typing import Final, NamedTuple

from lobby_server.member import Member
from lobby_server.peer import DeclinedError, Peer
from lobby_server.pending import Pending
from lobby_server.ratings import Rating
from lobby_server.rooms.directory import Directory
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
_FIRST_WINDOW: Final = 100
_WINDOW_A_SECOND: Final = 25
logger = logging.getLogger(__name__)


@dataclass(eq=False)
class _Offer:
    entries: "tuple[_Entry, _Entry]"
    rated: bool
    expires_at: float


@dataclass(eq=False)
class _Entry:
    peer: Peer
    preset: str
    since: float
    lookup: Pending[Rating]
    rating: int | None = None
    offer: _Offer | None = None
    accepted: bool = False
    shown: messages.QueueState | None = None


class Wait(NamedTuple):
    peer: Peer
    preset: str
    rating: int | None
    seconds: float


class QuickMatch:
    def __init__(self, rooms: Directory, services: Services) -> None:
        self._rooms = rooms
        self._services = services
        self._entries: dict[Peer, _Entry] = {}

    def __contains__(self, peer: Peer) -> bool:
        return peer in self._entries

    def listings(self) -> tuple[QueueListing, ...]:
        waiting = Counter(entry.preset for entry in self._entries.values())
        return tuple(QueueListing(name, waiting[name]) for name in self._services.config.presets)

    def waits(self) -> list[Wait]:
        """The longest first."""
        now, entries = self._services.now(), self._entries.values()
        return [Wait(one.peer, one.preset, one.rating, now - one.since) for one in entries]

    def join(self, peer: Peer, preset: str) -> None:
        services, offered = self._services, self._services.config.presets
        preset = preset or next(iter(offered), "")
        if preset not in offered:
            raise DeclinedError(
                Cause.UNKNOWN_PRESET,
                f"this lobby has no quick match for {quoted(preset)}; "
                f"it offers {', '.join(offered) or 'none'}",
            )
        lookup = services.start(services.database.read(rating_rows.rating, preset, peer.key))
        self._entries[peer] = _Entry(peer, preset, services.now(), lookup)

    def leave(self, peer: Peer) -> None:
        """Whoever was offered this player goes back to waiting, and keeps their turn."""
        if (entry := self._entries.pop(peer, None)) and entry.offer:
            for offered in entry.offer.entries:
                offered.offer, offered.accepted = None, False

    def answer(self, peer: Peer, *, accept: bool) -> None:
        entry = self._entries.get(peer)
        if entry and not accept:
            self.send_away(peer, Cause.LEFT, "")
        elif entry and entry.offer:
            entry.accepted = True
            if all(offered.accepted for offered in entry.offer.entries):
                self._start(entry.offer)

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
        for entry in list(self._entries.values()):
            if entry.rating is None and entry.lookup.done():
                self._take_rating(entry)
        for entry in [one for one in self._entries.values() if _has_missed_offer(one, now)]:
            text = "you did not answer when an opponent was found, so the search has ended"
            self.send_away(entry.peer, Cause.MISSED_OFFER, text)
        self._pair(now)
        waiting = Counter(entry.preset for entry in self._entries.values())
        for entry in self._entries.values():
            if entry.rating is not None:
                self._show(entry, entry.rating, waiting[entry.preset], now)
                if now - entry.since >= self._services.config.fill_after:
                    self._fill_in(entry, entry.rating)

    def _take_rating(self, entry: _Entry) -> None:
        try:
            entry.rating = entry.lookup.result().shown
        except OjamaError as error:
            logger.error("ratings cannot be read", extra={"cause": str(error)})
            self.send_away(entry.peer, Cause.LOBBY_FAULT, "the lobby cannot read its ratings")

    def _pair(self, now: float) -> None:
        """The longest wait chooses first, and has the widest window."""
        free = {
            entry: entry.rating
            for entry in self._entries.values()
            if entry.rating is not None and not entry.offer
        }
        while free:
            entry = next(iter(free))
            rating, window = free.pop(entry), _FIRST_WINDOW + _WINDOW_A_SECOND * (now - entry.since)
            gaps = {
                other: abs(rating - theirs)
                for other, theirs in free.items()
                if other.preset == entry.preset and other.peer.key != entry.peer.key
            }
            if gaps and gaps[nearest := min(gaps, key=gaps.__getitem__)] <= window:
                del free[nearest]
                rated = max(entry.peer.ping, nearest.peer.ping) < RATED_PING_LIMIT
                entry.offer = nearest.offer = _Offer((entry, nearest), rated, now + OFFER_SECONDS)

    def _start(self, offer: _Offer) -> None:
        options = self._options(offer.entries[0].preset)
        room = self._rooms.open(RoomKind.QUICK, options, rated=offer.rated)
        for entry in offer.entries:
            del self._entries[entry.peer]
            self._rooms.leave(entry.peer)
            self._rooms.admit(entry.peer, room).ready = True
            entry.peer.send(messages.QueueLeft())
        room.settle()

    def _fill_in(self, entry: _Entry, rating: int) -> None:
        if entry.offer or entry.peer in self._rooms.places or not self._services.cpus.free:
            return
        room = self._rooms.open(RoomKind.FILL_IN, self._options(entry.preset))
        cpu = Player(cpu=level_near(rating, registry.presets()[entry.preset].game))
        room.seating.put(1, Member(next(self._services.serials), cpu))
        self._rooms.admit(entry.peer, room).ready = True
        room.settle()

    def _options(self, preset: str) -> RoomOptions:
        setup = Setup.versus(registry.presets()[preset])
        return RoomOptions(
            setup, self._services.config.first_to, public=True, on_disconnect=OnDisconnect.FORFEIT
        )

    def _show(self, entry: _Entry, rating: int, waiting: int, now: float) -> None:
        offer = None
        if entry.offer:
            (other,) = (one for one in entry.offer.entries if one is not entry)
            left = math.ceil(max(0, entry.offer.expires_at - now))
            offer = messages.Offer(
                other.peer.player, other.rating or 0, entry.offer.rated, entry.accepted, left
            )
        state = messages.QueueState(
            entry.shown.options if entry.shown else self._options(entry.preset),
            rating,
            waiting,
            int(now - entry.since),
            math.ceil(self._services.config.fill_after),
            offer,
        )
        if state != entry.shown:
            entry.shown = state
            entry.peer.send(state)


def _has_missed_offer(entry: _Entry, now: float) -> bool:
    return bool(entry.offer and not entry.accepted and now >= entry.offer.expires_at)
