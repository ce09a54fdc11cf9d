"""Flood control: a bucket of tokens that fills at a steady rate."""


class Allowance:
    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = self._tokens = burst
        self._per_second = per_second
        self._counted_to = float("-inf")

    def take(self, now: float) -> bool:
        """Spend a token, if there is one."""
        self._tokens = min(self._burst, self._tokens + (now - self._counted_to) * self._per_second)
        self._counted_to = now
        allowed = self._tokens >= 1
        self._tokens -= allowed
        return allowed
