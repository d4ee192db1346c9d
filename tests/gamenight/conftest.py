import pytest

from tests.support.gamenight import Night
from tests.support.puppet import install, need_sandbox
from tests.support.wire import pad, screen


@pytest.fixture
def night():
    return Night()


@pytest.fixture
def games(tmp_path):
    need_sandbox()
    install(tmp_path / "games")
    return tmp_path / "games"


@pytest.fixture
def box(serve, games):
    """Starts a server with the puppet on its shelf, and a screen and a phone in its party."""
    servers = []

    def start(*flags, **options):
        servers.append(server := serve("--games", games, *flags, **options))
        server.tv = screen(server)
        server.phone = pad(server, server.tv.code, name="Ana", extras=True)
        return server

    yield start
    for server in servers:
        server.kill()  # a clean stop would wait for the puppet, which never leaves by itself
