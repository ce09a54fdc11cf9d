"""Copies of the database, made while the lobby runs and put back while it does not."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lobby_server.storage.database import FILE_NAME, StorageError, check_revisions, existing_file
from shared_engine.system import files


def back_up(folder: Path, target: Path) -> None:
    source = existing_file(folder)
    if files.exists(target):
        raise StorageError(f"{target} exists already; choose another name")
    with _checked_copy(source, target) as draft:
        draft.replace(target)


def restore(source: Path, folder: Path) -> Path | None:
    """Return where the database that it replaces was put."""
    if not files.exists(source):
        raise StorageError(f"cannot read {source}: there is no such file")
    target, kept = folder / FILE_NAME, None
    with _checked_copy(source, target) as draft:
        if files.exists(target):
            _check_is_idle(target)
            kept = target.with_stem(f"before-restore-{time.time_ns()}")
            for suffix in ("", "-wal", "-shm"):
                if files.exists(Path(f"{target}{suffix}")):
                    Path(f"{target}{suffix}").rename(f"{kept}{suffix}")
        draft.replace(target)
    return kept


@contextmanager
def last_copy(folder: Path) -> Iterator[Path]:
    """A scratch copy of a lobby that has stopped, and so will store nothing that the copy lacks."""
    source = existing_file(folder)
    _check_is_idle(source)
    with _checked_copy(source, source) as copy:
        yield copy


@contextmanager
def _checked_copy(source: Path, beside: Path) -> Iterator[Path]:
    """One whole file that only its owner can read, as it holds the lobby's key."""
    files.check_writable(beside)
    handle, name = tempfile.mkstemp(dir=beside.parent, prefix=".", suffix=".part")
    os.close(handle)
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(name)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            _check_contents(copy, source)
        yield Path(name)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"cannot copy {source} to {beside}: {error}") from None
    finally:
        Path(name).unlink(missing_ok=True)


def _check_contents(copy: sqlite3.Connection, source: Path) -> None:
    tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}
    if not {"alembic_version", "secrets"} <= tables:
        raise StorageError(f"{source} is not a lobby's database")
    if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise StorageError(f"{source} is damaged")
    check_revisions(source, [one for (one,) in copy.execute("SELECT * FROM alembic_version")])


def _check_is_idle(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:  # any other is damage, which is why one restores
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise StorageError(f"a lobby is using {path}; stop it first") from None
