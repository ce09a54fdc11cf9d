"""What a lobby signs: a ticket as each round starts, and verdicts on rounds and matches."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct

from shared_engine.codec import Codec, encode
from shared_engine.errors import DecodeError
from shared_engine.match import Player
from shared_engine.net.keys import Key, Signature, is_signed
from shared_engine.round import Result
from shared_engine.seats import SeatNumber, Setup

MatchId = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]


class Signed(Struct, frozen=True, array_like=True):
    """A statement as the very bytes that were signed, so it needs no canonical form."""

    payload: bytes
    signature: Signature


class Statement(Struct, frozen=True):
    purpose: ClassVar[str]
    match: MatchId

    def signed(self, key: Key) -> Signed:
        payload = encode(self)
        return Signed(payload, key.sign(self.purpose, payload))

    @classmethod
    def opened(cls, signed: Signed, signer: bytes) -> Self:
        if not is_signed(signer, cls.purpose, signed.payload, signed.signature):
            raise DecodeError(f"a {cls.purpose} does not bear the lobby's signature")
        statement: Self = _codec(cls).decode(signed.payload)
        return statement


class Ticket(Statement, frozen=True):
    purpose = "ticket"
    round: int
    """Counts from 1."""
    players: tuple[Player, ...]
    keys: tuple[bytes, ...]
    setup: Setup
    seed: int


class RoundVerdict(Statement, frozen=True):
    purpose = "round verdict"
    round: int
    result: Result
    logs: bytes
    """The `digest` of the logs that gave the result."""


class MatchVerdict(Statement, frozen=True):
    purpose = "match verdict"
    wins: tuple[int, ...]
    winner: SeatNumber | None
    forfeited: SeatNumber | None


def digest(logs: Iterable[bytes | bytearray]) -> bytes:
    return sha256(b"".join(sha256(log).digest() for log in logs)).digest()


@cache
def _codec(kind: type) -> Codec:  # type: ignore[type-arg]
    return Codec(kind)
