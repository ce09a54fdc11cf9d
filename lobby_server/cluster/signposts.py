"""Which node a room is on, and sending clients there."""

from hashlib import sha256
from typing import Final

from lobby_server.cluster.bulletins import Bulletin
from lobby_server.cluster.names import NAME_LENGTH, name_in
from lobby_server.cluster.roster import Roster
from lobby_server.peer import DeclinedError, Peer
from lobby_server.rooms.register import RoomRegister
from lobby_server.rooms.room import TOKEN_BYTES, Room
from lobby_server.services import Services
from shared_engine.net import messages
from shared_engine.net.download import with_offer
from shared_engine.net.messages import Cause, Entry

_SPARES: Final = 3


class Signposts:
    def __init__(self, rooms: RoomRegister, roster: Roster, services: Services) -> None:
        self._rooms = rooms
        self._roster = roster
        self._services = services

    def owner(self, code: str) -> Bulletin | None:
        """None stands for this node."""
        if booking := self._rooms.booking_for(code):
            return self._venue(booking.watch_code)
        return self._roster.known.get(name_in(code))

    def redirect(self, peer: Peer, entry: Entry) -> bool:
        """Return whether the client has been sent to another node."""
        if not (node := self._destination(peer, entry)):
            return False
        if not peer.can_move:
            text = "that room is on another of this lobby's servers; update your game to reach it"
            raise DeclinedError(Cause.VERSION, with_offer(text, peer.download))
        peer.send(messages.Move(node.url))
        return True

    def redirect_leaver(self, peer: Peer, token: bytes) -> bool:
        """Return whether the client has been sent to the node that has its seat."""
        if not (peer.can_move and (node := self._roster.known.get(name_in(token)))):
            return False
        peer.send(messages.Move(node.url, to_leave=True))
        return True

    def spares(self, peer: Peer) -> list[Bulletin]:
        """Each player has their own order, so that a dead node's players spread out."""
        open_nodes = (node for node in self._roster.known.values() if node.takes_newcomers)
        return sorted(open_nodes, key=lambda node: _draw(peer.fingerprint, node.name))[:_SPARES]

    def show_spares(self, peer: Peer) -> None:
        if peer.can_move:
            urls = tuple(node.url for node in self.spares(peer))
            peer.send(messages.Nodes(self._services.config.node_url, urls))

    def merge_booked_rooms(self) -> None:
        """Nodes that briefly differ on who is there may both open one. One of them gives way."""
        for room in self._rooms:
            if room.booking and not room.live and (node := self._rival(room)):
                for member in room.seating.people:
                    if (peer := member.peer) and peer.can_move:
                        self._rooms.leave(peer)
                        peer.send(messages.Move(node.url, messages.JoinRoom(member.code)))
                for peer in [one for one in room.spectators if one.can_move]:
                    self._rooms.leave(peer)
                    peer.send(messages.Move(node.url, messages.Watch(room.codes.watch)))

    def _destination(self, peer: Peer, entry: Entry) -> Bulletin | None:
        match entry:
            case messages.JoinRoom(code) | messages.Watch(code):
                if name_in(code) in self._roster.gone and not self._rooms.booking_for(code):
                    raise _NodeLostError
                return self.owner(code)
            case messages.Resume(token) if len(token) == NAME_LENGTH + TOKEN_BYTES:
                if name_in(token) not in (self._services.node_name, *self._roster.known):
                    raise _NodeLostError
                return self._roster.known.get(name_in(token))
            case messages.OpenRoom() | messages.JoinQueue() if self._rooms.draining:
                return next(iter(self.spares(peer)), None) if peer.can_move else None
        return None

    def _venue(self, watch_code: str) -> Bulletin | None:
        """A booked room is where it is in use, or else where every node would draw it to be."""
        if any(room.codes.watch == watch_code and room.is_in_use for room in self._rooms):
            return None
        known = self._roster.known
        if using := [node for node in known.values() if watch_code in node.booked]:
            return min(using, key=lambda node: (not node.booked[watch_code], node.name))
        names = [name for name, node in known.items() if not node.draining]
        names += [] if self._rooms.draining else [self._services.node_name]
        return known.get(min(names, key=lambda name: _draw(watch_code, name), default=""))

    def _rival(self, room: Room) -> Bulletin | None:
        code, own = room.codes.watch, self._services.node_name
        rivals = (node for node in self._roster.others if code in node.booked)
        return next((node for node in rivals if node.booked[code] or node.name < own), None)


class _NodeLostError(DeclinedError):
    def __init__(self) -> None:
        super().__init__(
            Cause.NODE_LOST,
            "the lobby's server that had this room has stopped, and you are now on another; "
            "finished rounds and ratings are saved",
        )


def _draw(what: str, node: str) -> bytes:
    return sha256(f"{what}/{node}".encode()).digest()
