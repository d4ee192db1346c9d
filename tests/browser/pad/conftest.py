import pytest

from tests.support.pad_page import GAME, PlainGame, WireParty


@pytest.fixture
def server(serve):
    return serve("--static", GAME)


@pytest.fixture
def new_game(server, new_tv):
    return lambda url=None, **options: PlainGame(new_tv(), url or server.lan_url, **options)


@pytest.fixture
def party(serve):
    return WireParty(serve)
