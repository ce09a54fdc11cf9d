"""Random numbers that are the same on every machine and Python version, for ever.

`random` promises that for `random()` alone, so the simulation has a generator of its own.
"""

from collections.abc import Iterable
from hashlib import sha256
from typing import Final, TypeVar

SEED_LIMIT: Final = 1 << 63
_MASK: Final = (1 << 64) - 1

_Item = TypeVar("_Item")


def first_state(seed: int, name: bytes) -> bytes:
    return sha256(b"%d %b" % (seed, name)).digest()[:8]


class Stream:
    """A SplitMix64 sequence. Streams of one seed with different names are unrelated."""

    __slots__ = ("_state",)

    def __init__(self, seed: int, name: str) -> None:
        self._state = int.from_bytes(first_state(seed, name.encode()), "big")

    def below(self, limit: int) -> int:
        """Return a number from 0 up to, but not including, `limit`."""
        value = self._state = (self._state + 0x9E3779B97F4A7C15) & _MASK
        value = ((value ^ value >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        value = ((value ^ value >> 27) * 0x94D049BB133111EB) & _MASK
        return (value ^ value >> 31) * limit >> 64

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            chosen = self.below(last + 1)
            result[last], result[chosen] = result[chosen], result[last]
        return result
