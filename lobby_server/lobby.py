"""The lobby without its sockets: connections, messages and ticks in, messages out."""

import logging
from contextlib import suppress

from lobby_server import handshake
from lobby_server.member import Member
from lobby_server.peer import DeclinedError, Link, Peer, RefusalError
from lobby_server.questions import Questions
from lobby_server.quick_match import QuickMatch
from lobby_server.rooms import requests
from lobby_server.rooms.directory import Directory
from lobby_server.rooms.room import Room
from lobby_server.services import Services
from shared_engine import registry
from shared_engine.errors import DecodeError
from shared_engine.net import messages
from shared_engine.net.messages import SILENCE_LIMIT, Cause, Entry, FromClient, Play, RoomRequest
from shared_engine.net.rooms import RoomKind

logger = logging.getLogger(__name__)


class Lobby:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms = Directory(services)
        self.queue = QuickMatch(self.rooms, services)
        self.peers: set[Peer] = set()
        self.draining = False
        self._questions = Questions(services)

    @property
    def playing(self) -> bool:
        return any(room.busy for room in self.rooms)

    def directory(self) -> messages.Directory:
        return messages.Directory(len(self.peers), self.queue.listings(), self.rooms.listings())

    def connect(self, link: Link) -> Peer:
        peer = Peer(link, self.services.now())
        self.peers.add(peer)
        return peer

    def receive(self, peer: Peer, data: bytes) -> None:
        if peer not in self.peers:
            return
        try:
            self._handle(peer, messages.decode_from_client(data))
        except DecodeError as error:
            self.refuse(peer, Cause.MALFORMED, f"the lobby got a malformed message: {error}")
        except RefusalError as refusal:
            self.refuse(peer, refusal.cause, str(refusal))
        except DeclinedError as declined:
            peer.send(messages.Notice(declined.cause, str(declined)))
        except Exception:
            logger.exception("a message could not be handled")
            self.refuse(peer, Cause.LOBBY_FAULT, "the lobby hit a fault; its log has the details")

    def disconnect(self, peer: Peer) -> None:
        """The client may come back."""
        if (place := self.rooms.places.get(peer)) and place.member:
            place.member.was_queued = peer in self.queue
        self.peers.discard(peer)
        self.queue.leave(peer)
        self.rooms.disconnect(peer)
        peer.link.close()

    def refuse(self, peer: Peer, cause: Cause, text: str) -> None:
        logger.info("refused a client (%s): %s", cause, text)
        peer.send(messages.Refused(cause, text))
        self.rooms.leave(peer)
        self.disconnect(peer)

    def tick(self) -> None:
        """Call this twenty times a second."""
        deadline = self.services.now() - SILENCE_LIMIT
        for peer in [peer for peer in self.peers if peer.read_up_to < deadline]:
            logger.info("dropped a client that had stopped reading")
            self.disconnect(peer)
        self.rooms.tick()
        self.queue.tick()
        self._questions.tick()

    def drain(self) -> None:
        """Let the matches that are running end, and start no more."""
        self.draining = True
        text = "the lobby is closing soon; finished rounds are saved, and no new match can start"
        for room in self.rooms:
            room.no_more_matches = True
        self.announce(Cause.SHUTDOWN, text)
        for peer in filter(self.queue.__contains__, self.peers):
            self.queue.send_away(
                peer, Cause.SHUTDOWN, "the search has ended, as the lobby is closing"
            )

    def announce(self, cause: Cause, text: str) -> None:
        for peer in self.peers:
            if peer.key:
                peer.send(messages.Notice(cause, text))

    def shut_down(self) -> None:
        """Tell everyone at once, so that nobody is handed a win by the other's going first."""
        for peer in self.peers:
            peer.send(messages.Refused(Cause.SHUTDOWN, "the lobby has closed"))
            peer.link.close()
        self.peers.clear()
        self.rooms.places.clear()

    def _handle(self, peer: Peer, message: FromClient) -> None:
        if not peer.key:
            handshake.greet(peer, message, self.services)
        elif isinstance(message, Play | RoomRequest):
            # With no place, it was on its way as its sender lost theirs.
            if (place := self.rooms.places.get(peer)) and place.member:
                self._handle_in_room(place.room, place.member, message)
        elif isinstance(message, Entry | messages.Leave):
            self._move(peer, message)
        else:
            self._handle_anywhere(peer, message)

    def _handle_anywhere(self, peer: Peer, message: FromClient) -> None:
        match message:
            case messages.Ping():
                peer.pong(message, self.services.now())
            case messages.Echo(sent_at):
                peer.take_echo(sent_at, self.services.now())
            case messages.AnswerOffer(accept):
                self.queue.answer(peer, accept=accept)
            case messages.AskDirectory():
                peer.send(self.directory())
            case messages.AskLeaderboard() | messages.AskHistory() | messages.AskReplay():
                self._questions.ask(peer, message)
            case _:
                raise handshake.out_of_turn(message)

    def _handle_in_room(self, room: Room, member: Member, message: Play | RoomRequest) -> None:
        match message:
            case messages.Inputs() | messages.Checksum() | messages.Hold():
                if room.live and (side := room.live.side_of(member)):
                    room.live.play(side, message)
            case messages.Ready():
                requests.set_ready(room, member, message)
            case messages.Say():
                requests.say(room, member, message, self.services.now())
            case messages.ChangeRoom():
                requests.change(room, member, message)
            case messages.SeatCpu():
                requests.seat_cpu(room, member, message, self.services)
            case messages.Kick():
                if target := requests.whom_to_kick(room, member, message):
                    self.rooms.kick(room, target)

    def _move(self, peer: Peer, message: Entry | messages.Leave) -> None:
        if isinstance(message, messages.Leave) and message.token and peer not in self.rooms.places:
            with suppress(DeclinedError):  # it has gone already
                room, member = self._take_from_old_connection(peer, message.token)
                room.remove(member)
        self.queue.leave(peer)
        was_placed = peer in self.rooms.places
        self.rooms.leave(peer)
        if was_placed or isinstance(message, messages.Leave):
            peer.send(messages.Outside(Cause.LEFT, ""))
        try:
            self._enter(peer, message)
        except DeclinedError as declined:
            peer.send(messages.Outside(declined.cause, str(declined)))

    def _enter(self, peer: Peer, message: Entry | messages.Leave) -> None:
        match message:
            case messages.OpenRoom() | messages.JoinQueue() if self.draining:
                raise DeclinedError(Cause.SHUTDOWN, "the lobby is closing, so no match can start")
            case messages.OpenRoom(options):
                self.rooms.admit(peer, self.rooms.open(RoomKind.HOSTED, options))
            case messages.JoinRoom(code):
                self.rooms.join(peer, code)
            case messages.JoinQueue(preset):
                self.queue.join(peer, preset)
            case messages.Watch():
                self.rooms.watch(peer, message)
            case messages.Resume():
                self._resume(peer, message)

    def _take_from_old_connection(self, peer: Peer, token: bytes) -> tuple[Room, Member]:
        room, member = self.rooms.claim(peer, token)
        if old := member.peer:
            old.send(messages.Refused(Cause.REPLACED, "another window has taken up this seat"))
            self.disconnect(old)
        return room, member

    def _resume(self, peer: Peer, request: messages.Resume) -> None:
        room, member = self._take_from_old_connection(peer, request.token)
        self.rooms.resume(peer, room, member, request.following)
        if member.was_queued and not self.draining:
            self.queue.join(peer, registry.setup_preset(room.options.setup) or "")
