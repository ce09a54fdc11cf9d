"""The SQLite file: opening it, bringing it up to date, and transactions on it."""

from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Concatenate, Final, ParamSpec, Self, TypeVar

import alembic.command
import alembic.config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from shared_engine.errors import OjamaError
from shared_engine.system import files

FILE_NAME: Final = "lobby.sqlite3"
_MIGRATIONS: Final = Path(__file__).with_name("migrations")
_BUSY_SECONDS: Final = 5

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


class StorageError(OjamaError):
    """The database cannot be read or written."""


class Database:
    """Reads have a connection of their own, so they go on while writing is locked out."""

    def __init__(self, path: Path) -> None:
        self._path = path
        if not files.exists(path):
            files.write(path, b"", replace=False)  # it will hold a private key
        self._reader = _engine(path, "BEGIN")
        # Two games on one profile may host at once, and so share the file from its first migration.
        self._writer = _engine(path, "BEGIN IMMEDIATE")

    @classmethod
    @asynccontextmanager
    async def opened(cls, folder: Path) -> AsyncIterator[Self]:
        database = cls(folder / FILE_NAME)
        try:
            await database.write(database._upgrade)
            yield database
        finally:
            await database._reader.dispose()
            await database._writer.dispose()

    async def read(
        self,
        work: Callable[Concatenate[Connection, _Arguments], _Value],
        *arguments: _Arguments.args,
        **options: _Arguments.kwargs,
    ) -> _Value:
        async with self._reporting(), self._reader.begin() as connection:
            return await connection.run_sync(work, *arguments, **options)

    async def write(
        self,
        work: Callable[Concatenate[Connection, _Arguments], _Value],
        *arguments: _Arguments.args,
        **options: _Arguments.kwargs,
    ) -> _Value:
        """One transaction, which is on the disk when this returns."""
        async with self._reporting(), self._writer.begin() as connection:
            return await connection.run_sync(work, *arguments, **options)

    @asynccontextmanager
    async def _reporting(self) -> AsyncIterator[None]:
        try:
            yield
        except exc.IntegrityError:
            raise  # a fault of ours, which no waiting will mend
        except (exc.DBAPIError, exc.TimeoutError) as error:
            cause = getattr(error, "orig", "it is too busy")
            raise StorageError(f"cannot use {self._path}: {cause}") from None

    def _upgrade(self, connection: Connection) -> None:
        revision = MigrationContext.configure(connection).get_current_revision()
        check_revisions(self._path, [revision] if revision else [])
        alembic.command.upgrade(migrations(connection), "head")


def migrations(connection: Connection | None = None) -> alembic.config.Config:
    config = alembic.config.Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config


def check_revisions(path: Path, revisions: Iterable[str]) -> None:
    scripts = ScriptDirectory.from_config(migrations()).walk_revisions()
    if not set(revisions) <= {script.revision for script in scripts}:
        raise StorageError(f"{path} was made by a later version; update Ojama")


def existing_file(folder: Path) -> Path:
    """For a command that must not make a new lobby in a mistyped folder."""
    if not files.exists(folder / FILE_NAME):
        raise StorageError(f"there is no lobby's database in {folder}; name its folder with --data")
    return folder / FILE_NAME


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
