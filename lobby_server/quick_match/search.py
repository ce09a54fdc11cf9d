"""One player's place in the queue, and the opponent that they may have been offered."""

from dataclasses import dataclass
from typing import NamedTuple

from lobby_server.peer import Peer
from lobby_server.pending import Pending
from lobby_server.quick_match.ratings import Rating
from shared_engine.match import Player
from shared_engine.net import messages


@dataclass(eq=False)
class Offer:
    searches: "tuple[Search, Search]"
    rated: bool
    expires_at: float

    def withdraw(self) -> None:
        """Both go back to waiting, and keep their turns."""
        for search in self.searches:
            search.offer, search.accepted = None, False


class Prospect(NamedTuple):
    """An opponent as a player is shown them."""

    fingerprint: str
    player: Player
    rating: int
    rated: bool
    expires_at: float


@dataclass(eq=False)
class Search:
    peer: Peer
    preset: str
    since: float
    unix_since: float
    arrived_at: float
    """Later than `since` for a search that began on another node."""
    lookup: Pending[Rating]
    rating: int | None = None
    offer: Offer | None = None
    accepted: bool = False
    shown: messages.QueueState | None = None

    # In a cluster.
    held: bool = False
    knows_why_held: bool = False
    prospect: Prospect | None = None
    """An opponent on another node. To accept is to go there."""
    agreed: tuple[str, bool] | None = None
    """The prospect that was accepted before coming here, and whether as a rated match."""
    moves: int = 0

    @property
    def is_free(self) -> bool:
        return self.rating is not None and not (self.offer or self.prospect or self.held)

    @property
    def opponent(self) -> Prospect | None:
        if not (offer := self.offer):
            return self.prospect
        (other,) = (one for one in offer.searches if one is not self)
        who = other.peer.fingerprint, other.peer.player, other.rating or 0
        return Prospect(*who, offer.rated, offer.expires_at)
