"""A client's conversation with a lobby, over as many connections as it takes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from msgspec.structs import replace

from shared_engine import registry
from shared_engine.codec import encode
from shared_engine.controller import AutoRepeat
from shared_engine.errors import DecodeError, OjamaError, UnknownRulesError, printable
from shared_engine.match import Player
from shared_engine.net import messages
from shared_engine.net.direct.consent import Consent
from shared_engine.net.direct.lane import DirectLane
from shared_engine.net.download import with_offer
from shared_engine.net.keys import Key, fingerprint, is_signed, password_proof
from shared_engine.net.lobby_clock import LobbyClock
from shared_engine.net.lobby_view import LobbyView
from shared_engine.net.messages import (
    LOGIN_PURPOSE,
    SILENCE_LIMIT,
    WELCOME_PURPOSE,
    Entry,
    FromLobby,
    Message,
)
from shared_engine.net.online_match import SeatKit
from shared_engine.net.route import MOST_MOVES, Route
from shared_engine.source import SourceFactory

_PING_INTERVAL: Final = 1.0
_REDIAL_INTERVAL: Final = 0.5
_ANSWER_LIMIT: Final = 5.0
"""Seconds after which a connection that once worked is taken to be cut."""


class SessionError(OjamaError):
    """The conversation cannot go on."""


class UnreachableError(SessionError):
    """No connection could be made, or kept."""


class PasswordError(SessionError):
    """The lobby wants a password, or another one."""


class OtherKeyError(SessionError):
    def __init__(self, found: str, pinned: str) -> None:
        super().__init__(f"this is not the lobby that was meant: its key is {found}, not {pinned}")
        self.found, self.pinned = found, pinned


@dataclass(frozen=True)
class Caller:
    """Who calls on a lobby, and how."""

    key: Key
    player: Player
    new_source: SourceFactory
    random_bytes: Callable[[int], bytes]
    patience: float
    """Seconds for which to try to get a lost connection back."""
    auto_repeat: AutoRepeat | None = None
    """None plays as each room says."""
    direct: Consent = "never"


class Session:
    """Its driver dials `route.url` whenever `dial_due`, reports `opened`, `receive` and `closed`,
    calls `advance` every tick, and sends what `take_output` gives.

    `pinned` is the fingerprint that the lobby's key must have, if one is known.
    """

    def __init__(self, caller: Caller, pinned: str = "", password: str = "") -> None:
        self.clock = LobbyClock()
        self.view = LobbyView(SeatKit(caller.new_source, self.send, self.clock))
        self.direct_lane = DirectLane(
            self.view, caller.key, caller.direct, caller.random_bytes, self.send
        )
        self.route = Route()
        self.public_url = ""
        self.download = ""
        self.online = False
        self.lost_at: float | None = None
        self.entry: Entry | None = None
        """Where the client has asked to go. For a queue, that holds while it waits there."""
        self._caller = caller
        self._pinned = pinned
        self._password = password
        self._leaving: messages.Leave | None = None
        self._search: messages.JoinQueue | None = None
        self._was_searching = False
        self._output: list[bytes] = []
        self._nonce = b""
        self._welcomed = False
        self._dial_at: float | None = float("-inf")
        self._asked_at: float | None = None
        self._ping_at = 0.0

    def enter(self, entry: Entry) -> None:
        """Go somewhere, now or as soon as there is a connection."""
        self.entry = entry
        self._search = entry if isinstance(entry, messages.JoinQueue) else None
        self.send(entry)

    def leave(self) -> None:
        """It holds even if the connection turns out to be cut."""
        self.entry = self._search = None
        self._leaving = messages.Leave(self.view.admitted.token if self.view.admitted else b"")
        self.send(self._leaving)
        self._leave_without_the_lobby()

    def send(self, message: Message) -> None:
        """With no connection the message is dropped; the lobby says where things stand later."""
        if self.online:
            self._output.append(encode(message))

    def take_output(self) -> list[bytes]:
        output, self._output = self._output, []
        return output

    def dial_due(self, now: float) -> bool:
        due = self._dial_at is not None and now >= self._dial_at
        if due:
            self._dial_at = None
        return due

    def opened(self, now: float) -> None:
        self._asked_at = now
        self._output = [encode(messages.Hello())]

    def closed(self, cause: str, now: float) -> None:
        if self.route.moving and self._dial_at is not None:
            return  # the node that has just been left
        if self.lost_at is None:
            self.lost_at = now
        self.route.fail(now)
        since = self.lost_at if self.route.astray_since is None else self.route.astray_since
        if not self._welcomed or now - since >= self._caller.patience:
            raise UnreachableError(cause)
        self._was_searching |= bool(self.view.queue)
        self._redial(now + _REDIAL_INTERVAL)
        self._leave_without_the_lobby()

    def receive(self, data: bytes, now: float) -> None:
        if self._dial_at is not None:
            return  # a straggler on a connection that has been given up
        try:
            if message := messages.decode_from_lobby(data):
                self._handle(message, now)
        except UnknownRulesError as error:
            raise SessionError(with_offer(str(error), self.download)) from None
        except DecodeError as error:
            raise SessionError(f"the lobby sent a malformed message: {error}") from None
        if self.online:
            self._asked_at = None

    def advance(self, now: float) -> None:
        """Do what is due at this time."""
        limit = _ANSWER_LIMIT if self._welcomed else SILENCE_LIMIT
        if self._asked_at is not None and now - self._asked_at > limit:
            self.closed("the lobby has stopped answering", now)
        if self.online and now >= self._ping_at:
            self._ping(now)
        if self.view.current:
            self.view.current.advance(now)

    def _redial(self, at: float) -> None:
        self.online, self._asked_at, self._output, self._dial_at = False, None, [], at
        self.direct_lane.hang_up()

    def _leave_without_the_lobby(self) -> None:
        if self._leaving and not self.online and (self.view.admitted or self.view.queue):
            self.view.receive(messages.Outside(messages.Cause.LEFT, ""), 0)

    def _ping(self, now: float) -> None:
        self._ping_at = now + _PING_INTERVAL
        self._asked_at = self._asked_at or now
        self.send(messages.Ping(now))

    def _handle(self, message: FromLobby, now: float) -> None:
        match message:
            case messages.Refused(messages.Cause.SHUTDOWN, text) if self.route.has_spares:
                self.closed(printable(text), now)
            case messages.Refused(cause, text):
                kind = PasswordError if cause == messages.Cause.PASSWORD else SessionError
                raise kind(printable(text))
            case messages.Challenge():
                self._log_in(message)
            case messages.Welcome():
                self._settle_in(message, now)
            case _ if not self.online:
                raise DecodeError(f"{type(message).__name__} came before the welcome")
            case messages.Pong():
                self.clock.observe(message, now)
                self.send(messages.Echo(message.lobby_time))
            case messages.LaneCall() | messages.Introduction():
                self.direct_lane.follow(message, now)
            case messages.Nodes() | messages.Move():
                self._find_the_way(message, now)
            case _:
                self._show(message, now)

    def _find_the_way(self, message: messages.AboutCluster, now: float) -> None:
        if isinstance(message, messages.Move):
            self._move(message, now)
        elif self.route.learn(message) and not (self.view.admitted or self._leaving):
            text = "one of the lobby's servers has stopped answering, and you are now on another"
            self.view.receive(messages.Notice(messages.Cause.NODE_LOST, text), now)

    def _move(self, move: messages.Move, now: float) -> None:
        bound_somewhere = move.entry or self.entry or self.view.admitted
        if not (move.to_leave if self._leaving else bound_somewhere):
            return  # the player has had second thoughts
        if self.route.moves >= MOST_MOVES:
            raise SessionError("the lobby's servers keep sending you on to each other; try later")
        self.route.follow(move)
        if move.entry:
            self.entry = move.entry
            self.view.leave_room()
        self.view.queue = self.view.queue and replace(self.view.queue, offer=None)
        self._redial(now)

    def _show(
        self, message: messages.AboutPlace | messages.AboutMatch | messages.Answer, now: float
    ) -> None:
        match message:
            case messages.Outside(messages.Cause.NODE_LOST, text) if (
                self._search and self._was_searching
            ):  # the room was only a fill-in's
                self.view.leave_room()
                self.enter(self._search)
                message = messages.Notice(messages.Cause.NODE_LOST, text)
            case messages.Outside(messages.Cause.LEFT):
                pass
            case messages.Outside() | messages.Admitted() | messages.QueueState():
                self.route.arrive()
                self._was_searching = False
        if _settles_entry(message):
            self.entry = None
        if isinstance(message, messages.Outside):
            self._leaving = None
        self.view.receive(message, now)

    def _log_in(self, challenge: messages.Challenge) -> None:
        found, caller = fingerprint(challenge.key), self._caller
        if self._pinned and found != self._pinned:
            raise OtherKeyError(found, self._pinned)
        self.view.lobby_key, self._pinned = challenge.key, found
        self._nonce = caller.random_bytes(16)
        signature = caller.key.sign(LOGIN_PURPOSE, challenge.key + challenge.nonce)
        proof = password_proof(self._password, challenge.nonce) if self._password else b""
        login = messages.Login(
            caller.key.public,
            signature,
            caller.player,
            self._nonce,
            proof,
            caller.auto_repeat,
            registry.rules_ids(),
            caller.direct,
            can_move=True,
        )
        self._output.append(encode(login))

    def _settle_in(self, welcome: messages.Welcome, now: float) -> None:
        signed = self._caller.key.public + self._nonce
        if not is_signed(self.view.lobby_key, WELCOME_PURPOSE, signed, welcome.signature):
            raise SessionError("the lobby cannot prove that it holds the key that it shows")
        self.online = self._welcomed = True
        if not self.route.moving:
            self.view.queue = None
        self.lost_at, self.route.moving = None, False
        if not (self.entry or self.view.admitted):
            self.route.arrive()
        self.public_url, self.download = welcome.public_url, printable(welcome.download)
        # Answered first, the ping sets the clock before any round can start.
        self.clock.forget()
        self._ping(now)
        for message in filter(None, (self._leaving, self._way_back() or self.entry)):
            self.send(message)

    def _way_back(self) -> Entry | None:
        admitted, current = self.view.admitted, self.view.current
        if not admitted:
            return None
        following = current.start.match if current else ""
        if admitted.token:
            return messages.Resume(admitted.token, following)
        return messages.Watch(admitted.watch_code, following or None)


def _settles_entry(message: FromLobby) -> bool:
    if isinstance(message, messages.Outside):
        return message.cause != messages.Cause.LEFT  # that is only the way out of the last place
    return isinstance(message, messages.Admitted | messages.QueueLeft)
