"""The SQLite file: opening it, bringing it up to date, and transactions on it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Concatenate, Final, ParamSpec, TypeVar

import alembic.command
import alembic.config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import create_async_engine

from shared_engine.errors import OjamaError
from shared_engine.system import files

FILE_NAME: Final = "lobby.sqlite3"
_MIGRATIONS: Final = Path(__file__).with_name("migrations")
_BUSY_SECONDS: Final = 10

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


class StorageError(OjamaError):
    """The database cannot be read or written."""


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        if not files.exists(path):
            files.write(path, b"", replace=False)  # it will hold a private key
        self._engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(path)),
            connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
            pool_size=1,
            max_overflow=0,
        )
        event.listen(self._engine.sync_engine, "connect", _configure)
        event.listen(self._engine.sync_engine, "begin", _begin)

    async def run(
        self,
        work: Callable[Concatenate[Connection, _Arguments], _Value],
        *arguments: _Arguments.args,
        **options: _Arguments.kwargs,
    ) -> _Value:
        """One transaction, which is on the disk when this returns."""
        try:
            async with self._engine.begin() as connection:
                return await connection.run_sync(work, *arguments, **options)
        except SQLAlchemyError as error:
            cause = getattr(error, "orig", None) or type(error).__name__
            raise StorageError(f"cannot use {self._path}: {cause}") from None

    async def migrate(self) -> None:
        await self.run(self._upgrade)

    async def close(self) -> None:
        await self._engine.dispose()

    def _upgrade(self, connection: Connection) -> None:
        config = alembic.config.Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        if MigrationContext.configure(connection).get_current_revision() not in {None, *known}:
            raise StorageError(f"{self._path} was made by a later version; update Ojama")
        alembic.command.upgrade(config, "head")


def _configure(connection: Any, _: object) -> None:  # noqa: ANN401 (the driver's own type)
    for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {setting}")


def _begin(connection: Connection) -> None:
    # Two games on one profile may host at once, and so share this file from its first migration.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
