"""Flood control: buckets of tokens that fill at a steady rate."""

from collections import OrderedDict
from typing import Final

_MOST_TRACKED: Final = 10_000


class Allowance:
    __slots__ = ("_burst", "_counted_to", "_per_second", "_tokens")

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = self._tokens = burst
        self._per_second = per_second
        self._counted_to = float("-inf")

    def take(self, now: float, cost: float = 1) -> bool:
        """Spend tokens, if there are enough."""
        tokens = min(self._burst, self._tokens + (now - self._counted_to) * self._per_second)
        self._tokens, self._counted_to = tokens - cost if tokens >= cost else tokens, now
        return tokens >= cost

    def refund(self) -> None:
        self._tokens += 1


class Allowances:
    """One for each name. Only the most recent are kept, so that no crowd can fill the memory."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._terms = burst, per_second
        self._by_name: OrderedDict[str, Allowance] = OrderedDict()

    def __getitem__(self, name: str) -> Allowance:
        allowance = self._by_name.setdefault(name, Allowance(*self._terms))
        self._by_name.move_to_end(name)
        if len(self._by_name) > _MOST_TRACKED:
            self._by_name.popitem(last=False)
        return allowance
