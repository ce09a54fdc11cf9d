"""A client's whole conversation with a lobby, from the handshake to rematches."""

from typing import Final

from shared_engine.codec import encode
from shared_engine.errors import DecodeError, OjamaError, printable
from shared_engine.match import Player
from shared_engine.net import messages
from shared_engine.net.keys import Key, fingerprint
from shared_engine.net.lobby_clock import LobbyClock
from shared_engine.net.messages import (
    LOGIN_PURPOSE,
    SILENCE_LIMIT,
    FromLobby,
    JoinRoom,
    Message,
    OpenRoom,
    RoomState,
)
from shared_engine.net.online_match import OnlineMatch
from shared_engine.source import SourceFactory

_PING_INTERVAL: Final = 1.0


class SessionError(OjamaError):
    """The conversation cannot go on."""


class Session:
    """Call `start` once connected, then `receive` and `advance`, and send what `take_output` gives.

    `pinned` is the fingerprint that the lobby's key must have, if one is known.
    """

    def __init__(
        self,
        key: Key,
        player: Player,
        request: OpenRoom | JoinRoom,
        new_source: SourceFactory,
        pinned: str = "",
    ) -> None:
        self.lobby_key = b""
        self.clock = LobbyClock()
        self.room: RoomState | None = None
        self.matches: list[OnlineMatch] = []
        self._key = key
        self._player = player
        self._request = request
        self._new_source = new_source
        self._pinned = pinned
        self._output: list[bytes] = []
        self._heard_at: float | None = None
        self._ping_at: float | None = None

    @property
    def current(self) -> OnlineMatch | None:
        """The latest match, which stays after its end."""
        return self.matches[-1] if self.matches else None

    def start(self, now: float) -> None:
        self._heard_at = now
        self._send(messages.Hello())

    def set_ready(self, ready: bool) -> None:
        self._send(messages.Ready(ready))

    def take_output(self) -> list[bytes]:
        output, self._output = self._output, []
        return output

    def receive(self, data: bytes, now: float) -> None:
        self._heard_at = now
        try:
            if message := messages.decode_from_lobby(data):
                self._handle(message, now)
        except DecodeError as error:
            raise SessionError(f"the lobby sent a malformed message: {error}") from None

    def advance(self, now: float) -> None:
        """Do what is due at this time."""
        if self._heard_at is not None and now - self._heard_at > SILENCE_LIMIT:
            raise SessionError(f"the lobby has not answered for {SILENCE_LIMIT:.0f} seconds")
        if self._ping_at is not None and now >= self._ping_at:
            self._ping(now)
        if self.current:
            self.current.advance(now)

    def _send(self, message: Message) -> None:
        self._output.append(encode(message))

    def _ping(self, now: float) -> None:
        self._ping_at = now + _PING_INTERVAL
        self._send(messages.Ping(now))

    def _handle(self, message: FromLobby, now: float) -> None:
        match message:
            case messages.Refused():
                raise SessionError(printable(message.text))
            case messages.Challenge():
                self._log_in(message)
            case messages.Welcome():
                # Answered first, the ping sets the clock before any round can start.
                self._ping(now)
                self._send(self._request)
            case messages.Pong():
                self.clock.observe(message, now)
            case messages.RoomState():
                self.room = message
            case messages.MatchStart():
                self.matches.append(
                    OnlineMatch(message, self.lobby_key, self._new_source, self._send)
                )
            case _:
                self._follow_match(message)

    def _follow_match(self, message: FromLobby) -> None:
        current = self.current
        if current is None:
            raise DecodeError(f"{type(message).__name__} came before any match")
        match message:
            case messages.Relayed() if current.lockstep:
                current.lockstep.receive(message)
            case messages.Sync():
                current.sync(message, self.clock.local(message.starts_at))
            case messages.RoundEnd():
                current.end_round(message.verdict)
            case messages.MatchEnd():
                current.end(message.verdict)

    def _log_in(self, challenge: messages.Challenge) -> None:
        found = fingerprint(challenge.key)
        if self._pinned and found != self._pinned:
            raise SessionError(
                f"this is not the lobby that made the invite: its key is {found}, "
                f"not {self._pinned}; ask for a new invite"
            )
        self.lobby_key = challenge.key
        signature = self._key.sign(LOGIN_PURPOSE, challenge.key + challenge.nonce)
        self._send(messages.Login(self._key.public, signature, self._player))
