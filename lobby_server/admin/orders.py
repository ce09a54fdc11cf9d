"""The parts of staff's actions that each node does for its own players and rooms."""

from enum import Enum, auto

from lobby_server.access.enforcement import remove_the_banned
from lobby_server.cluster.errands import Errand
from lobby_server.lobby import Lobby
from shared_engine.net.messages import Cause


class Announce(Errand[int], frozen=True):
    text: str

    def carry_out(self, lobby: Lobby) -> int:
        lobby.announce(Cause.ANNOUNCEMENT, self.text)
        return len(lobby.players)


class Kick(Errand[int], frozen=True):
    key: bytes

    def carry_out(self, lobby: Lobby) -> int:
        peers = [peer for peer in lobby.players if peer.key == self.key]
        for peer in peers:
            lobby.refuse(peer, Cause.KICKED, "the lobby's staff have removed you")
        return len(peers)


class Ban(Errand[int], frozen=True):
    target: str
    reason: str

    def carry_out(self, lobby: Lobby) -> int:
        lobby.services.register.bans[self.target] = self.reason
        return remove_the_banned(lobby)


class Drain(Errand[None], frozen=True):
    alone: bool
    """Whether other nodes stay open, to take this one's players."""

    def carry_out(self, lobby: Lobby) -> None:
        lobby.drain(alone=self.alone)


class Reopen(Errand[None], frozen=True):
    def carry_out(self, lobby: Lobby) -> None:
        lobby.rooms.set_draining(draining=False)
        lobby.announce(Cause.STAFF, "the lobby is staying open, and matches can start again")


class Voiding(Enum):
    NOT_HERE = auto()
    DONE = auto()
    BUILT_ON = auto()
    """A match in play went on from its score."""
    BEING_STORED = auto()


class VoidLive(Errand[Voiding], frozen=True):
    match: str

    def carry_out(self, lobby: Lobby) -> Voiding:
        for room in lobby.rooms:
            if room.live and room.live.match.id == self.match and not room.live.match.verdict:
                room.live.void()
                return Voiding.DONE
            if room.live and room.booking and room.booking.match_id == self.match:
                return Voiding.BUILT_ON
        return Voiding.BEING_STORED if self.match in lobby.services.archive else Voiding.NOT_HERE
