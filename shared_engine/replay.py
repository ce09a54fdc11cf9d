"""The replay format: a signature, a format version, then the match as compressed msgpack."""

import zlib
from typing import Annotated, Final

from msgspec import Meta, Struct

from shared_engine.codec import Codec, encode
from shared_engine.controller import LARGEST_INPUT
from shared_engine.errors import DecodeError, OjamaError
from shared_engine.match import Match, RoundRecord
from shared_engine.round import Result, Round

FORMAT_VERSION: Final = 1
SUFFIX: Final = ".ojr"
MAX_UNPACKED_BYTES: Final = 64 << 20  # six days of play

_SIGNATURE: Final = b"OJAMA-REPLAY"
_HEADER_SIZE: Final = len(_SIGNATURE) + 2
_MOST_BESIDE_LOGS: Final = 1 << 20  # the longest signed match needs two thirds of this
_MOST_ROUNDS: Final = 50_000


class _RoundOutline(Struct):
    logs: Annotated[tuple[memoryview, ...], Meta(max_length=2)]


class _Outline(Struct):
    """Just a match's logs, which can be found without building the rest."""

    rounds: Annotated[tuple[_RoundOutline, ...], Meta(max_length=_MOST_ROUNDS)] = ()


_OUTLINE: Final = Codec[_Outline](_Outline)
_MATCH: Final = Codec[Match](Match)


class ReplayError(OjamaError):
    """A replay that cannot be read, or does not play as it was recorded."""


def dump(match: Match) -> bytes:
    return _SIGNATURE + FORMAT_VERSION.to_bytes(2, "big") + zlib.compress(encode(match), 9)


def load(data: bytes) -> Match:
    body = _unpack(data)
    try:
        _check_bulk(body)
        match = _MATCH.decode(body)
    except DecodeError as error:
        raise ReplayError(f"the replay cannot be read: {error}") from None
    seats = len(match.setup.seats)
    if len(match.players) != seats or any(len(record.logs) != seats for record in match.rounds):
        raise ReplayError("the replay is damaged: its seats, players and logs differ in number")
    if any(max(log, default=0) > LARGEST_INPUT for record in match.rounds for log in record.logs):
        raise ReplayError("the replay is damaged: a log holds something other than buttons")
    if seats == 1 and _needs_an_opponent(match):
        raise ReplayError("the replay is damaged: it has one seat, and tells of two")
    return match


def verify(match: Match) -> None:
    """Play every round again, and raise unless each ends as recorded."""
    for number, record in enumerate(match.rounds, start=1):
        round_ = Round(match.setup, record.seed)
        round_.run(record.logs)
        if round_.result != record.result:
            raise ReplayError(
                f"round {number} does not play as recorded: the replay says "
                f"{_describe(record.result)}, but its inputs give {_describe(round_.result)}"
            )
        if record.result and RoundRecord.of(round_).logs != record.logs:
            raise ReplayError(f"round {number} has inputs after its end")


def _check_bulk(body: bytes) -> None:
    """Only logs may be large: elsewhere one byte can stand for an object that takes a hundred."""
    in_logs = sum(len(log) for record in _OUTLINE.decode(body).rounds for log in record.logs)
    if len(body) - in_logs > _MOST_BESIDE_LOGS:
        raise ReplayError(f"the replay holds more than {_MOST_BESIDE_LOGS >> 20} MB besides inputs")


def _needs_an_opponent(match: Match) -> bool:
    return (
        match.forfeited is not None
        or any(result.winner is not None for result in match.results)
        or any(1 in record.cpu_seats for record in match.rounds)
    )


def _unpack(data: bytes) -> bytes:
    if not data:
        raise ReplayError("the file is empty")
    if not _SIGNATURE.startswith(data[: len(_SIGNATURE)]):
        raise ReplayError("this is not an Ojama replay")
    version = int.from_bytes(data[len(_SIGNATURE) : _HEADER_SIZE], "big")
    if len(data) >= _HEADER_SIZE and version != FORMAT_VERSION:
        raise ReplayError(
            f"the replay has format version {version} and this Ojama reads version "
            f"{FORMAT_VERSION}; update Ojama"
        )
    unpacker = zlib.decompressobj()
    try:
        body = unpacker.decompress(data[_HEADER_SIZE:], MAX_UNPACKED_BYTES)
    except zlib.error:
        raise ReplayError("the replay is damaged: its contents do not unpack") from None
    if len(body) == MAX_UNPACKED_BYTES:
        raise ReplayError(f"the replay unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB")
    if not unpacker.eof:
        raise ReplayError("the replay is cut off: the end of the file is missing")
    return body


def _describe(result: Result | None) -> str:
    if result is None:
        return "no result"
    outcome = "no winner" if result.winner is None else f"a win for player {result.winner + 1}"
    return f"{outcome} at frame {result.frames} (checksum {result.checksum})"
