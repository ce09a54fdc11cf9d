"""Takes a client from wherever it is to where it asks to be."""

from collections.abc import Callable
from contextlib import suppress

from lobby_server.cluster.signposts import Signposts
from lobby_server.member import Member
from lobby_server.peer import ClosingError, DeclinedError, Peer
from lobby_server.quick_match.queue import QuickMatch
from lobby_server.rooms.register import RoomRegister
from lobby_server.rooms.room import Room
from shared_engine import registry
from shared_engine.net import messages
from shared_engine.net.messages import Cause, Entry


class Usher:
    def __init__(
        self,
        rooms: RoomRegister,
        queue: QuickMatch,
        hang_up: Callable[[Peer], None],
        signposts: Signposts | None,
    ) -> None:
        self._rooms = rooms
        self._queue = queue
        self._hang_up = hang_up
        self._signposts = signposts

    def move(self, peer: Peer, message: Entry | messages.Leave) -> None:
        was_placed = peer in self._rooms.places
        if isinstance(message, messages.Leave) and message.token and not was_placed:
            if self._signposts and self._signposts.redirect_leaver(peer, message.token):
                return
            with suppress(DeclinedError):  # it has gone already
                room, member = self._take_from_old_connection(peer, message.token)
                room.remove(member)
        self._queue.leave(peer)
        self._rooms.leave(peer)
        if was_placed or isinstance(message, messages.Leave):
            peer.send(messages.Outside(Cause.LEFT, ""))
        try:
            self._enter(peer, message)
        except DeclinedError as declined:
            peer.send(messages.Outside(declined.cause, str(declined)))

    def _enter(self, peer: Peer, message: Entry | messages.Leave) -> None:
        match message:
            case messages.Leave():
                pass
            case _ if self._signposts and self._signposts.redirect(peer, message):
                pass
            case messages.OpenRoom() | messages.JoinQueue() if self._rooms.draining:
                raise ClosingError
            case messages.OpenRoom(options):
                self._rooms.open_for(peer, options)
            case messages.JoinRoom(code):
                self._rooms.join(peer, code)
            case messages.JoinQueue(preset, transfer):
                self._queue.join(peer, preset, transfer)
            case messages.Watch():
                self._rooms.watch(peer, message)
            case messages.Resume():
                self._resume(peer, message)

    def _take_from_old_connection(self, peer: Peer, token: bytes) -> tuple[Room, Member]:
        room, member = self._rooms.claim(peer, token)
        if old := member.peer:
            old.send(messages.Refused(Cause.REPLACED, "another window has taken up this seat"))
            self._hang_up(old)
        return room, member

    def _resume(self, peer: Peer, request: messages.Resume) -> None:
        room, member = self._take_from_old_connection(peer, request.token)
        self._rooms.resume(peer, room, member, request.following)
        if member.was_queued and not self._rooms.draining:
            self._queue.join(peer, registry.setup_preset(room.options.setup) or "")
