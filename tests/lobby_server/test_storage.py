"""The real SQLite file."""

import asyncio
import sqlite3
import stat
from contextlib import closing

import pytest
import sqlalchemy
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from lobby_server.storage import schema
from lobby_server.storage.database import FILE_NAME, StorageError
from lobby_server.storage.match_rows import Filing
from lobby_server.storage.store import Store
from tests.support.network import World
from tests.support.players import Script
from tests.support.programs import needs_linux


def with_store(folder, work=Store.key):
    async def run():
        store = await Store.open(folder)
        try:
            return await work(store)
        finally:
            await store.close()

    return asyncio.run(run())


def test_the_migrations_make_just_the_tables_that_the_code_expects(tmp_path):
    with_store(tmp_path)
    engine = sqlalchemy.create_engine(f"sqlite:///{tmp_path / FILE_NAME}")
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    engine.dispose()


def test_a_result_that_is_saved_twice_counts_once_and_is_there_after_a_restart(tmp_path):
    world, folder = World(), tmp_path / "100% ?odd #name é"
    match = world.finish(*world.start_rated(player=Script(10, None)))
    filing = Filing(began=1, rated=True, public=True)
    first, second = (with_store(folder, lambda store: store.save(match, filing)) for _ in range(2))
    assert first == second != ()
    assert with_store(folder, lambda store: store.match(match.id)) == match
    assert with_store(folder, lambda store: store.standing("standard", match.keys[0])).matches == 1


def test_lobbies_that_start_together_on_one_folder_agree_on_a_key(programs):
    options = "host", "--host", "127.0.0.1", "--port", 0, "--headless"
    hosts = [programs.ojama(*options) for _ in range(3)]
    assert len({host.line().partition("#")[2] for host in hosts}) == 1


def test_a_later_versions_database_is_refused(tmp_path):
    with_store(tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="made by a later version; update Ojama"):
        with_store(tmp_path)


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("oops" * 100)
    with pytest.raises(StorageError, match=f"cannot use .*{FILE_NAME}: file is not a database"):
        with_store(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "oops" * 100


@needs_linux
def test_only_its_owner_can_read_the_file_that_holds_the_key(tmp_path):
    with_store(tmp_path)
    assert stat.S_IMODE((tmp_path / FILE_NAME).stat().st_mode) == 0o600
