"""The front page's tables. Anyone may ask for them, and they go through every rating and match."""

import asyncio
from collections.abc import Sequence
from typing import Final, NamedTuple

from sqlalchemy import Connection

from lobby_server.services import Services
from lobby_server.storage import match_rows, rating_rows
from shared_engine.net.listings import PastMatch, Standing

FRESH_SECONDS: Final = 10.0
_LEADERS: Final = 50
_RECENT_MATCHES: Final = 30


class Tables(NamedTuple):
    leaders: dict[str, Sequence[Standing]]
    """By preset."""
    recent: Sequence[PastMatch]


class FrontTables:
    """One reading serves all who come while it is made, and for a while after."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._reading = asyncio.Lock()
        self._tables = Tables({}, ())
        self._stale_at = float("-inf")

    async def get(self) -> Tables:
        services = self._services
        async with self._reading:
            if services.now() >= self._stale_at:
                self._tables = await services.database.read(_read, services.config.presets)
                self._stale_at = services.now() + FRESH_SECONDS
        return self._tables


def _read(connection: Connection, presets: Sequence[str]) -> Tables:
    return Tables(
        {one: rating_rows.leaderboard(connection, one, 0, _LEADERS)[1] for one in presets},
        match_rows.history(connection, match_rows.PUBLIC, 0, _RECENT_MATCHES)[1],
    )
