"""The lobby without its sockets: connections, messages and ticks in, messages out."""

import logging
from typing import Final

from msgspec.structs import replace

from lobby_server.access import gate, handshake
from lobby_server.access.addresses import Address
from lobby_server.cluster.bulletins import Census
from lobby_server.cluster.node import Node
from lobby_server.member import Member
from lobby_server.peer import DeclinedError, Link, Peer, RefusalError
from lobby_server.questions import Questions
from lobby_server.quick_match.queue import QuickMatch
from lobby_server.rooms import requests
from lobby_server.rooms.register import RoomRegister
from lobby_server.rooms.room import Room
from lobby_server.services import Services
from lobby_server.usher import Usher
from shared_engine import registry
from shared_engine.board import Rules
from shared_engine.errors import DecodeError, UnknownRulesError
from shared_engine.net import messages
from shared_engine.net.download import with_offer
from shared_engine.net.messages import SILENCE_LIMIT, Cause, Entry, FromClient, Play, RoomRequest

_SWEEP_SECONDS: Final = 0.5
logger = logging.getLogger(__name__)


class Lobby:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms = RoomRegister(services)
        self.queue = QuickMatch(self.rooms, services)
        self.peers: set[Peer] = set()
        self.node = Node(self, services.exchange) if services.exchange else None
        """Only in a cluster."""
        self._gate = gate.Gate(services, self.rooms.has_place)
        signposts = self.node.signposts if self.node else None
        self._usher = Usher(self.rooms, self.queue, self.disconnect, signposts)
        self._questions = Questions(services)
        self._sweep_at = 0.0

    @property
    def playing(self) -> bool:
        return any(room.busy for room in self.rooms)

    @property
    def players(self) -> list[Peer]:
        return [peer for peer in self.peers if peer.key]

    def directory(self) -> messages.Directory:
        own = messages.Directory(len(self.peers), self.queue.listings(), self.rooms.listings())
        return self.node.widen(own) if self.node else own

    def census(self) -> Census:
        return Census(
            connections=len(self.peers),
            players=len(self.players),
            rooms=len(self.rooms),
            listed=len(self.rooms.listed()),
            matches=sum(bool(room.live) for room in self.rooms),
            spectators=sum(len(room.spectators) for room in self.rooms),
            queued=len(self.queue.waits()),
            fill_ins=self.services.cpus.hired,
        )

    def connect(self, link: Link, address: Address) -> Peer:
        peer = Peer(link, address, self.services.now())
        self.peers.add(peer)
        try:
            self._gate.count_in(peer, len(self.peers))
        except RefusalError as refusal:
            self.refuse(peer, refusal.cause, str(refusal))
        return peer

    def receive(self, peer: Peer, data: bytes | None) -> None:
        """None stands for a frame of the WebSocket's own, which only counts against the limit."""
        if peer not in self.peers:
            return
        try:
            message = None if data is None else messages.decode_from_client(data)
            gate.charge(peer, message, self.services.now())
            if type(message) is messages.Inputs and peer.take_inputs:
                peer.take_inputs(message)
            elif message is not None:
                self._handle(peer, message)
        except UnknownRulesError:
            problem = "the lobby runs an earlier version of Ojama, which lacks those rules"
            self.refuse(peer, Cause.VERSION, with_offer(problem, peer.download))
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
        if peer not in self.peers:
            return
        if (place := self.rooms.places.get(peer)) and place.member:
            place.member.was_queued = peer in self.queue
        self.peers.remove(peer)
        self._gate.count_out(peer)
        self.queue.leave(peer)
        self.rooms.disconnect(peer)
        peer.link.close()

    def refuse(self, peer: Peer, cause: Cause, text: str) -> None:
        if peer not in self.peers:
            return
        # The text may quote what the client sent, which is no business of the log's.
        who = {"address": str(peer.address), "player": peer.fingerprint}
        logger.info("refused a client", extra={"cause": cause, **who})
        self.services.totals.refusals[cause] += 1
        peer.send(messages.Refused(cause, text))
        self.rooms.leave(peer)
        self.disconnect(peer)

    def tick(self) -> None:
        """Call this twenty times a second."""
        now = self.services.now()
        if sweep := now >= self._sweep_at:
            self._sweep_at = now + _SWEEP_SECONDS
            self._drop_the_silent(now)
        self.services.archive.tick(now)
        self.rooms.tick(sweep=sweep)
        if self.node:
            self.node.tick()
        self.queue.tick()
        self._questions.tick()

    def drain(self, *, alone: bool = True) -> None:
        """Let the matches that are running end, and start no more. Other nodes may stay open."""
        self.rooms.set_draining(draining=True)
        text = "the lobby is closing soon; finished rounds are saved, and no new match can start"
        if alone and self.node and any(not node.draining for node in self.node.roster.others):
            self.node.send_searches_on()
            text = "this server of the lobby is closing soon; new matches will be on another"
        self.announce(Cause.SHUTDOWN, text)
        ended = "the search has ended, as the lobby is closing"
        for peer in filter(self.queue.__contains__, self.peers):
            self.queue.send_away(peer, Cause.SHUTDOWN, ended)

    def announce(self, cause: Cause, text: str) -> None:
        for peer in self.players:
            peer.send(messages.Notice(cause, text))

    def shut_down(self) -> None:
        """Tell everyone at once, so that nobody is handed a win by the other's going first."""
        for peer in self.peers:
            peer.send(messages.Refused(Cause.SHUTDOWN, "the lobby has closed"))
            peer.link.close()
        self.peers.clear()

    def _drop_the_silent(self, now: float) -> None:
        for peer in list(self.peers):
            if not peer.key and now - peer.connected_at > gate.LOGIN_SECONDS:
                # No `Refused`: a game that froze as it connected should try again.
                self.services.totals.refusals["no_login"] += 1
                self.disconnect(peer)
            elif now - peer.read_up_to > SILENCE_LIMIT:
                logger.info(
                    "dropped a client that had stopped reading", extra={"player": peer.fingerprint}
                )
                self.disconnect(peer)

    def _handle(self, peer: Peer, message: FromClient) -> None:
        if not peer.key:
            handshake.greet(peer, message, self._gate, self.services)
            if peer.key and self.node:
                self.node.signposts.show_spares(peer)
        elif isinstance(message, Play):
            # With no match, it was on its way as that ended.
            place = self.rooms.places.get(peer)
            if place and (live := place.room.live) and (side := live.side_of(place.member)):
                live.play(side, message)
        elif isinstance(message, RoomRequest):
            if (place := self.rooms.places.get(peer)) and place.member:
                self._handle_in_room(place.room, place.member, message)
        elif isinstance(message, Entry | messages.Leave):
            self._usher.move(peer, message)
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
                peer.send(_readable_by(peer, self.directory()))
            case messages.AskLeaderboard() | messages.AskHistory() | messages.AskReplay():
                self._questions.ask(peer, message)
            case _:
                raise handshake.out_of_turn(message)

    def _handle_in_room(self, room: Room, member: Member, message: RoomRequest) -> None:
        match message:
            case messages.Ready():
                requests.set_ready(room, member, message)
            case messages.Say():
                requests.say(room, member, message, self.services)
            case messages.Report():
                requests.report(room, member, message, self.services)
            case messages.ChangeRoom():
                requests.change(room, member, message)
            case messages.SeatCpu():
                requests.seat_cpu(room, member, message, self.services)
            case messages.Kick():
                if target := requests.whom_to_kick(room, member, message):
                    self.rooms.kick(room, target)


def _readable_by(peer: Peer, directory: messages.Directory) -> messages.Directory:
    """One room of rules that an older client does not know would spoil the whole list for it."""

    def known(*all_rules: Rules) -> bool:
        return all(registry.rules_id(rules) in peer.knows for rules in all_rules)

    queues = (one for one in directory.queues if known(registry.presets()[one.preset]))
    rooms = (one for one in directory.rooms if known(*(s.rules for s in one.options.setup.seats)))
    return replace(directory, queues=tuple(queues), rooms=tuple(rooms))
