"""Gamepads on the laptop that shows the launcher. Chromium cannot be given one, so its API is replaced."""

import sys

import pytest

from tests.support import wire
from tests.support.gamepad_cases import CASES, not_at_rest

GAMEPADS = """
const ORDER = 'a b x y lb rb lt rt select start ls rs up down left right home'.split(' ');
window.slots = [null, null, null, null];
window.rumbles = [];
window.polls = 0;
navigator.getGamepads = () => (polls++, slots);
window.gamepad = ({ buttons = [], x = 0, y = 0, rx = 0, ry = 0, ...pulls }, index = 0) => ({
  id: 'Same model', index, mapping: 'standard', axes: [x, y, rx, ry],
  buttons: ORDER.map((id) => ({ value: pulls[id] || Number(buttons.includes(id)) })),
  vibrationActuator: { playEffect: async (_, { duration }) => rumbles.push(duration) },
});
window.hold = ([index, held]) => {
  const isNew = !slots[index];
  slots[index] = held && gamepad(held, index);
  if (isNew) dispatchEvent(new Event('gamepadconnected'));
};
"""


def hold(page, index, *buttons, **axes):
    page.evaluate("hold", [index, {"buttons": buttons, **axes}])


def laptop(new_tv, url, code):
    page = new_tv()
    page.add_init_script(GAMEPADS)
    page.goto(f"{url}/api/box")
    page.evaluate(
        "async (code) => (await import('/joinstick/launcher/gamepads.js')).joinGamepads(code)", code
    )
    return page


def test_the_browser_maps_a_gamepad_as_the_server_does(serve, new_tv):
    page = laptop(new_tv, serve().lan_url, "")
    results = page.evaluate(
        """async (cases) => {
          const { assign, isBack, read, toInput } = await import('/joinstick/launcher/gamepad-input.js');
          return cases.map(([layout, state]) => {
            const [held, sources] = [read(gamepad(state)), assign(layout)];
            return [toInput(held, layout, sources), isBack(held, sources)];
          });
        }""",
        [list(case) for case in CASES],
    )
    assert [not_at_rest(state, state["buttons"], back) for state, back in results] == [c[2] for c in CASES]


def test_two_of_one_model_join_play_and_keep_their_seats(serve, new_tv):
    server = serve()
    screen = wire.screen(server)
    page = laptop(new_tv, server.lan_url, screen.code)
    for index in (0, 1):
        hold(page, index, "a")
        screen.expect("join", slot=index + 1)
    hold(page, 1, "a", x=1)
    assert screen.expect("input", slot=2, x=1)["b"] == {"a": False}, "the joining press chooses nothing"

    page.evaluate("hold", [0, None])
    screen.expect("leave", slot=1, reason="disconnected")
    assert wire.pad(server, screen.code).joined["slot"] == 3
    hold(page, 2, "b")
    screen.expect("join", slot=1, rejoin=True)
    screen.expect("input", slot=1, b={"a": False})
    hold(page, 2, "a")
    screen.expect("input", slot=1, b={"a": True})

    screen.send(t="pad", slot=1, patch={"vibrate": 300})
    page.wait_for_function("rumbles.includes(300)")


def test_a_gamepad_starts_a_game_on_the_launcher_and_opens_its_menu(serve, new_tv):
    server = serve()
    page = new_tv()
    page.add_init_script(GAMEPADS)
    page.goto(server.lan_url)
    page.wait_for_function("polls > 0")

    def tap(button):
        for held in ((), (button,)):
            hold(page, 0, *held)
            page.wait_for_function(f"polls > {page.evaluate('polls')}")

    tap("b")
    page.wait_for_function("rumbles.length")
    phone = wire.pad(server, wire.http_json(server, "/api/box")["parties"][0]["code"], extras=True)
    page.locator("img[src*='cover']").first.wait_for()
    tap("a")
    phone.expect("party", lambda party: party["game"] and party["game"]["running"])
    tap("home")
    phone.expect("party", menu={"by": 1})


@pytest.mark.skipif(sys.platform != "linux", reason="--usb-pads needs Linux")
def test_a_launcher_on_the_servers_machine_leaves_the_pads_to_the_server(serve, new_tv):
    server = serve("--usb-pads")
    page = laptop(new_tv, server.url, wire.screen(server).code)
    hold(page, 0, "a")
    assert page.evaluate("polls") == 0
