import pytest

from tests.support.party import GAMES, Guest, Launcher


@pytest.fixture
def server(serve):
    return serve("--games", GAMES)


@pytest.fixture
def tv(server, new_tv):
    """The launcher, as a TV on the LAN gets it: no secure context."""
    return Launcher(new_tv(), server.lan_url).ready()


@pytest.fixture
def new_guest(tv, new_phone):
    """Each guest scans the QR that the TV shows at that moment."""

    def scan():
        (url,) = tv.qrs()
        return Guest(new_phone(), url)

    return scan
