"""The lobby without its sockets: connections, messages and ticks in, messages out."""

import logging

from lobby_server import handshake
from lobby_server.peer import Link, Peer, RefusalError
from lobby_server.room import Room
from lobby_server.services import Services
from shared_engine.errors import DecodeError, quoted
from shared_engine.net import messages
from shared_engine.net.invite import CODE_ALPHABET, CODE_LENGTH
from shared_engine.net.messages import SILENCE_LIMIT, Cause, FromClient, RoomOptions

logger = logging.getLogger(__name__)


class Lobby:
    def __init__(self, services: Services) -> None:
        self.rooms: dict[str, Room] = {}
        self._services = services
        self._peers: dict[Peer, Room | None] = {}

    @property
    def playing(self) -> bool:
        return any(room.live for room in self.rooms.values())

    def connect(self, link: Link) -> Peer:
        peer = Peer(link, self._services.now())
        self._peers[peer] = None
        return peer

    def receive(self, peer: Peer, data: bytes) -> None:
        if peer not in self._peers:
            return
        peer.heard_at = self._services.now()
        try:
            self._handle(peer, messages.decode_from_client(data))
        except DecodeError as error:
            self.refuse(peer, Cause.MALFORMED, f"the lobby got a malformed message: {error}")
        except RefusalError as refusal:
            self.refuse(peer, refusal.cause, str(refusal))
        except Exception:
            logger.exception("a message could not be handled")
            self.refuse(peer, Cause.LOBBY_FAULT, "the lobby hit a fault; its log has the details")

    def disconnect(self, peer: Peer) -> None:
        if room := self._peers.pop(peer, None):
            room.leave(peer)
            if room.empty:
                del self.rooms[room.code]

    def refuse(self, peer: Peer, cause: Cause, text: str) -> None:
        logger.info("refused a client (%s): %s", cause, text)
        peer.send(messages.Refused(cause, text))
        peer.link.close()
        self.disconnect(peer)

    def tick(self) -> None:
        """Call this many times a second."""
        deadline = self._services.now() - SILENCE_LIMIT
        silent = [peer for peer in self._peers if peer.heard_at < deadline]
        silent += filter(None, [room.tick() for room in self.rooms.values()])
        for peer in dict.fromkeys(silent):
            text = f"your game was silent for {SILENCE_LIMIT:.0f} seconds, so the lobby let it go"
            self.refuse(peer, Cause.SILENT, text)

    def shut_down(self) -> None:
        """Tell everyone at once, so that nobody is handed a win by the other's going first."""
        for peer in self._peers:
            peer.send(messages.Refused(Cause.SHUTDOWN, "the lobby has closed"))
            peer.link.close()
        self._peers.clear()
        self.rooms.clear()

    def _handle(self, peer: Peer, message: FromClient) -> None:
        room = self._peers[peer]
        match message:
            case messages.Inputs() | messages.Checksum() if room:
                room.play(peer, message)
            case _ if not peer.key:
                handshake.greet(peer, message, self._services.key)
            case messages.Ping(sent_at):
                peer.send(messages.Pong(sent_at, self._services.now()))
            case messages.OpenRoom(options) if not room:
                self._enter(peer, self._open_room(options))
            case messages.JoinRoom(code) if not room:
                self._enter(peer, self._find_room(code))
            case messages.Ready(ready) if room:
                room.set_ready(peer, ready)
            case _:
                raise handshake.out_of_turn(message)

    def _enter(self, peer: Peer, room: Room) -> None:
        room.join(peer)
        self._peers[peer] = room

    def _open_room(self, options: RoomOptions) -> Room:
        code = ""
        while not code or code in self.rooms:
            draws = (self._services.random_below(len(CODE_ALPHABET)) for _ in range(CODE_LENGTH))
            code = "".join(CODE_ALPHABET[draw] for draw in draws)
        room = self.rooms[code] = Room(code, options, self._services)
        return room

    def _find_room(self, code: str) -> Room:
        if code not in self.rooms:
            text = f"there is no room {quoted(code)} here; it has closed, or the code is mistyped"
            raise RefusalError(Cause.UNKNOWN_ROOM, text)
        return self.rooms[code]
