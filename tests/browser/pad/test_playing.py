"""From a QR on the screen to thumbs in a plain joinstick game."""

import msgspec
from playwright.sync_api import expect

from appliance.gamenight import phones
from tests.support.browser import read_qrs
from tests.support.pad_page import PadPage, PlainGame

ANDROID = "Mozilla/5.0 (Linux; Android 14; Pixel 7{}) AppleWebKit/537.36 Chrome/126.0 Mobile Safari/537.36"
RECORD_BUZZES = "window.buzzes = []; navigator.vibrate = (ms) => buzzes.push(ms)"


def test_two_phones_scan_the_screen_and_move_their_own_players(new_game, new_phone):
    game = new_game()
    game.until("[...document.images].every((image) => image.naturalWidth)")
    urls = sorted(read_qrs(game.page.screenshot()))
    assert urls == [f"{game.url}/j/{game.code}/{slot}" for slot in (1, 2)]
    two, one = PadPage(new_phone(), urls[1]), PadPage(new_phone(), urls[0])
    assert one.page.evaluate("isSecureContext") is False

    one.thumbs.down(1, *one.stick(0))
    two.thumbs.down(1, *two.stick(90))
    one.tap("a")
    two.thumbs.down(2, *two.button("b"))
    game.until(
        "players[1].left > 305 && players[2].top < 95 && players[2].buttons.b && players[1].presses[0]"
    )
    first, second = game.read("[players[1], players[2]]")
    assert (first["top"], first["x"], first["presses"]) == (100, 1, ["a"])
    assert (second["left"], second["buttons"], second["presses"]) == (300, {"a": False, "b": True}, ["b"])
    assert one.page.errors == two.page.errors == game.page.errors == []


def test_the_dpad_has_eight_ways_and_needs_thirty_degrees_for_up(new_game, new_phone):
    game = new_game()
    pad = game.join(new_phone(), 1)
    pad.thumbs.down(1, *pad.stick(0, reach=0))
    ways = {
        28: (1, 0),
        32: (1, -1),
        90: (0, -1),
        148: (-1, -1),
        152: (-1, 0),
        225: (-1, 1),
        270: (0, 1),
        315: (1, 1),
    }
    for degrees, (x, y) in ways.items():
        pad.thumbs.move(1, *pad.stick(degrees))
        game.until(f"players[1].x === {x} && players[1].y === {y}")


def test_a_native_games_arrows_are_one_dpad_that_a_thumb_rolls_over(new_game, new_phone):
    game = new_game(layout=msgspec.to_builtins(phones.LAYOUT))
    pad = game.join(new_phone(667, 375), 1)
    held = "Object.keys(players[1].buttons).filter((id) => players[1].buttons[id]).sort().join()"
    pad.thumbs.down(1, *pad.stick(0, reach=0, side="arrows"))
    for degrees, arms in {0: "right", 45: "right,up", 90: "up", 180: "left", 270: "down"}.items():
        pad.thumbs.move(1, *pad.stick(degrees, side="arrows"))
        game.until(f"{held} === '{arms}'")
    assert game.read("[players[1].x, players[1].y, players[1].rx, players[1].ry]") == [0, 0, 0, 0]
    expect(pad.page.locator(".dpad .down")).to_have_attribute("data-button", "down")
    game.read("room.pad(1, { disabled: ['down'] })")
    game.until(f"{held} === ''")
    assert pad.page.errors == []


def test_an_upright_phone_shows_the_pad_turned(new_game, new_phone):
    game = new_game()
    pad = game.join(new_phone(390, 844), 1)
    assert pad.stick(0)[1] < 422 < pad.button("a")[1]
    pad.thumbs.down(1, *pad.stick(0))  # the screen's right is the player's up
    game.until("players[1].x === 0 && players[1].y === -1")
    pad.thumbs.up(1)

    pad.page.set_viewport_size({"width": 844, "height": 390})
    game.read("room.setLayout({ orientation: 'portrait' })")
    pad.page.wait_for_selector("#stage[style*='rotate(-90deg)']")
    pad.thumbs.down(1, *pad.stick(0))
    game.until("players[1].x === 0 && players[1].y === 1")


def test_gaps_go_to_the_nearest_button_and_no_touch_sticks_zooms_or_selects(new_game, new_phone):
    buttons = [{"id": "a"}, {"id": "b"}, {"id": "start", "system": True}]
    game = new_game(layout={"buttons": buttons})
    pad = game.join(new_phone(), 1)
    (ax, y), (bx, _) = pad.button("a"), pad.button("b")
    for x in [(ax + bx) / 2 - 2, (ax + bx) / 2 + 2] * 5:
        pad.thumbs.tap(x, y)
        game.until("!players[1].buttons.a && !players[1].buttons.b")
    pad.thumbs.tap(840, 386)
    pad.tap("start")
    game.until("players[1].presses.includes('start')")
    assert set(game.read("players[1].presses")) == {"a", "b", "start"}

    pad.thumbs.down(1, ax, y)
    pad.thumbs.down(2, *pad.stick(180))
    pad.thumbs.move(1, bx, y - 60)  # rolls onto B, and spreads two fingers as a pinch does
    game.until("players[1].buttons.b && !players[1].buttons.a && players[1].x === -1")
    pad.thumbs.cancel()
    game.until("!players[1].buttons.b && players[1].x === 0")
    assert pad.page.evaluate("[visualViewport.scale, scrollX, scrollY, String(getSelection())]") == [
        1,
        0,
        0,
        "",
    ]


def test_a_tap_within_one_frame_is_pressed_exactly_once(new_game):
    game = new_game()
    seen = game.page.evaluate("""async () => {
      const { join } = await import('/joinstick/client.js');
      const [one, two] = [await join({ room: room.code }), await join({ room: room.code })];
      const read = room.input;
      room.input = () => ({ x: 0, y: 0, pressed: {} });
      one.setInput({ buttons: { a: true } });
      one.setInput({});
      one.send('after');
      await new Promise((resolve) => room.on('message', resolve));
      let error;
      try { read(0); } catch (thrown) { error = thrown.name; }
      return [one.slot, two.slot, read(1), read(1).pressed, error];
    }""")
    tapped = {"x": 0, "y": 0, "buttons": {"a": False, "b": False}, "pressed": {"a": True}}
    assert seen == [1, 2, tapped, {}, "RangeError"]


def test_the_game_restyles_and_buzzes_a_pad(new_game, new_phone):
    buttons = [{"id": "a", "haptic": 20}, {"id": "b"}, {"id": "c", "haptic": 0}]
    game = new_game(layout={"buttons": buttons})
    page = new_phone()
    page.add_init_script(RECORD_BUZZES)
    pad = game.join(page, 1)
    pad.tap("c")
    pad.tap("a")
    pad.thumbs.down(1, *pad.button("b"))
    game.until("players[1].buttons.b")
    game.read("room.pad(1, { title: 'Ryu', color: '#e5484d', highlight: ['a', 'b'], disabled: ['b'] })")
    game.until("!players[1].buttons.b")
    expect(page.locator("#title")).to_have_text("Ryu")
    expect(page.locator("#badge")).to_have_css("background-color", "rgb(229, 72, 77)")
    assert page.locator(".glow bdi").all_inner_texts() == ["a"]
    pad.thumbs.up(1)
    pad.tap("b")
    game.read("room.pad(1, { vibrate: 200 })")
    page.wait_for_function("buzzes.includes(200)")
    assert page.evaluate("buzzes") == [20, 10, 60, 200]

    game.read("room.setLayout({ haptics: false, buttons: [{ id: 'z' }] }, 1)")
    pad.tap("z")
    game.until("players[1].presses.includes('z')")
    assert game.read("players[1].presses") == ["c", "a", "b", "z"]
    assert len(page.evaluate("buzzes")) == 4


def test_a_press_is_sent_before_it_is_felt_or_shown(new_game, new_phone):
    pad = new_game().join(new_phone(), 1)
    pad.tap("b")  # a browser allows no buzz before it
    pad.page.evaluate(f"""() => {{
      {RECORD_BUZZES};
      const {{ send }} = WebSocket.prototype;
      WebSocket.prototype.send = function (text) {{
        if (text.includes('"a":true')) window.atSend = [buzzes.length, document.querySelector('.down')];
        send.call(this, text);
      }};
    }}""")
    pad.thumbs.down(1, *pad.button("a"))
    pad.page.wait_for_selector("[data-button=a].down")
    assert pad.page.evaluate("[atSend, buzzes]") == [[0, None], [10]]


def test_the_pad_page_answers_an_echo(new_game, new_phone):
    game = new_game()
    game.join(new_phone(), 1)
    game.read("room.broadcast(null), room.broadcast({ n: 1 }), room.send(1, { joinstick: 'echo', n: 2 })")
    game.until("events.length > 1")
    assert game.read("events[1]") == {"type": "message", "slot": 1, "data": {"joinstick": "echo", "n": 2}}


def test_two_sticks_a_touchpad_and_text(new_game, new_phone):
    game = new_game(layout={"stick": "dual"})
    pad = game.join(new_phone(), 1)
    pad.thumbs.down(1, *pad.stick(0, reach=0.38))
    pad.thumbs.down(2, *pad.stick(90, reach=0.9, side="right"))
    game.until("players[1].ry === -1")
    assert game.read("[players[1].x, players[1].y, players[1].rx, players[1].lt]") == [0.5, 0, 0, 0]
    pad.thumbs.cancel()

    game.read("room.setLayout({ stick: 'touchpad', text: { label: 'Answer', max: 5 } })")
    expect(pad.page.locator(".touchpad")).to_contain_text("tap to click")
    x, y = pad.centre(".touchpad")
    pad.thumbs.down(1, x, y)
    pad.thumbs.move(1, x + 40, y - 30)
    pad.thumbs.down(2, x - 90, y)
    pad.thumbs.cancel()
    pad.page.tap(".text")
    pad.page.locator(".field").press_sequentially("zebras")
    pad.page.keyboard.press("Enter")
    game.until("events.some((event) => event.type === 'text')")
    told = [list(e.values())[2:] for e in game.read("events") if e["type"] in ("pointer", "text")]
    assert told == [[40, -30, False], [0, 0, True], [0, 0, False], ["zebra"]]


def test_a_laptop_plays_with_keys_and_mouse(new_game, new_tv):
    game = new_game()
    pad = game.join(new_tv(500, 700), 1)
    for key in ("ArrowLeft", "w", "Space"):
        pad.page.keyboard.down(key)
    pad.page.click("[data-button=b]")
    game.until("players[1].presses.length === 2")
    assert game.read("[players[1].x, players[1].y, players[1].presses]") == [-1, -1, ["a", "b"]]
    pad.page.evaluate("dispatchEvent(new Event('blur'))")
    game.until("players[1].x === 0 && !players[1].buttons.a")


def test_a_tap_starts_the_video_that_keeps_the_screen_on_until_that_is_switched_off(new_game, new_phone):
    pad = new_game().join(new_phone(), 1)
    pad.page.wait_for_selector("#awake")
    pad.tap("a")
    pad.page.wait_for_function("awake.currentTime > 0 && awake.webkitAudioDecodedByteCount > 0")
    assert pad.page.evaluate("[awake.muted, awake.loop, awake.paused]") == [False, False, False]
    pad.page.tap("#me")
    pad.page.get_by_label("Keep the screen on").tap()
    pad.page.wait_for_function("awake.paused")


def test_android_goes_full_screen_and_its_sign_in_window_cannot_be_pulled_to_refresh(
    server, new_tv, new_phone
):
    game = PlainGame(new_tv(), server.lan_url)
    chrome = game.join(new_phone(user_agent=ANDROID.format("")), 1)
    chrome.tap("a")
    chrome.page.wait_for_function("document.fullscreenElement")

    window = game.join(new_phone(user_agent=ANDROID.format("; wv")), 2)
    window.thumbs.down(1, *window.stick(90))
    window.thumbs.move(1, *window.stick(270))
    game.until("players[2].y === 1")
    assert window.page.evaluate("scrollY") > 0
    assert chrome.page.errors == window.page.errors == []


def test_the_first_load_is_small_and_asked_for_by_the_page_itself(new_game, new_phone):
    page = new_phone()
    page.route("**/awake.js", lambda route: None)  # it follows the working pad
    new_game().join(page, 1)
    loaded = page.evaluate("performance.getEntries().filter((e) => e.transferSize).map((e) => e.toJSON())")
    named = page.evaluate(
        "[...document.querySelectorAll('[rel=modulepreload], [type=module]')].map((e) => e.href || e.src)"
    )
    assert {entry["name"] for entry in loaded} == {page.url, *named}
    assert len(named) <= 6
    assert sum(entry["transferSize"] for entry in loaded) < 40_000
