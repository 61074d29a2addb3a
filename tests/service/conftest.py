import pytest

from service.serving import client_for, written


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with client_for(folder, written(folder)) as client:
        yield client


@pytest.fixture
def gm(shared_server):
    """The GM's client of a server that has the map "valley", and nothing stored."""
    with shared_server.app.state.service.database.session(writing=True) as connection:
        connection.execute("DELETE FROM documents")
    return shared_server


def pytest_configure(config):
    # The server's own filter for this, which pytest drops after each test.
    config.addinivalue_line("filterwarnings", "ignore:The 'alias' attribute with value")
