"""A player's key is leased to one node for as long as it searches or sits in a quick match.

One connection can be matched only by its own node. This is for one key in two windows.
"""

from collections.abc import Callable
from typing import Final

from lobby_server.cluster.exchange import Exchange, ExchangeError
from lobby_server.cluster.roster import BEAT_SECONDS, Roster

LEASE_SECONDS: Final = 30.0
_RENEW_SECONDS: Final = 10.0


class Leases:
    """Players are known by their fingerprints."""

    def __init__(
        self, exchange: Exchange, roster: Roster, run: str, now: Callable[[], float]
    ) -> None:
        self._exchange = exchange
        self._roster = roster
        self._run = run
        self._now = now
        self._renew_at: dict[str, float] = {}
        self._elsewhere: dict[str, tuple[str, float]] = {}
        """The holder, and since when they have been in the way."""
        self._restarts = 0

    def is_ours(self, player: str) -> bool:
        """With Redis down a node goes on alone, but remembers whom it was refused."""
        if self._roster.fault and player not in self._elsewhere:
            self._renew_at.setdefault(player, 0.0)
        return player in self._renew_at

    def refused_for(self, player: str) -> float:
        return self._now() - self._elsewhere[player][1] if player in self._elsewhere else 0.0

    async def keep(self, wanted: set[str]) -> None:
        """Hold these and no others."""
        roster, now = self._roster, self._now()
        if self._restarts != roster.restarts:
            self._restarts, self._renew_at = roster.restarts, dict.fromkeys(self._renew_at, 0.0)
        self._elsewhere = {one: why for one, why in self._elsewhere.items() if one in wanted}
        spare = [one for one in self._renew_at if one not in wanted]
        for player in spare:
            del self._renew_at[player]
        due = [one for one, at in self._renew_at.items() if now >= at]
        # Whoever held a lease that Redis has lost gets the first chance to take it again.
        new = sorted(wanted - self._renew_at.keys()) if roster.settled else []
        try:
            if spare:
                await self._exchange.release(self._run, spare)
            if new and not await roster.is_remembered():
                new = []  # Redis has restarted since the last beat
            if due or new:
                await self._take(due + new)
        except ExchangeError:
            pass  # the roster reports it, and a lease that was not released runs out

    async def _take(self, players: list[str]) -> None:
        alive = {node.run for node in self._roster.known.values()}
        # A holder that is still unheard of after some beats is not just a node that is new.
        dead = {
            holder
            for player, (holder, _) in self._elsewhere.items()
            if holder not in alive and self.refused_for(player) > 2 * BEAT_SECONDS
        }
        holders = await self._exchange.lease(self._run, players, LEASE_SECONDS, dead)
        now = self._now()
        for player, holder in zip(players, holders, strict=True):
            if holder == self._run:
                self._renew_at[player] = now + _RENEW_SECONDS
                self._elsewhere.pop(player, None)
            else:
                self._renew_at.pop(player, None)
                self._elsewhere[player] = holder, now - self.refused_for(player)
