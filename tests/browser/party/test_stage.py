"""What the launcher does for each kind of game."""

from tests.support.party import Launcher
from tests.support.wire import pad


def test_a_zoomed_frame_still_fills_the_screen(tv):
    tv.play("SDK Dots")
    game = tv.shows("game").game
    game.evaluate("joinstickShim.tell({joinstick: 'zoom', zoom: 1000})")
    game.wait_for_function("innerWidth === 1280 / 4")
    assert tv.page.locator("#game").bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}


def test_restart_loads_afresh_and_keyboard_games_can_be_remapped(tv):
    tv.play("Key Dots")
    tv.shows("game").game.evaluate("window.score = 1")
    tv.page.wait_for_function("document.activeElement.id === 'game'")
    tv.page.keyboard.press("Escape")
    tv.shows("menu").choose("Fix controls")
    tv.has_text("#remap", "WASD")
    tv.page.keyboard.press("Escape")
    tv.choose("Restart")
    tv.shows("game").game.wait_for_function("window.players && !window.score")


def test_a_native_game_gets_no_frame_and_runs_only_on_the_box(serve, new_tv, tmp_path):
    game = tmp_path / "native"
    game.mkdir()
    (game / "game.ini").write_text("title = Native\nkind = gamenight\ncommand = ./run\n")
    (game / "run").write_text("#!/bin/sh\nexec sleep 120\n")
    (game / "run").chmod(0o755)
    server = serve("--games", tmp_path)
    tv = Launcher(new_tv(), server.url).ready()
    guest = pad(server, tv.code)
    tv.play("Native")
    tv.shows("loading").has_text("#splash-title", "Native")
    guest.send(t="back", down=True)
    tv.shows("menu")
    assert tv.page.locator("iframe").count() == 0
    tv.choose("Quit to the shelf")
    tv.shows("shelf")

    elsewhere = Launcher(new_tv(), server.lan_url)
    elsewhere.choose("Start another party")
    elsewhere.ready().find("Native")
    elsewhere.has_text("#hero-facts .broken", "HDMI")


def test_fix_controls_opens_on_the_player_who_paused_and_keeps_a_label(server, tv, new_guest):
    pad(server, tv.code)
    second = new_guest()
    tv.play("Key Dots")
    second.has_button("Fire")
    assert tv.shows("game").page.is_hidden("#toast")
    second.thumbs.tap(*second.centre("#back"))
    tv.shows("menu").choose("Fix controls")
    tv.has_text("#remap h2", "Controls of player 2")
    tv.page.click(".remap-cell:has-text('Fire')")
    with tv.page.expect_request(lambda request: request.method == "PUT") as saved:
        tv.page.click(".remap-cell:text-is('Enter')")
    changed = saved.value.post_data_json["maps"][1]
    assert (changed["keys"]["a"], changed["labels"]["a"]) == (["Enter"], "Fire")


def test_the_pad_test_has_a_gamepads_diamond(tv, new_guest):
    guest = new_guest()
    tv.play("Wi-Fi and Pad Test")
    assert guest.button("x")[0] < guest.button("a")[0] < guest.button("b")[0]
