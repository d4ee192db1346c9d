"""How a browser becomes a party's screen."""

import pytest

from tests.support.party import GAMES, Launcher
from tests.support.wire import http_json, pad


def test_a_second_screen_starts_another_party(server, tv, new_tv):
    second = Launcher(new_tv(), server.lan_url)
    second.choose("Start another party")
    assert second.ready().code != tv.code
    code = second.code
    second.page.reload()
    assert second.ready().code == code


def test_the_leader_decides_on_a_takeover(server, tv, new_tv):
    leader = pad(server, tv.code)
    second = Launcher(new_tv(), server.lan_url)
    for accept in (False, True):
        second.choose("Move the party here")
        tv.has_text("#driver", "Another screen")
        leader.send(t="party", do="answer", accept=accept)
        if not accept:
            second.has_text("#dialog-text", "did not agree")
    assert second.ready().code == tv.code
    second.seats(1)
    tv.has_text("#dialog-title", "The party is on another screen")


def test_a_phone_is_offered_the_pad_and_claims_nothing(server, new_phone):
    phone = Launcher(new_phone(390, 844), server.lan_url)
    phone.choose("Be a gamepad")
    phone.page.wait_for_selector("#badge img")
    (party,) = http_json(server, "/api/box")["parties"]
    assert (party["players"], party["hasScreen"]) == (1, False)


def test_a_link_starts_a_game_once(server, new_tv):
    tv = Launcher(new_tv(), f"{server.lan_url}/play/sdk-dots").shows("game")
    assert tv.game.title() == "SDK Dots"
    assert tv.page.url == f"{server.lan_url}/"
    tv.page.goto(f"{server.lan_url}/play/no-such-game")
    tv.has_text("#toast", "not on the shelf")


def test_one_press_is_asked_for_and_starts_no_game(server, new_tv):
    tv = Launcher(new_tv(), server.lan_url)
    tv.page.wait_for_selector(".card")
    assert tv.page.is_visible("#unlock")
    first = tv.title
    tv.page.keyboard.press("Enter")
    tv.page.wait_for_function("document.fullscreenElement")
    tv.page.keyboard.press("ArrowRight")
    assert not tv.page.is_visible("#unlock")
    pad(server, tv.code)
    tv.seats(1)
    assert tv.page.get_attribute("body", "data-view") == "shelf"
    assert tv.title != first


def test_the_kiosk_hides_its_secret_and_asks_for_nothing(serve, new_tv, tmp_path):
    (tmp_path / "secret").write_text("open-sesame")
    server = serve("--games", GAMES, "--kiosk-secret", tmp_path / "secret")
    page = new_tv()
    with page.expect_response("**/api/screen") as claim:
        tv = Launcher(page, f"http://localhost:{server.port}/?secret=open-sesame")
    assert claim.value.json()["local"] is True
    page.wait_for_selector(".card")
    assert "sesame" not in page.url
    page.reload()
    tv.shows("shelf")
    assert not page.is_visible("#unlock")


def test_a_browser_that_forbids_storage_still_shows_the_party(server, new_tv):
    page = new_tv()
    page.add_init_script(
        """for (const name of ['localStorage', 'sessionStorage'])
            Object.defineProperty(window, name, {get() { throw new Error('denied'); }});"""
    )
    tv = Launcher(page, server.lan_url).ready()
    pad(server, tv.code)
    tv.seats(1)
    assert tv.errors == []


@pytest.mark.slow
def test_a_kiosk_with_no_keyboard_gets_the_party_when_the_other_screen_closes(server, tv, new_tv):
    code = tv.code
    kiosk = Launcher(new_tv(), f"{server.url}/?secret=any")
    kiosk.has_text("#dialog-text", "close the other screen")
    tv.page.close()
    assert kiosk.ready().code == code
