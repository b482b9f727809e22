import pytest

from companion.storage.sql_store import SqlStore
from companion.table.library import Library
from tests.support.server import Server


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def store(tmp_path):
    store = SqlStore(tmp_path)
    yield store
    store.close()


@pytest.fixture
def library(store):
    return Library(store)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as server:
        yield server
    assert server.errors == ""
