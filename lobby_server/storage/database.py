"""The database: opening it, bringing it up to date, and transactions on it."""

import os
import socket
import ssl
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Concatenate, Final, ParamSpec, Self, TypeVar

import alembic.command
import alembic.config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc

from lobby_server.storage.backend import Backend, Claims
from lobby_server.storage.postgres_url import PostgresUrl
from lobby_server.storage.sqlite import Sqlite
from shared_engine.errors import OjamaError
from shared_engine.system import files
from shared_engine.system.extras import needing

FILE_NAME: Final = "lobby.sqlite3"
_MIGRATIONS: Final = Path(__file__).with_name("migrations")

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


class StorageError(OjamaError):
    """The database cannot be read or written."""


class Database:
    def __init__(self, place: Path | PostgresUrl) -> None:
        self._name = place / FILE_NAME if isinstance(place, Path) else place
        self._backend = (
            Sqlite(self._name) if isinstance(self._name, Path) else _postgres(self._name)
        )

    @classmethod
    @asynccontextmanager
    async def opened(
        cls, place: Path | PostgresUrl, *, as_it_is: bool = False
    ) -> AsyncIterator[Self]:
        """The SQLite file in a folder, or a database on a PostgreSQL server."""
        database = cls(place)
        try:
            if not as_it_is:
                await database.write(upgrade, database._name)
            yield database
        finally:
            await database._backend.reader.dispose()
            await database._backend.writer.dispose()

    async def read(
        self,
        work: Callable[Concatenate[Connection, _Arguments], _Value],
        *arguments: _Arguments.args,
        **options: _Arguments.kwargs,
    ) -> _Value:
        async with self._reporting(), self._backend.reader.begin() as connection:
            return await connection.run_sync(work, *arguments, **options)

    async def write(
        self,
        work: Callable[Concatenate[Connection, _Arguments], _Value],
        *arguments: _Arguments.args,
        **options: _Arguments.kwargs,
    ) -> _Value:
        """One transaction, beside which no other writes. It is on the disk when this returns."""
        return await self.write_claiming(None, work, *arguments, **options)

    async def write_claiming(
        self,
        claims: Claims,
        work: Callable[Concatenate[Connection, _Arguments], _Value],
        *arguments: _Arguments.args,
        **options: _Arguments.kwargs,
    ) -> _Value:
        """The same, but other nodes may meanwhile write what it has not claimed."""
        async with self._reporting(), self._backend.writer.begin() as connection:
            await connection.run_sync(self._backend.claim, claims)
            return await connection.run_sync(work, *arguments, **options)

    @asynccontextmanager
    async def _reporting(self) -> AsyncIterator[None]:
        try:
            yield
        except exc.IntegrityError:
            raise  # a fault of ours, which no waiting will mend
        except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
            raise StorageError(f"cannot use {self._name}: {_cause(error)}") from None


def upgrade(connection: Connection, name: Path | PostgresUrl) -> None:
    revision = revision_of(connection)
    check_revisions(name, [revision] if revision else [])
    alembic.command.upgrade(migrations(connection), "head")


def revision_of(connection: Connection) -> str | None:
    """None where no lobby has been."""
    return MigrationContext.configure(connection).get_current_revision()


def migrations(connection: Connection | None = None) -> alembic.config.Config:
    config = alembic.config.Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config


def check_revisions(name: Path | PostgresUrl, revisions: Iterable[str]) -> None:
    scripts = ScriptDirectory.from_config(migrations()).walk_revisions()
    if not set(revisions) <= {script.revision for script in scripts}:
        raise StorageError(f"{name} was made by a later version; update Ojama")


def existing_file(folder: Path) -> Path:
    """For a command that must not make a new lobby in a mistyped folder."""
    if not files.exists(folder / FILE_NAME):
        raise StorageError(f"there is no lobby's database in {folder}; name its folder with --data")
    return folder / FILE_NAME


async def check_has_lobby(place: Path | PostgresUrl) -> None:
    """The same, for either kind of database."""
    if isinstance(place, Path):
        existing_file(place)
        return
    async with Database.opened(place, as_it_is=True) as database:
        if not await database.read(revision_of):
            raise StorageError(f"there is no lobby in {place}; name its database with --database")


def _postgres(url: PostgresUrl) -> Backend:
    with needing("cluster"):
        from lobby_server.storage.postgres import Postgres  # noqa: PLC0415 (it needs an extra)
    return Postgres(url)


def _cause(error: Exception) -> str:
    match error:
        case exc.DBAPIError():
            return str(error.orig)
        case exc.TimeoutError():
            return "it is too busy"
        case TimeoutError():
            return "the server does not answer"
        case socket.gaierror():
            return "its host's name is not known"
        case ssl.SSLError():
            return f"TLS failed: {error}"
        case FileNotFoundError() | IsADirectoryError() | PermissionError():
            return f"a certificate or socket that it names cannot be opened ({files.reason(error)})"
        case OSError(errno=int(number)):
            return f"the server cannot be reached ({os.strerror(number).lower()})"
    return str(error)
