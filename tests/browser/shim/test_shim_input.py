"""Games that know nothing of phones, played from them."""

from tests.support.admin import Owner
from tests.support.server import wait_for


def labels(phone):
    return phone.page.locator("[data-button]").all_inner_texts()


def test_each_phone_presses_its_own_players_keys_and_none_stay_held(sofa):
    sofa.play("duel")
    one, two = sofa.phone(), sofa.phone()
    one.thumbs.down(1, *one.stick(0))
    two.thumbs.down(1, *two.stick(180))
    sofa.until("p1.x > 0 && p2.x < 0")
    assert (labels(one), labels(two)) == (["F"], ["L"])
    sofa.until("log.some(([, code, , , , repeat]) => code === 'KeyD' && repeat)")
    two.tap("a")
    sofa.until("p2.shots === 1 && !keys.KeyL")
    assert sofa.read("log.filter((e) => e[1] === 'KeyL')") == [
        ["keydown", "KeyL", "l", 76, 76, False],
        ["keypress", "KeyL", "l", 108, 108, False],
        ["keyup", "KeyL", "l", 76, 76, False],
    ]

    two.lock()
    sofa.until("keys.KeyD && !keys.ArrowLeft")
    one.thumbs.tap(*one.centre("#back"))
    sofa.until("joinstickShim.paused && !keys.KeyD")
    assert sofa.tv.errors == []


def test_no_tap_is_lost_on_a_game_that_polls(sofa):
    sofa.play("duel")
    pad = sofa.wire_pad()
    for _ in range(5):
        pad.send(t="input", x=1, y=0, b={"a": True})
        pad.send(t="input", x=0, y=0, b={"a": False})
    sofa.until("log.filter(([type]) => type === 'keyup').length === 10")
    assert sofa.read("[p1.shots, p1.x >= 5]") == [5, True]

    sofa.read("location.reload()")
    pad.expect("joined", lambda joined: joined["layout"].get("tools"))


def test_a_key_reaches_the_game_before_anything_is_scheduled(sofa):
    sofa.play("duel")
    pad = sofa.wire_pad()
    sofa.read("""() => {
      const { real } = joinstickShim;
      const ask = real.requestAnimationFrame;
      real.requestAnimationFrame = (callback) => {
        if (window.event && event.type === 'message') log.push(['frame']); // not the game's own loop
        return ask(callback);
      };
    }""")
    pad.send(t="input", x=0, y=0, b={"a": True})
    sofa.until("keys.KeyF")
    assert sofa.read("log.slice(0, 3).map(([type]) => type)") == ["keydown", "keypress", "frame"]


def test_the_menu_stops_time_and_sound_but_not_the_room(sofa):
    sofa.play("duel")
    pad = sofa.wire_pad()
    sofa.tv.mouse.click(100, 100)
    sofa.read("sound.resume()")
    sofa.tv.keyboard.press("Escape")
    sofa.until("joinstickShim.paused && sound.state === 'suspended'")
    clocks = "[steps, frames, performance.now()]"
    stopped = sofa.read(clocks)
    sofa.read("void setTimeout(() => (window.late = true), 10)")

    sofa.server.kill()
    sofa.tv.wait_for_timeout(100)  # in which a timer that was not held would fire
    assert (sofa.read(clocks), sofa.read("window.late")) == (stopped, None)
    sofa.server.start()
    pad = sofa.wire_pad(pad.token)
    sofa.until(f"steps > {stopped[0]} && frames > {stopped[1]} && window.late && sound.state === 'running'")
    pad.send(t="input", x=1, y=0, b={})
    sofa.until("p1.x > 0")


def test_a_gamepad_for_each_seat(sofa):
    sofa.play("pads")
    one, two = sofa.wire_pad(), sofa.wire_pad()
    sofa.until("navigator.getGamepads()[1]")
    sofa.read("start()")
    sofa.until("heard.length === 2")
    shape = "navigator.getGamepads().map((p) => p && [p.index, p.mapping, p.axes.length, p.buttons.length])"
    assert sofa.read(shape) == [[0, "standard", 4, 17], [1, "standard", 4, 17], None, None]

    for down in (True, False, True, False):
        two.send(t="input", x=-0.75, y=0, b={"a": down})
    sofa.until("players[1].presses === 2")
    assert sofa.read("[players[0].presses, players[1].x, players[1].pad.buttons[14].pressed]") == [
        0,
        -0.75,
        True,
    ]
    sofa.read(
        "players[1].pad.vibrationActuator.playEffect('dual-rumble', { duration: 120, weakMagnitude: 1 })"
    )
    two.expect("pad", patch={"vibrate": 120})

    one.close()
    sofa.until("heard.includes('gamepaddisconnected 0') && navigator.getGamepads()[0] === null")
    assert sofa.read("[heard.length, navigator.getGamepads()[1].index]") == [3, 1]


def test_a_start_button_dialogs_a_name_and_the_pointer(sofa):
    sofa.play("menu")
    pad = sofa.wire_pad()
    for down in (True, False):
        pad.send(t="input", x=0, y=0, b={"start": down})
    sofa.until("form.style.display === 'block'")
    for key in [*"Zoëx", "Backspace", *"yes", "Enter", " "]:
        pad.send(t="key", key=key)
    sofa.until("log.length === 2")
    pad.send(t="pointer", dx=200, dy=100, down=False)
    for down in (True, False):
        pad.send(t="pointer", dx=0, dy=0, down=down)
    sofa.until("log.length === 7")
    clicks = [f"{event} right" for event in ("pointerdown", "mousedown", "pointerup", "mouseup", "click")]
    assert sofa.read("log") == ["name Zoëy", "space on the canvas", *clicks]
    assert sofa.tv.errors == []


def test_a_small_game_inside_a_frame_of_its_own_is_played_and_enlarged(sofa):
    sofa.play("framed")
    sofa.wire_pad().send(t="input", x=0, y=0, b={"a": True})
    sofa.until("frames[0].eval('log').length === 1")
    sofa.until("innerHeight < 300")
    assert sofa.tv.errors == []


def test_a_consoles_launch_button_is_clicked(sofa):
    sofa.play("console")
    sofa.until("window.running")


def test_unknown_keys_are_both_sticks_for_one_player_and_one_each_for_two(sofa):
    sofa.play("compiled")
    one = sofa.wire_pad()
    one.send(t="input", x=1, y=0, b={})
    sofa.until("held.has('ArrowRight') && held.has('KeyD')")
    one.send(t="input", x=1, y=0, b={"lb": True})
    sofa.until("held.has('KeyE')")
    sofa.wire_pad().send(t="input", x=0, y=-1, b={})
    sofa.until("[...held].sort().join() === 'ArrowRight,KeyW'")


def test_a_game_may_give_the_browsers_names_to_things_of_its_own(sofa):
    sofa.play("namesakes")
    sofa.wire_pad().send(t="input", x=0, y=0, b={"a": True})
    sofa.until("heard.length === 1 && pressed()")
    assert sofa.tv.errors == []


def test_the_draft_gamepad_api_has_numbers_for_buttons(sofa):
    sofa.play("draft-pads")
    sofa.wire_pad().send(t="input", x=0, y=0, b={"b": True})
    sofa.until("buttons() && buttons()[0] === 0 && buttons()[1] === 1")


def test_the_second_stick_aims_the_mouse(sofa):
    sofa.play("shooter")
    phone = sofa.phone()
    phone.thumbs.down(1, *phone.stick(0))
    phone.thumbs.down(2, *phone.stick(90, side="right"))
    sofa.until("x > 0 && mouse.y === 0")
    phone.thumbs.up(2)
    phone.tap("a")
    sofa.until("shots.length === 1")
    assert sofa.read("Math.round(shots[0] * 180 / Math.PI)") == -90


def test_keys_that_aim_lie_on_the_pad_as_they_point(sofa):
    sofa.play("twin-stick")
    phone = sofa.phone()
    places = {
        way: phone.centre(f"[data-button]:has-text('{mark}')")
        for way, mark in zip("udlr", "↑↓←→", strict=True)
    }
    assert places["u"][1] < places["l"][1] < places["d"][1]
    assert places["l"][0] < places["u"][0] < places["r"][0]
    phone.thumbs.down(1, *phone.stick(0))
    phone.thumbs.down(2, *places["u"])
    sofa.until("[...held].sort().join() === 'aimUp,moveRight'")


def test_a_long_page_is_shrunk_until_its_board_shows(sofa):
    sofa.play("long-page")
    sofa.until("innerHeight > 1000 && board.getBoundingClientRect().bottom < innerHeight")


def test_the_owners_remap_reaches_the_running_game_and_its_pads(sofa):
    sofa.play("duel")
    phone, owner = sofa.phone(), Owner(sofa.server)
    sofa.read("window.neverReloaded = true")
    owner.ask("PUT", "games/duel/controls", {"kind": "keyboard", "maps": [{"keys": {"a": ["KeyQ"]}}] * 2})
    wait_for(lambda: labels(phone) == ["Q"])
    phone.tap("a")
    sofa.until("neverReloaded && log.some(([, code]) => code === 'KeyQ')")
    owner.ask("DELETE", "games/duel/controls")
    wait_for(lambda: labels(phone) == ["F"])


def test_a_map_is_fixed_from_the_sofa_and_remembered(sofa):
    sofa.play("duel")
    phone = sofa.phone()
    phone.thumbs.tap(*phone.centre("#back"))
    phone.view("menu")

    def go_to(selector, text, degrees):
        for _ in range(12):
            before = sofa.tv.inner_text(selector)
            if text in before:
                break
            phone.thumbs.tap(*phone.stick(degrees))
            wait_for(lambda before=before: sofa.tv.inner_text(selector) != before)
        assert text in sofa.tv.inner_text(selector)

    def choose(selector, text, degrees):
        go_to(selector, text, degrees)
        phone.tap("a")

    choose("#menu-body .choice.current", "Fix controls", 270)
    sofa.tv.wait_for_selector("text=Controls of player 1")
    go_to(".remap-cell.current", "Button", 270)
    choose(".remap-cell.current", "Button 2", 0)
    sofa.tv.wait_for_selector("text=Which key")
    choose(".remap-cell.current", "Space", 0)
    sofa.tv.wait_for_selector(".remap-cell.current:has-text('Button 2'):has-text('Space')")
    sofa.tv.click("text=Done")
    sofa.tv.click("text=Resume")
    phone.view("game")
    phone.tap("b")
    sofa.until("log.some(([, code]) => code === 'Space')")

    sofa.server.stop()
    sofa.server.start()
    sofa.play("console")
    sofa.play("duel")
    wait_for(lambda: labels(phone) == ["F", "Space"])
