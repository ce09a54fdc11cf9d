"""A lobby's part in its cluster. Like the lobby, it starts work as it ticks and never waits."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Final

from lobby_server.cluster.bulletins import Bulletin, Census
from lobby_server.cluster.exchange import Exchange
from lobby_server.cluster.leases import Leases
from lobby_server.cluster.roster import BEAT_SECONDS, Roster
from lobby_server.cluster.rulings import Rulings
from lobby_server.cluster.shared_queue import SharedQueue
from lobby_server.cluster.signposts import Signposts
from lobby_server.peer import Peer
from lobby_server.pending import Pending
from lobby_server.rooms.register import best_listed
from lobby_server.services import Services
from lobby_server.storage.database import StorageError
from shared_engine.net import messages
from shared_engine.net.listings import QueueListing

if TYPE_CHECKING:
    from lobby_server.lobby import Lobby

_QUEUE_SECONDS: Final = 0.2
_FULL_SHARE: Final = 0.9
"""The rest of a node's connections are kept for those who come for its rooms."""
_SHOWN_A_TICK: Final = 10
"""Players who are told of a change of nodes at once, so that it holds up no match."""
logger = logging.getLogger(__name__)


class _Chore:
    """Work that is started every so often, but never twice at once."""

    def __init__(
        self, seconds: float, work: Callable[[], Coroutine[Any, Any, None]], services: Services
    ) -> None:
        self._seconds = seconds
        self._work = work
        self._services = services
        self._running: Pending[None] | None = None
        self._due_at = float("-inf")

    def tick(self) -> None:
        if (running := self._running) and running.done():
            self._running = None
            try:
                running.result()
            except Exception:
                logger.exception("a node's chore failed")
        if not self._running and (now := self._services.now()) >= self._due_at:
            self._due_at, self._running = now + self._seconds, self._services.start(self._work())


class Node:
    def __init__(self, lobby: Lobby, exchange: Exchange) -> None:
        services = lobby.services
        self.exchange = exchange
        self.roster = Roster(exchange, services.now)
        self.rulings = Rulings(lobby)
        self.signposts = Signposts(lobby.rooms, self.roster, services)
        self._lobby = lobby
        self._run = f"{services.random_below(1 << 48):012x}"
        self._leases = Leases(exchange, self.roster, self._run, services.now)
        self._queue = SharedQueue(lobby.queue, lobby.rooms, self.roster, self._leases, services)
        self._runs: set[str] = set()
        self._open_nodes: set[str] = set()
        self._unshown: list[Peer] = []
        self._pair_at = 0.0
        self._chores = (
            _Chore(BEAT_SECONDS, self.beat, services),
            _Chore(_QUEUE_SECONDS, self._keep_leases, services),
            _Chore(BEAT_SECONDS, self._follow_rulings, services),
        )

    def bulletin(self) -> Bulletin:
        lobby, services = self._lobby, self._lobby.services
        booked = (room for room in lobby.rooms if room.booking and room.is_in_use)
        return Bulletin(
            services.node_name,
            services.config.node_url,
            self._run,
            lobby.census(),
            lobby.rooms.draining,
            bool(services.archive.fault),
            dict(Counter(search.preset for search in lobby.queue)),
            self._queue.seekers(),
            {room.codes.watch: bool(room.live) for room in booked},
            self._is_full,
        )

    def everyone(self) -> list[Bulletin]:
        return sorted([self.bulletin(), *self.roster.others], key=lambda node: node.url)

    def widen(self, own: messages.Directory) -> messages.Directory:
        """Add what the other nodes have."""
        others = self.roster.others
        return messages.Directory(
            own.online + Census.total(node.census for node in others).connections,
            tuple(
                QueueListing(one.preset, one.waiting + self.waiting(one.preset))
                for one in own.queues
            ),
            best_listed([*own.rooms, *self.roster.rooms]),
        )

    def waiting(self, preset: str) -> int:
        """On the other nodes."""
        return sum(node.waiting.get(preset, 0) for node in self.roster.others)

    def send_searches_on(self) -> None:
        """For a node that is closing. Those who play a fill-in stay to finish."""
        for search in self._lobby.queue:
            peer = search.peer
            spares = self.signposts.spares(peer)
            if spares and peer.can_move and peer not in self._lobby.rooms.places:
                self._queue.send(search, spares[0])

    def tick(self) -> None:
        """Call this before the queue's."""
        for chore in self._chores:
            chore.tick()
        for peer in self._unshown[-_SHOWN_A_TICK:]:
            self.signposts.show_spares(peer)
        del self._unshown[-_SHOWN_A_TICK:]
        self._queue.hold_back_doubles()
        if (now := self._lobby.services.now()) >= self._pair_at:
            self._pair_at = now + _QUEUE_SECONDS
            self._queue.pair(crowded=self._is_full)

    async def beat(self) -> None:
        lobby = self._lobby
        await self.roster.beat(self.bulletin(), lobby.rooms.listings())
        presets = lobby.services.config.presets
        lobby.queue.waiting_elsewhere = Counter({one: self.waiting(one) for one in presets})
        self.signposts.merge_booked_rooms()
        known = self.roster.known.values()
        runs, open_nodes = (
            {one.run for one in known},
            {one.name for one in known if one.takes_newcomers},
        )
        if self._runs - runs:
            self.rulings.doubt()
        if self._open_nodes != open_nodes:
            self._unshown = lobby.players
        self._runs, self._open_nodes = runs, open_nodes

    @property
    def _is_full(self) -> bool:
        return len(self._lobby.peers) >= _FULL_SHARE * self._lobby.services.config.max_connections

    async def _keep_leases(self) -> None:
        await self._leases.keep(self._queue.players())

    async def _follow_rulings(self) -> None:
        self.rulings.stamp_new_results()
        with suppress(StorageError):  # the archive reports that
            await self.rulings.catch_up()
