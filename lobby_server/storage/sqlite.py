"""The SQLite file, which has one writer at a time."""

from pathlib import Path
from typing import Any, Final

from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from lobby_server.storage.backend import Claims
from shared_engine.system import files

_BUSY_SECONDS: Final = 5


class Sqlite:
    def __init__(self, path: Path) -> None:
        if not files.exists(path):
            files.write(path, b"", replace=False)  # it will hold a private key
        self.reader = _engine(path, "BEGIN")
        # Two games on one profile may host at once, and so share the file from its first migration.
        self.writer = _engine(path, "BEGIN IMMEDIATE")

    def claim(self, connection: Connection, claims: Claims) -> None:
        """Beginning the transaction has claimed everything."""


def _engine(path: Path, begin: str) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
        pool_size=1,
        max_overflow=0,
        hide_parameters=True,  # errors are logged, and parameters may be secrets
    )
    event.listen(engine.sync_engine, "connect", _configure)
    event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _configure(connection: Any, _: object) -> None:  # noqa: ANN401 (the driver's own type)
    for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {setting}")
