import pytest

from lobby_server.storage.postgres_url import parse_postgres_url
from tests.support.programs import Programs
from tests.support.servers import PostgresServer, RedisServer


@pytest.fixture
def programs(tmp_path):
    with Programs(tmp_path) as programs:
        yield programs


@pytest.fixture(scope="session")
def postgres():
    """A test that stops it must start it again."""
    with PostgresServer() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    """An empty database."""
    yield postgres.new_database()
    postgres.drop_databases()


@pytest.fixture
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """Where a lobby may keep its data: once a folder, and once an empty database."""
    if request.param == "sqlite":
        return tmp_path / "100% ?odd #name é"
    return parse_postgres_url(request.getfixturevalue("postgres_url"))
