"""What differs between SQLite and PostgreSQL. The tables and the queries do not."""

from collections.abc import Collection
from typing import Protocol

from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncEngine

Claims = Collection[bytes] | None
"""Names for all that a transaction changes, or reads in order to change. None claims everything."""


class Backend(Protocol):
    reader: AsyncEngine
    """Each of its transactions sees one moment, and goes on while writing is locked out."""
    writer: AsyncEngine

    def claim(self, connection: Connection, claims: Claims) -> None:
        """Wait for any transaction whose claims overlap, and keep others out until this ends."""
