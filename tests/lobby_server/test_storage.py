"""The real SQLite file."""

import asyncio
import sqlite3
import stat
import time
from contextlib import closing

import alembic.command
import pytest
import sqlalchemy
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from msgspec.structs import replace

from lobby_server import upkeep
from lobby_server.storage import match_rows, rating_rows, schema, secret_rows
from lobby_server.storage.backup import back_up, restore
from lobby_server.storage.database import FILE_NAME, Database, StorageError, migrations
from lobby_server.storage.match_rows import Filing
from tests.support.network import World
from tests.support.players import Script
from tests.support.programs import LOBBY, fetch, needs_linux, wait_for


def with_store(folder, work=secret_rows.lobby_key, *arguments):
    async def run():
        async with Database.opened(folder) as database:
            return await database.write(work, *arguments)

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
    first, second = (with_store(folder, match_rows.save, match, filing) for _ in range(2))
    assert first == second != ()
    assert with_store(folder, match_rows.load, match.id) == match
    assert with_store(folder, rating_rows.standing, "standard", match.keys[0]).matches == 1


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


@pytest.fixture(scope="module")
def match():
    world = World()
    return world.finish(*world.start_rated(player=Script(10, None)))


def test_a_database_of_the_first_revision_is_brought_up_to_date_whole(tmp_path):
    engine = sqlalchemy.create_engine(f"sqlite:///{tmp_path / FILE_NAME}")
    with engine.begin() as connection:
        alembic.command.upgrade(migrations(connection), "0001")
        key = secret_rows.lobby_key(connection)
        row = "'ab', 1, 'tsu', 2, 1, 1, 1, 1, 0, NULL, 0, x''"
        connection.exec_driver_sql(f"INSERT INTO matches VALUES ({row})")
    engine.dispose()
    assert with_store(tmp_path).public == key.public
    assert with_store(tmp_path, match_rows.void, "ab")


def test_a_backup_of_a_running_lobby_restores_its_key_and_matches(programs, match):
    folder = programs.folder / "lobby"
    lobby = programs.lobby()
    with_store(folder, match_rows.save, match, Filing(1, rated=True, public=True))
    assert "Backed up" in programs.start(*LOBBY, "backup", "copy.db", "--data", folder).finish()[0]
    restore_command = *LOBBY, "restore", "copy.db", "--data", folder
    assert "stop it first" in programs.start(*restore_command).complaint()
    key = with_store(folder).public
    lobby.stop()
    (folder / FILE_NAME).write_text("damaged" * 100)
    said = programs.start(*restore_command).finish()[0]
    assert (with_store(folder).public, with_store(folder, match_rows.load, match.id)) == (
        key,
        match,
    )
    (kept,) = folder.glob("before-restore-*.sqlite3")
    assert (kept.name in said, kept.read_text()) == (True, "damaged" * 100)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda _: b"", "not a lobby's database"),
        (lambda _: b"notes" * 99, "not a database"),
        (lambda data: data[: len(data) // 2], "malformed|damaged"),
        (lambda data: data.replace(b"0002", b"9999"), "later version"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(tmp_path, damage, cause):
    key, copy = with_store(tmp_path).public, tmp_path / "copy.db"
    back_up(tmp_path, copy)
    with pytest.raises(StorageError, match="exists already"):
        back_up(tmp_path, copy)
    copy.write_bytes(damage(copy.read_bytes()))
    with pytest.raises(StorageError, match=cause):
        restore(copy, tmp_path)
    assert with_store(tmp_path).public == key


def test_old_replays_are_removed_but_their_results_are_kept(programs, match):
    folder, young = programs.folder / "lobby", replace(match, id="f" * 16)
    for one, days in ((match, 31), (young, 29)):
        filing = Filing(int(time.time()) - days * 86_400, rated=False, public=True)
        with_store(folder, match_rows.save, one, filing)
    lobby = programs.lobby("--keep-replays-days", 30)
    wait_for(lambda: "removed old replays" in lobby.stderr)
    assert [fetch(f"{lobby.url}/replays/{one.id}.ojr")[0] for one in (match, young)] == [404, 200]
    assert fetch(lobby.url)[1].decode().count("0–2") == 2


def test_only_the_latest_desyncs_are_kept(tmp_path, match, monkeypatch):
    monkeypatch.setattr(upkeep, "MOST_DESYNCS_KEPT", 3)
    for number in range(5):
        upkeep.save_desync(tmp_path, str(number), match)
    assert len(list(tmp_path.iterdir())) == 3
