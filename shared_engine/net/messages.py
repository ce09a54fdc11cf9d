"""Every message between client and lobby: a msgpack array that starts with its kind's number.

The protocol grows without breaking: a number is never reused, new fields go last and have
defaults, and a client skips kinds that it does not know. `Hello` and `Refused` never change, so
any two versions can tell that they differ.
"""

from enum import StrEnum
from typing import Annotated, Final, get_args

from msgspec import Meta, Raw, Struct

from shared_engine.codec import Codec
from shared_engine.controller import LARGEST_INPUT
from shared_engine.errors import DecodeError
from shared_engine.match import DEFAULT_FIRST_TO, FirstTo, Player
from shared_engine.net.keys import PublicKey, Signature
from shared_engine.net.tickets import MatchId, Signed
from shared_engine.seats import SeatNumber, Setup

PROTOCOL_VERSION: Final = 1
ENGINE_VERSION: Final = 1
LOGIN_PURPOSE: Final = "login"
SILENCE_LIMIT: Final = 20.0
"""Seconds without a message after which either end gives the other up."""

Count = Annotated[int, Meta(ge=0, lt=1 << 62)]
Seconds = Annotated[float, Meta(ge=-1e12, le=1e12)]
Lead = Annotated[int, Meta(ge=-128, le=127)]
ShortText = Annotated[str, Meta(max_length=64)]


class Cause(StrEnum):
    """Why a lobby turned a client away."""

    VERSION = "version"
    MALFORMED = "malformed"
    BAD_LOGIN = "bad_login"
    UNKNOWN_ROOM = "unknown_room"
    ROOM_FULL = "room_full"
    TOO_FAST = "too_fast"
    DESYNC = "desync"
    SILENT = "silent"
    SHUTDOWN = "shutdown"
    LOBBY_FAULT = "lobby_fault"


class RoomOptions(Struct, frozen=True):
    """What the host chose."""

    setup: Setup
    first_to: FirstTo = DEFAULT_FIRST_TO

    def __post_init__(self) -> None:
        if len(self.setup.seats) != 2:
            raise ValueError("a room has two seats")


class Seated(Struct, frozen=True):
    player: Player
    ready: bool


class Message(Struct, frozen=True, array_like=True):
    pass


# From a client.


class Hello(Message, frozen=True, tag=0):
    protocol: int = PROTOCOL_VERSION
    engine: int = ENGINE_VERSION


class Login(Message, frozen=True, tag=2):
    key: PublicKey
    signature: Signature
    """Of the lobby's key and its nonce, so it is worthless anywhere or any time else."""
    player: Player


class Ping(Message, frozen=True, tag=4):
    sent_at: Seconds


class OpenRoom(Message, frozen=True, tag=6):
    options: RoomOptions


class JoinRoom(Message, frozen=True, tag=8):
    code: ShortText


class Ready(Message, frozen=True, tag=10):
    ready: bool


class Inputs(Message, frozen=True, tag=12):
    """More of the sender's log. The epoch says which seat and round that is."""

    epoch: Count
    start: Count
    buttons: Annotated[bytes, Meta(min_length=1)]
    lead: Lead = 0
    """How far the sender's board is ahead of its copy of the other."""

    def __post_init__(self) -> None:
        _check_buttons(self.buttons)


class Checksum(Message, frozen=True, tag=14):
    """Of the sender's board, at the end of the inputs sent so far."""

    epoch: Count
    frame: Count
    value: Count


# From the lobby.


class Refused(Message, frozen=True, tag=1):
    """The last message of a connection. `cause` is a `Cause`, or a newer lobby's own."""

    cause: ShortText
    text: Annotated[str, Meta(max_length=400)]


class Challenge(Message, frozen=True, tag=3):
    key: PublicKey
    nonce: bytes


class Welcome(Message, frozen=True, tag=5):
    pass


class Pong(Message, frozen=True, tag=7):
    sent_at: Seconds
    lobby_time: Seconds


class RoomState(Message, frozen=True, tag=9):
    code: Annotated[str, Meta(pattern=r"\A[0-9A-Z]{1,32}\Z")]
    options: RoomOptions
    seats: tuple[Seated | None, Seated | None]
    own_seat: SeatNumber

    def is_ready(self, seat: int) -> bool:
        seated = self.seats[seat]
        return seated is not None and seated.ready


class MatchStart(Message, frozen=True, tag=11):
    match: MatchId
    options: RoomOptions
    players: tuple[Player, Player]
    own_seat: SeatNumber


class Sync(Message, frozen=True, tag=13):
    """Build this round from these logs, and play on from `starts_at`, in the lobby's time.

    It starts a round, and repairs one. Inputs of the seat's earlier epochs no longer count.
    """

    stream: Count
    """Names this round of this match, in `Relayed`."""
    epoch: Count
    ticket: Signed
    logs: tuple[bytes, bytes]
    starts_at: Seconds

    def __post_init__(self) -> None:
        _check_buttons(*self.logs)


class Relayed(Message, frozen=True, tag=15):
    """Inputs that are now part of a seat's log."""

    stream: Count
    seat: SeatNumber
    start: Count
    buttons: bytes
    lead: Lead = 0

    def __post_init__(self) -> None:
        _check_buttons(self.buttons)


class RoundEnd(Message, frozen=True, tag=17):
    verdict: Signed


class MatchEnd(Message, frozen=True, tag=19):
    verdict: Signed


FromClient = Hello | Login | Ping | OpenRoom | JoinRoom | Ready | Inputs | Checksum
FromLobby = (
    Refused
    | Challenge
    | Welcome
    | Pong
    | RoomState
    | MatchStart
    | Sync
    | Relayed
    | RoundEnd
    | MatchEnd
)

decode_from_client: Final = Codec[FromClient](FromClient).decode
_FROM_LOBBY: Final = Codec[FromLobby](FromLobby)
_LOBBY_KINDS: Final = {kind.__struct_config__.tag for kind in get_args(FromLobby)}
_ARRAY: Final = Codec[list[Raw]](list[Raw])
_KIND: Final = Codec[int](int)


def decode_from_lobby(data: bytes) -> FromLobby | None:
    """None stands for a kind of message that only a later version knows."""
    try:
        return _FROM_LOBBY.decode(data)
    except DecodeError:
        fields = _ARRAY.decode(data)
        if fields and _KIND.decode(bytes(fields[0])) not in _LOBBY_KINDS:
            return None
        raise


def _check_buttons(*logs: bytes) -> None:
    for log in logs:
        if log and max(log) > LARGEST_INPUT:
            raise ValueError("inputs hold something other than buttons")
