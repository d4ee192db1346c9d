"""Runs each sample in docs/first-game.md."""

import json
import re
import shlex
import subprocess
import sys

from tests.support.pad_page import PadPage
from tests.support.server import ROOT

GUIDE = (ROOT / "docs/first-game.md").read_text()


def samples(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)


def test_every_sample_has_a_test():
    assert re.findall(r"```(\w+)", GUIDE) == ["sh", "html", "sh", "ini", "js"]


def test_the_guide_shows_the_whole_example_and_it_is_30_lines():
    [page] = samples("html")
    assert page == (ROOT / "examples/dots/index.html").read_text()
    assert len(page.splitlines()) == 30


def test_the_example_moves_for_a_script_and_for_a_phone(serve, new_tv, new_phone):
    program, *flags = shlex.split(samples("sh")[0])
    assert (program, flags[0]) == (".venv/bin/joinstick", "--games")
    server, tv = serve(flags[0], ROOT / flags[1]), new_tv()
    tv.goto(server.lan_url + re.search(r"<http://localhost:3000(/.*?)>", GUIDE)[1])
    frame = tv.wait_for_selector("iframe[name^='joinstick:']").content_frame()
    frame.wait_for_function("window.dots")

    frame.evaluate(f"async () => {{\n{samples('js')[0]}}}")
    frame.wait_for_function("dots[0].size === 45 && dots[0].x > 200 && room.player(1).name === 'Robot'")

    phone = PadPage(new_phone(), frame.evaluate("room.joinUrl()"))
    phone.view("game")
    phone.tap("a")
    frame.wait_for_function("dots[1].size === 45")
    assert tv.errors == []


def test_a_copy_with_its_own_manifest_is_on_the_shelf(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")

    def run(script):
        script = script.replace(
            ".venv/bin/joinstick",
            f"PYTHONPATH={shlex.quote(str(ROOT))} {shlex.quote(sys.executable)} -m appliance",
        )
        return subprocess.run(
            ["sh", "-ec", script], cwd=tmp_path, check=True, capture_output=True, text=True
        ).stdout

    assert "chase" in run(samples("sh")[1])
    (tmp_path / "my-games/chase/game.ini").write_text(samples("ini")[0])
    shelf = json.loads(run(".venv/bin/joinstick games my-games --json"))
    [game] = [game for game in shelf if game["id"] == "chase"]
    assert (game["title"], game["kind"], game["problem"]) == ("Chase", "joinstick", None)
    assert game["players"] == {"min": 2, "max": 8}
