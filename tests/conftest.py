import pytest

from tests.support.server import Server


@pytest.fixture
def serve(tmp_path_factory):
    """Starts servers, and fails the test if one of them printed a traceback."""
    servers = []

    def start(*flags, **options):
        # A short folder name, since the path of a Unix socket is limited to about 100 bytes.
        servers.append(Server(tmp_path_factory.mktemp("s"), *flags, **options))
        return servers[-1].start()

    yield start
    for server in servers:
        server.stop()
    for server in servers:
        assert "Traceback" not in server.output, server.output
