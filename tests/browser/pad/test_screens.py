"""Code entry, and the screen for each way that a pad can be refused or ended."""

import json

from playwright.sync_api import expect

from tests.support.pad_page import PadPage

NO_STORAGE = """for (const name of ['localStorage', 'sessionStorage']) {
  Object.defineProperty(window, name, { get() { throw new DOMException('denied', 'SecurityError'); } });
}"""


def shows(page, error):
    page.wait_for_selector(f"[data-error={error}]")
    assert page.locator("section:visible").count() == 1


def test_a_code_is_typed_in_any_case(new_game, new_phone):
    game, page = new_game(), new_phone(320, 568)
    page.goto(f"{game.url}/j?name=Ana")
    page.fill("#code", "A0")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("four letters")
    page.fill("#code", f" {game.code.lower()} ")
    page.keyboard.press("Enter")
    game.until("room.connected(1)")
    assert game.read("room.player(1).name") == "Ana"


def test_live_parties_are_offered(party, new_phone):
    page = new_phone()
    page.goto(f"{party.server.lan_url}/j")
    page.get_by_role("link", name=party.screen.code).tap()
    page.wait_for_selector("body[data-view=shelf]")


def test_refusals_say_why_and_offer_a_way_on(new_game, new_phone):
    game, page = new_game(), new_phone()
    game.join(new_phone(), 1)
    for path, error in [
        ("AAAA", "room-not-found"),
        (f"{game.code}/9", "bad-slot"),
        (f"{game.code}/x", "bad-slot"),
    ]:
        page.goto(f"{game.url}/j/{path}")
        shows(page, error)
    page.goto(f"{game.url}/j/{game.code}/1")
    shows(page, "slot-taken")
    page.get_by_role("link", name="Player 2").tap()
    game.until("room.connected(2)")
    third = new_phone()
    third.goto(f"{game.url}/j/{game.code}")
    shows(third, "full")


def test_leaving_takes_a_hold_and_each_ending_has_its_screen(new_game, new_phone):
    game = new_game()
    pad = game.join(new_phone(), 1)
    pad.page.evaluate("for (const type of ['pointerdown', 'pointerup']) leave.dispatchEvent(new Event(type))")
    expect(pad.page.locator("#toast")).to_contain_text("Hold")
    pad.thumbs.down(1, *pad.centre("#leave"))
    shows(pad.page, "left")
    pad.thumbs.up(1)
    game.until("!room.connected(1)")
    assert game.seats() == [("join", 1, False), ("leave", 1, "left")]

    pad.page.get_by_role("button", name="Join again").tap()
    game.until("room.connected(1)")
    second_tab = PadPage(pad.page.context.new_page(), pad.page.url)
    shows(pad.page, "replaced")
    game.read("room.kick(1)")
    shows(second_tab.page, "kicked")


def test_errors_that_take_a_minute_or_another_server_have_screens_too(server, new_phone):
    page, errors = new_phone(), ["room-closed", "version", "rate-limited", "unheard-of"]

    def refuse(socket):
        socket.on_message(lambda _: socket.send(json.dumps({"t": "error", "code": errors[0]})))

    page.route_web_socket("**/joinstick/ws", refuse)
    for shown in [*errors[:-1], "other"]:
        page.goto(f"{server.lan_url}/j/KQZX")
        shows(page, shown)
        errors.pop(0)


def test_an_unreachable_server_can_be_tried_again(new_game, new_phone):
    game, page = new_game(), new_phone()
    page.add_init_script("window.WebSocket = undefined")
    page.route("**/joinstick/http", lambda route: route.abort(), times=1)
    page.goto(f"{game.url}/j/{game.code}/1")
    shows(page, "unreachable")
    page.get_by_role("button", name="Try again").tap()
    game.until("room.connected(1)")


def test_a_phone_whose_storage_throws_plays_and_keeps_its_seat_through_a_reload(party, new_phone):
    page = new_phone()
    page.add_init_script(NO_STORAGE)
    party.join(page)
    page.reload()
    pad = PadPage(page, page.url)
    pad.tap("a")
    assert party.screen.expect("input", lambda message: message["b"].get("a"))["slot"] == 1
    assert page.errors == []
