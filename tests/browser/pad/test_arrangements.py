"""Every arrangement on every screen, as Chromium draws it: nothing overlaps, is cut off or is too small."""

import itertools

import pytest

SCREENS = [(320, 568), (568, 320), (390, 844), (844, 390), (820, 1180), (1180, 820)]
STICKS = ["dpad", "analog", "dual", "touchpad", "none"]
ARRANGEMENTS = ["grid", "diamond", "arc"]
KINDS = [{}, {}, {"size": "large"}, {"system": True}, {}, {"size": "wide"}, {}, {"system": True}]

FAULTS = """() => {
  const nodes = [...document.querySelectorAll('.control, #bar button:not([hidden])')];
  const nameOf = (node) => node.id || node.dataset.button || node.className;
  const boxes = nodes.map((node) => ({ node, name: nameOf(node), ...node.getBoundingClientRect().toJSON() }));
  const faults = [];
  boxes.forEach((a, index) => {
    if (Math.min(a.width, a.height) < 43.95) faults.push(`${a.name} is small`);
    const margin = Math.min(a.left, a.top, innerWidth - a.right, innerHeight - a.bottom);
    if (margin < 0) faults.push(`${a.name} is cut off`);
    const label = a.node.querySelector('bdi');
    if (label && label.offsetWidth > a.node.offsetWidth) faults.push(`${a.name} has a label that sticks out`);
    for (const b of boxes.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 0.1 && down > 0.1) faults.push(`${a.name} overlaps ${b.name}`);
    }
  });
  return faults;
}"""


def check(party, page, screens, counts, orientations):
    party.join(page)
    game, serial = party.start(), itertools.count()
    for width, height in screens:
        page.set_viewport_size({"width": width, "height": height})
        for stick, arrangement, count, orientation in itertools.product(
            STICKS, ARRANGEMENTS, counts, orientations
        ):
            mark = next(serial)
            buttons = [
                {"id": f"b{mark}-{n}", "label": "WWWWWWWW"[n % 8 :], **KINDS[n % 8]} for n in range(count)
            ]
            layout = {"stick": stick, "arrangement": arrangement, "orientation": orientation, "tools": True}
            game.send(t="layout", slot=None, layout={**layout, "buttons": buttons})
            drawn = f"""new Promise(function look(resolve) {{
              const ready = document.querySelector('[data-button=b{mark}-0]') && innerWidth === {width};
              if (ready) resolve(({FAULTS})()); else setTimeout(look, 1, resolve);
            }})"""
            assert page.evaluate(drawn) == [], (width, height, layout, count)


def test_the_smallest_phone_holds_sixteen_buttons_of_every_kind(party, new_phone):
    check(party, new_phone(), SCREENS[:2], [16], ["landscape", "portrait"])


@pytest.mark.slow
def test_every_screen_both_ways_up(party, new_phone):
    check(party, new_phone(), SCREENS, [1, 2, 4, 8, 12, 16], ["landscape", "portrait", "any"])


def test_controls_keep_clear_of_the_notch(new_game, new_phone):
    page = new_phone()
    insets = {"left": 47, "right": 47, "bottom": 21}
    game = new_game(layout={"stick": "dual", "buttons": [{"id": f"b{n}"} for n in range(16)]})
    pad = game.join(page, 1)
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    page.wait_for_selector("#stage[style*='width: 750px']")
    for control in page.locator(".control, #bar button:visible").all():
        box = control.bounding_box()
        assert 47 <= box["x"] <= 844 - 47 - box["width"] and box["y"] + box["height"] <= 390 - 21
    pad.tap("b5")
    game.until("players[1].presses.length")
    assert game.read("players[1].presses") == ["b5"]
