"""Someone's place in a room. It outlasts a connection, and its token takes it up again."""

from dataclasses import dataclass, field
from typing import Final

from lobby_server.access.allowance import Allowance
from lobby_server.peer import Peer
from shared_engine.match import Player
from shared_engine.net.messages import Message
from shared_engine.net.rooms import Occupant

AWAY_LIMIT: Final = 30.0
"""Seconds for which a place is kept, unless a match is waiting for its owner."""
_ATTENTION_SPAN: Final = 5.0


@dataclass(eq=False)
class Member:
    """With no key, a CPU that the lobby plays."""

    id: int
    player: Player
    key: bytes = b""
    token: bytes = b""
    code: str = ""
    """The one that lets this person in."""
    peer: Peer | None = None
    away_since: float = 0.0
    ready: bool = False
    was_queued: bool = False
    """Whether the connection was cut while its owner was in the queue."""
    chat: Allowance = field(default_factory=lambda: Allowance(burst=5, per_second=0.5))

    @property
    def is_person(self) -> bool:
        return bool(self.key)

    @property
    def away(self) -> bool:
        return self.is_person and self.peer is None

    def has_read_since(self, time: float) -> bool:
        return self.peer is not None and self.peer.read_up_to > time

    def attends(self, now: float) -> bool:
        return self.has_read_since(now - _ATTENTION_SPAN)

    def send(self, message: Message) -> None:
        if self.peer:
            self.peer.send(message)

    def occupant(self) -> Occupant:
        return Occupant(self.id, self.player, self.key, self.ready or not self.is_person, self.away)
