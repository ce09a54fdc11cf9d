"""What the lobby asks of its database. Each call is one transaction."""

from pathlib import Path
from typing import Self

from sqlalchemy import Connection, insert, select

from lobby_server.ratings import Rating
from lobby_server.storage import match_rows, rating_rows
from lobby_server.storage.database import FILE_NAME, Database
from lobby_server.storage.match_rows import Filing
from lobby_server.storage.schema import secrets
from shared_engine.match import Match
from shared_engine.net.keys import Key
from shared_engine.net.listings import PastMatch, RatingChange, Standing


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    @classmethod
    async def open(cls, folder: Path) -> Self:
        database = Database(folder / FILE_NAME)
        try:
            await database.migrate()
        except BaseException:
            await database.close()
            raise
        return cls(database)

    async def close(self) -> None:
        await self._database.close()

    async def key(self) -> Key:
        """The lobby's own, made on first use."""
        return Key.from_pem(await self._database.run(_secret, "key", Key().pem()))

    async def save(self, match: Match, filing: Filing) -> tuple[RatingChange, ...]:
        """Store what is new of a match. Its end is stored, and rated, once and for all."""
        return await self._database.run(match_rows.save, match, filing)

    async def match(self, match_id: str) -> Match | None:
        return await self._database.run(match_rows.load, match_id)

    async def history(
        self, key: bytes | None, skip: int, count: int
    ) -> tuple[int, tuple[PastMatch, ...]]:
        """How many matches a key has played, and some of them. For no key, the public ones."""
        return await self._database.run(match_rows.history, key, skip, count)

    async def rating(self, key: bytes, preset: str) -> Rating:
        return await self._database.run(rating_rows.rating, preset, key)

    async def leaderboard(
        self, preset: str, skip: int, count: int
    ) -> tuple[int, tuple[Standing, ...]]:
        return await self._database.run(rating_rows.leaderboard, preset, skip, count)

    async def standing(self, preset: str, key: bytes) -> Standing | None:
        return await self._database.run(rating_rows.standing, preset, key)


def _secret(connection: Connection, name: str, first_value: bytes) -> bytes:
    value: bytes | None = connection.scalar(select(secrets.c.value).where(secrets.c.name == name))
    if value is None:
        connection.execute(insert(secrets).values(name=name, value=first_value))
    return value or first_value
