import pytest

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
    return postgres.new_database()


@pytest.fixture
def redis_server():
    with RedisServer() as server:
        yield server
