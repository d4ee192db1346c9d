"""The phone's side of a party: profile, Back, the queue, the leader's powers and a game's own page."""

import urllib.error
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support import wire

HOSTILE_NAMES = ["<img src=x onerror=alert(1)>", "👩‍👩‍👧‍👦🎮" * 9, "مرحبا بالعالم \u202eabc", "W" * 10_000]
OUTSIDE = """[...document.querySelectorAll('#bar button, .sheet *, #panel *')].filter((node) => {
  const { left, right, width } = node.getBoundingClientRect();
  return width && (left < 0 || right > innerWidth);
}).map((node) => node.outerHTML)"""


def button(pad, name):
    return pad.page.get_by_role("button", name=name, exact=True)


def test_each_part_of_a_profile_changes_by_itself_during_a_game(party, new_phone):
    pad = party.join(new_phone())
    game = party.start()
    pad.view("game")
    page = pad.page
    player = game.seen[0]["slots"][0].get("player") or game.expect("join")["player"]

    def changed(*fields):
        nonlocal player
        before, player = player, game.expect("player")["player"]
        assert {key for key in player if player[key] != before[key]} == set(fields)

    page.tap("#me")
    page.get_by_label("Name").fill("Ana")
    page.keyboard.press("Enter")
    changed("name")
    button(pad, "Purple").tap()
    changed("color")
    page.get_by_label("Another skin colour").fill("#55aa55")
    changed("skin", "face")
    button(pad, "Shuffle").tap()
    changed("face")
    button(pad, "Draw").tap()
    button(pad, "Clear").tap()
    changed("face")
    button(pad, "#4da3ff").tap()
    pad.thumbs.tap(*pad.centre(".sheet canvas"))
    changed("face")
    assert "#4da3ff" in page.request.get(party.server.url + player["face"]).text()
    button(pad, "Undo").tap()
    changed("face")
    button(pad, "Done").tap()

    width = pad.box("[data-button=a]")["width"]
    page.get_by_label("Left-handed").tap()
    page.get_by_label("Size").fill("0.7")
    game.expect("party", lambda state: state["seats"][0]["player"]["face"] == player["face"])
    page.evaluate("localStorage.removeItem('joinstick:prefs')")
    page.reload()
    page.wait_for_selector("#badge img")
    expect(page.locator("#title")).to_have_text("Ana")
    expect(page.locator("#badge")).to_have_css("background-color", "rgb(179, 136, 255)")
    assert pad.button("a")[0] < pad.stick(0)[0]
    assert pad.box("[data-button=a]")["width"] == pytest.approx(0.7 * width, abs=1)
    assert page.errors == []


def test_the_queue_back_and_the_leaders_way_out_of_a_game(party, new_phone):
    leader, guest = party.join(new_phone(), "?name=Ana"), party.join(new_phone())
    expect(guest.page.locator("#hint")).to_have_text("Ana picks the game")
    party.start(slots=1)
    expect(guest.page.locator("#panel h1")).to_have_text("You’re up next")
    guest.page.tap("#party")
    expect(guest.page.locator("[data-seat]")).to_have_count(2)
    assert guest.page.locator(".sheet button").all_inner_texts() == ["Done", "Hold to leave the party"]
    button(guest, "Done").tap()

    leader.thumbs.down(1, *leader.stick(0))
    leader.thumbs.tap(*leader.centre("#back"))
    leader.thumbs.up(1)
    guest.view("menu")
    party.screen.close(4001)  # from here on, the screen is of no help
    for command in ("Next players", "Resume"):
        leader.page.tap("#party")
        button(leader, command).tap()
    guest.view("game")
    leader.view("waiting")
    leader.page.tap("#party")
    button(leader, "Restart").tap()
    expect(guest.page.locator("#panel")).to_contain_text("is starting")
    leader.page.tap("#party")
    button(leader, "Quit game").tap()
    guest.view("shelf")


def test_a_player_whom_the_game_kicks_is_told_and_can_join_again(party, new_phone):
    pad = party.join(new_phone())
    game = party.start()
    pad.view("game")
    game.send(t="kick", slot=1)
    expect(pad.page.locator("#panel h1")).to_have_text("Removed")
    button(pad, "Join again").tap()
    game.expect("leave", reason="kicked")
    game.expect("join", slot=1)


def test_a_kicked_player_is_told_also_when_another_takes_the_place(party, new_phone):
    pad = party.join(new_phone())
    game = party.start(slots=1)
    pad.view("game")
    wire.pad(party.server, party.screen.code)
    game.expect("party", lambda state: len(state["seats"]) == 2)
    game.send(t="kick", slot=1)
    expect(pad.page.locator("#panel h1")).to_have_text("Removed")


def test_the_leader_locks_removes_answers_a_takeover_and_passes_the_lead(party, new_phone):
    leader = party.join(new_phone())
    second, third = (wire.pad(party.server, party.screen.code, extras=True) for _ in range(2))
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(wire.http_json, party.server, "/api/screen", {"want": "takeover"})
        button(leader, "Stay here").tap()
        with pytest.raises(urllib.error.HTTPError, match="403"):
            asking.result()
    expect(leader.page.locator("#takeover")).to_have_count(0)

    leader.page.tap("#party")
    leader.page.get_by_label("Lock the party").tap()
    second.expect("party", locked=True)
    latecomer = new_phone()
    latecomer.goto(leader.page.url)
    latecomer.wait_for_selector("[data-error=locked]")
    leader.page.tap("[data-seat='3'] button")
    button(leader, "Remove").tap()
    third.expect("error", code="kicked")
    leader.page.tap("[data-seat='2'] button")
    button(leader, "Make leader").tap()
    second.expect("party", leader=2)
    expect(leader.page.get_by_label("Lock the party")).to_have_count(0)


def test_a_games_options_and_the_leaders_touchpad_and_keyboard(party, new_phone):
    leader, guest = party.join(new_phone()), party.join(new_phone())
    game = party.start(tools=True)
    options = [
        {"key": "laps", "label": "Laps", "kind": "number", "value": 3, "min": 1, "max": 5},
        {"key": "map", "label": "Map", "kind": "choice", "value": "Ice", "choices": ["Ice", "<b>Lava"]},
        {"key": "aid", "label": "Steering aid", "kind": "toggle", "value": False, "scope": "player"},
    ]
    game.send(t="options", options=options)
    leader.page.tap("#party")
    button(leader, "+").tap()
    game.expect("option", key="laps", value=4)
    leader.page.get_by_label("Map").select_option("<b>Lava")
    game.expect("option", key="map", value="<b>Lava")
    guest.page.tap("#party")
    guest.page.get_by_label("Steering aid").tap()
    game.expect("option", key="aid", value=True)
    assert guest.page.get_by_label("Laps").count() == 0
    assert guest.page.locator("#tools").is_hidden()

    button(leader, "Done").tap()
    leader.page.tap("#tools")
    for text in ("teh", "the🎮"):  # as a keyboard that corrects a word does
        leader.page.get_by_label("Keyboard", exact=True).fill(text)
    button(leader, "Esc").tap()
    keys = ["t", "e", "h", "Backspace", "Backspace", "h", "e", "🎮", "Escape"]
    assert [game.expect("key")["key"] for _ in keys] == keys
    leader.page.evaluate("""() => {
      const surface = document.querySelector('.touchpad');
      surface.setPointerCapture = () => {};
      const tap = ['pointerdown', 'pointerup'].map((type) => new PointerEvent(type, { bubbles: true }));
      for (const event of tap) surface.dispatchEvent(event);
    }""")  # made at one moment, since a slow machine turns a real tap into a long press
    assert [game.expect("pointer")["down"] for _ in range(2)] == [True, False]


def test_a_games_own_page_has_the_seat_but_no_rights_and_outlives_the_menu(party, new_phone):
    pad = party.join(new_phone(390, 844))
    game = party.start(page="phone.html")
    game.send(t="send", slot=1, data="before the page had loaded")
    frame = pad.page.wait_for_selector("#page").content_frame()
    frame.wait_for_function("window.heard && heard.length === 1")
    assert frame.evaluate("[pad.slot, pad.transport, localStorage.length]") == [1, "frame", 0]
    frame.evaluate("pad.command('quit'), pad.setInput({ x: 1 })")
    game.expect("input", slot=1, x=1)
    frame.tap("#buzz")
    game.expect("message", slot=1, data="buzz")

    pad.page.tap("#back")
    pad.view("menu")
    pad.tap("a")
    party.screen.expect("input", lambda message: message["b"].get("a"))
    party.screen.send(t="party", do="resume")
    game.expect("input", slot=1, x=1)
    game.send(t="send", slot=1, data="after")
    frame.wait_for_function("heard.length === 2")
    party.screen.send(t="party", do="quit")
    expect(pad.page.locator("#page")).to_have_count(0)


def test_hostile_names_stay_text_and_break_no_screen(party, new_phone):
    for name in HOSTILE_NAMES:
        wire.pad(party.server, party.screen.code, name=name[:1000])
    page = new_phone(320, 568)
    for name in HOSTILE_NAMES:
        party.join(page, f"?name={quote(name)[:7000]}")
        assert page.inner_text("#title")[:4] == name[:4]
        assert page.evaluate(OUTSIDE) == []
        page.evaluate("localStorage.clear()")  # the next name is another player's
    expect(page.locator("#hint")).to_contain_text("<img src=x")
    page.set_viewport_size({"width": 568, "height": 320})
    page.tap("#party")
    expect(page.locator("[data-seat]")).to_have_count(8)
    assert page.evaluate(OUTSIDE) == []
    assert page.locator("img[src=x]").count() == 0
    joined = page.evaluate(
        "async (options) => (await (await import('/joinstick/client.js')).join(options)).status",
        {"room": party.screen.code, "name": HOSTILE_NAMES[-1]},
    )
    assert joined == "connected"
    assert page.errors == []


@pytest.mark.parametrize(("opener", "swipe"), [("#me", (0, -30)), ("#party", (30, 0))])
def test_a_long_sheet_scrolls_under_a_finger_also_when_turned(party, new_phone, opener, swipe):
    pad = party.join(new_phone(320, 568))
    party.start(slots=16)
    pad.view("game")
    for _ in range(8):
        wire.pad(party.server, party.screen.code)
    pad.page.tap(opener)
    pad.page.wait_for_function("document.querySelector('.body')?.scrollHeight > 520")
    pad.thumbs.down(1, 60, 400)
    for step in range(1, 6):
        pad.thumbs.move(1, 60 + swipe[0] * step, 400 + swipe[1] * step)
    pad.page.wait_for_function("document.querySelector('.body').scrollTop > 20")


def test_the_shelf_is_upright_on_an_upright_phone_and_the_menu_stays_as_the_game_was(party, new_phone):
    pad = party.join(new_phone(320, 568))
    for _ in range(8):
        wire.pad(party.server, party.screen.code)

    def is_turned():
        return "rotate" in pad.page.get_attribute("#stage", "style")

    assert not is_turned()
    pad.page.tap("#party")
    expect(pad.page.locator("[data-seat]")).to_have_count(9)
    expect(pad.page.get_by_role("switch", name="Lock the party")).to_be_in_viewport(ratio=1)
    button(pad, "Done").tap()
    game = party.start()
    pad.view("game")
    assert is_turned()
    party.screen.send(t="party", do="menu")
    pad.view("menu")
    assert is_turned()
    party.screen.send(t="party", do="quit")
    pad.view("shelf")
    assert not is_turned()
    game.close()


def test_the_profile_shows_a_name_or_colour_that_another_has(party, new_phone):
    ana = wire.pad(party.server, party.screen.code, name="Ana")
    pad = party.join(new_phone())
    pad.page.tap("#me")
    pad.page.get_by_label("Name").fill("ana")
    taken = pad.page.locator(".swatch:has(img)")
    expect(taken).to_have_attribute("aria-label", "Red, which Ana has")
    taken.tap()
    expect(pad.page.locator(".clash")).to_have_text(
        ["Another player has this name", "Ana has this colour too"]
    )
    ana.close()


def test_a_title_takes_the_room_that_the_bar_has(party, new_phone):
    pad = party.join(new_phone(667, 375))
    game = party.start(buttons=[{"id": "topic", "system": True}])
    pad.view("game")
    for title, is_cut in ("Quick Wits", False), ("W" * 20, True):
        game.send(t="pad", slot=1, patch={"title": title})
        expect(pad.page.locator("#title")).to_have_text(title)
        assert pad.page.evaluate("title.scrollWidth > title.clientWidth") == is_cut
        me = pad.box("#me")
        assert me["x"] + me["width"] < pad.box("[data-button=topic]")["x"]


@pytest.mark.parametrize(("stick", "keys"), [("none", "ABZ7XJ"), ("dpad", "ZBX7CJ"), ("dual", "ZBX7CV")])
def test_a_button_has_the_key_on_its_label_unless_that_is_taken(party, new_tv, stick, keys):
    pad = party.join(new_tv())
    labels = ["A", "b", "TOPIC", "7", "B", "J"]
    game = party.start(stick=stick, buttons=[{"id": f"n{n}", "label": text} for n, text in enumerate(labels)])
    pad.view("game")
    expect(pad.page.locator(".button kbd")).to_have_text(list(keys))
    for n, key in enumerate(keys):
        pad.page.keyboard.press(key.lower())
        pressed = game.expect("input", lambda message: any(message["b"].values()))["b"]
        assert [id_ for id_, down in pressed.items() if down] == [f"n{n}"]
