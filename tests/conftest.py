import gc
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from companion.board import loading
from companion.history.library import Library
from companion.storage.sql_store import SqlStore
from companion.wording import language
from tests.support import pseudo
from tests.support.forked_server import ForkedServer

# The same examples on every run, and no limit on time, since machines differ severalfold.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.large_base_example],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out all that needs a browser")


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests last, so no collection need search them
    gc.set_threshold(20_000)


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path.name == "browser") or None


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def pseudo_catalogue(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    pseudo.write_catalogue(folder)
    return folder


@pytest.fixture
def in_pseudo(pseudo_catalogue, monkeypatch):
    """Word everything in the test in the pseudo-language."""
    monkeypatch.setattr(language, "LOCALES", pseudo_catalogue)
    with language.speaking(pseudo.CODE):
        yield


@pytest.fixture(scope="session")
def boards_with_isle(tmp_path_factory):
    """A copy of the boards' folder in which the made-up board is the featured one."""
    folder = shutil.copytree(loading.BOARDS, tmp_path_factory.mktemp("data") / "boards")
    shutil.copytree(Path(__file__).parent / "board" / "isle", folder / "isle")
    (folder / "featured.txt").write_text("isle")
    return folder


@pytest.fixture
def isle(boards_with_isle, monkeypatch):
    monkeypatch.setattr(loading, "BOARDS", boards_with_isle)
    return loading.load_board("isle")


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
    with ForkedServer(tmp_path / "data") as server:
        yield server
    assert server.errors == ""
