"""The replay format: a signature, a format version, then the match as compressed msgpack."""

import zlib
from typing import Final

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
_MATCH: Final = Codec[Match](Match)


class ReplayError(OjamaError):
    """A replay that cannot be read, or does not play as it was recorded."""


def dump(match: Match) -> bytes:
    return _SIGNATURE + FORMAT_VERSION.to_bytes(2, "big") + zlib.compress(encode(match), 9)


def load(data: bytes) -> Match:
    try:
        match = _MATCH.decode(_unpack(data))
    except DecodeError as error:
        raise ReplayError(f"the replay cannot be read: {error}") from None
    seats = len(match.setup.seats)
    if len(match.players) != seats or any(len(record.logs) != seats for record in match.rounds):
        raise ReplayError("the replay is damaged: its seats, players and logs differ in number")
    if any(max(log, default=0) > LARGEST_INPUT for record in match.rounds for log in record.logs):
        raise ReplayError("the replay is damaged: a log holds something other than buttons")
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
