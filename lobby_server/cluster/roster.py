"""The other nodes, as last heard of. Each beat posts this node's state and reads theirs."""

import logging
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Final, TypeVar

from lobby_server.cluster.bulletins import Bulletin
from lobby_server.cluster.exchange import Exchange, ExchangeError
from lobby_server.rooms.register import MOST_LISTED
from shared_engine.codec import Codec, encode
from shared_engine.errors import DecodeError
from shared_engine.net.listings import RoomListing

BEAT_SECONDS: Final = 1.0
LIFE_SECONDS: Final = 4.0
"""A node that has posted nothing for this long has gone."""
_NODES_A_BEAT: Final = 32
"""The room list is read less often for each so many nodes, as every one of them reads it."""
_BULLETIN: Final = Codec[Bulletin](Bulletin)
_ROOMS: Final = Codec[list[RoomListing]](list[RoomListing])
logger = logging.getLogger(__name__)

_Post = TypeVar("_Post")


class Roster:
    def __init__(self, exchange: Exchange, now: Callable[[], float]) -> None:
        self.known: dict[str, Bulletin] = {}
        """They are kept while Redis is down, so that players can still be sent to their rooms."""
        self.gone: set[str] = set()
        self.rooms: list[RoomListing] = []
        self.fault = ""
        self.restarts = 0
        """How often Redis has been found to have forgotten this node."""
        self._exchange = exchange
        self._now = now
        self._heard: dict[str, Bulletin] = {}
        self._name = ""
        self._beats = 0
        self._settled_at = float("-inf")

    @property
    def others(self) -> list[Bulletin]:
        """Those that the latest beat heard from."""
        return list(self._heard.values())

    @property
    def settled(self) -> bool:
        """Whether every node has had time to put back what Redis may have lost."""
        return not self.fault and self._now() >= self._settled_at

    async def is_remembered(self) -> bool:
        """Whether Redis still has this node's last post, and so has not restarted since."""
        return await self._exchange.has_post("nodes", self._name) and self.settled

    async def namesake(self, own: Bulletin) -> str:
        """The address of another node whose name is by chance the same, if there is one."""
        with suppress(ExchangeError, DecodeError):
            if post := (await self._exchange.read("nodes")).get(own.name):
                return url if (url := _BULLETIN.decode(post).url) != own.url else ""
        return ""

    async def sign_off(self) -> None:
        """So that the others stop sending players here at their next beat."""
        await self._exchange.post("nodes", self._name, b"", 0)

    async def beat(self, own: Bulletin, rooms: Sequence[RoomListing]) -> None:
        self._name = own.name
        try:
            replaced = await self._exchange.post("nodes", own.name, encode(own), LIFE_SECONDS)
            if self.fault or (self._beats and not replaced):
                self.restarts, self._settled_at = self.restarts + 1, self._now() + LIFE_SECONDS
            elif self._beats and replaced:
                _complain_of_namesake(own, replaced)
            posts = await self._exchange.read("nodes")
            self._hear(_decoded(_BULLETIN, posts, own))
            await self._trade_rooms(own, rooms)
        except ExchangeError as error:
            if not self.fault:
                logger.error("Redis cannot be used", extra={"cause": str(error)})
            self.fault, self._heard, self.rooms = str(error), {}, []
            return
        if self.fault:
            logger.info("Redis can be used again")
        self.fault = ""
        self._beats += 1

    def _hear(self, bulletins: Iterable[Bulletin]) -> None:
        self._heard = {node.name: node for node in bulletins}
        for name in self._heard.keys() - self.known.keys():
            logger.info("a node has joined", extra={"node": self._heard[name].url})
        self.known |= self._heard
        self.gone -= self._heard.keys()
        for name in self.known.keys() - self._heard.keys() if self.settled else ():
            logger.warning("a node has gone", extra={"node": self.known.pop(name).url})
            self.gone.add(name)

    async def _trade_rooms(self, own: Bulletin, rooms: Sequence[RoomListing]) -> None:
        """Each node posts only its share of the list, so the whole stays about one list long."""
        listed = own.census.listed + sum(other.census.listed for other in self.others)
        share = math.ceil(MOST_LISTED * own.census.listed / max(listed, 1))
        await self._exchange.post("rooms", own.name, encode(rooms[:share]), LIFE_SECONDS)
        if self._beats % (1 + len(self._heard) // _NODES_A_BEAT) == 0:
            shares = _decoded(_ROOMS, await self._exchange.read("rooms"), own)
            self.rooms = [room for share in shares for room in share]


def _decoded(codec: Codec[_Post], posts: dict[str, bytes], own: Bulletin) -> Iterator[_Post]:
    for name, data in sorted(posts.items()):
        if name != own.name:
            with suppress(DecodeError):  # a later version's, with rules that this one lacks
                yield codec.decode(data)


def _complain_of_namesake(own: Bulletin, replaced: bytes) -> None:
    with suppress(DecodeError):
        if (other := _BULLETIN.decode(replaced)).run != own.run:
            logger.error(
                "another node has this one's name; give one of them another --node-url",
                extra={"node": other.url},
            )
