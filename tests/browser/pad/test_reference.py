"""The game that opens /llms.txt works as written."""

import re

from tests.support.pad_page import PadPage
from tests.support.server import ROOT

PAINTED = """document.querySelector('canvas').getContext('2d').getImageData(0, 0, 640, 360).data
  .filter((value, index) => index % 4 === 3 && value).length"""


def test_the_example_game_can_be_played(serve, tmp_path, new_tv, new_phone):
    reference = (ROOT / "appliance/web/llms.txt").read_text()
    (tmp_path / "index.html").write_text(re.search(r"```html\n(.*?)```", reference, re.DOTALL)[1])
    screen = new_tv()
    screen.goto(serve("--static", tmp_path).lan_url)
    url = screen.wait_for_selector("#url:not(:empty)").inner_text()
    pad, _ = PadPage(new_phone(), url), PadPage(new_phone(), url)
    pad.tap("grow")
    screen.wait_for_function(f"{PAINTED} === 20 * 20 + 25 * 25")
