"""The home screen."""

import shutil

import pytest

from tests.support.party import GAMES, Launcher, hotspot_file, make_games
from tests.support.server import wait_for
from tests.support.wire import pad

HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "</span><script>alert(1)</script>",
    "👩‍👩‍👧‍👦🎉🎉🎉🎉🎉🎉🎉🎉🎉",
    "\u202eمرحبا بالعالم שלום",
    "W" * 5000,
    "Z" + "\u0351\u036b\u0343" * 30,
    "﷽" * 20,
]

# Whatever sticks out of the window or of its own panel.
OUT_OF_PLACE = """() => {
    const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 &&
        a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
    const pairs = [['html', 'main, #join'], ['#join', '#join *'], ['#roster', '#roster .player'],
                   ['main', 'main > *, #driver, #menu-title, #hero-title'], ['#menu', '.choice']];
    const box = (node) => node.getBoundingClientRect();
    return pairs.flatMap(([outer, inner]) => [...document.querySelectorAll(inner)]
        .filter((node) => box(node).width && !inside(box(node), box(document.querySelector(outer))))
        .map((node) => node.outerHTML.slice(0, 80)));
}"""


def titles(tv):
    return tv.page.locator(".card p").all_text_contents()


def test_both_qrs_scan_and_all_fits_on_any_screen(serve, new_tv, tmp_path):
    name, password = "W" * 32, "M;" * 31
    server = serve("--games", GAMES, "--network", hotspot_file(tmp_path, name, password))
    tv = Launcher(new_tv(), server.url).ready()
    tv.page.wait_for_function("document.getElementById('wifi-qr').naturalWidth > 0")
    assert (tv.page.text_content("#wifi-name"), tv.page.text_content("#wifi-password")) == (name, password)
    join = f"http://{tv.page.text_content('#address')}/{tv.code}"
    assert join == f"http://10.77.0.1:{server.port}/j/{tv.code}"
    for _ in range(16):
        pad(server, tv.code)
    tv.seats(16)
    tv.page.evaluate("document.fullscreenElement && document.exitFullscreen()")  # or it cannot be resized
    for width, height in [(1280, 720), (1920, 1080), (3840, 2160), (1366, 650), (1024, 768), (2560, 1080)]:
        tv.page.set_viewport_size({"width": width, "height": height})
        assert sorted(tv.qrs()) == [f"WIFI:T:WPA;S:{name};P:{password.replace(';', chr(92) + ';')};;", join]
        assert tv.page.evaluate(OUT_OF_PLACE) == [], (width, height)


def test_games_that_fit_the_party_come_first(serve, new_tv, tmp_path):
    games = make_games(tmp_path / "games", 2)
    (games / "game-0/game.ini").write_text("title = !Too many\nplayers = 3-16")
    (games / "game-1/game.ini").write_text("title = !Solo\nplayers = 1")
    shutil.copytree(GAMES / "plain-dots", games / "pair")
    (games / "!Damaged.zip").write_bytes(b"PK not a zip")
    server = serve("--games", games)
    tv = Launcher(new_tv(1000, 1600), server.lan_url).ready()  # tall, so that every card is drawn
    ours = ["Plain Dots", "!Solo", "!Too many", "!Damaged"]

    def order():
        return [title for title in titles(tv) if title in ours]

    wait_for(lambda: order() == ["!Solo", "!Too many", "Plain Dots", "!Damaged"], "the order of the alphabet")
    pad(server, tv.code), pad(server, tv.code)
    wait_for(lambda: order() == ours, "the order for two players")

    tv.page.locator(".card.broken").click()
    tv.has_text("#hero-facts .broken", "zip")
    # The chosen game stays chosen while others come and go.
    shutil.rmtree(games / "game-1")
    shutil.copytree(GAMES / "sdk-dots", games / "new")
    wait_for(lambda: "SDK Dots" in titles(tv) and "!Solo" not in titles(tv), "the shelf to follow the folder")
    assert tv.title == "!Damaged"
    tv.shows("shelf")


@pytest.mark.slow
def test_a_long_shelf_draws_only_what_is_in_view(serve, new_tv, tmp_path):
    server = serve("--games", make_games(tmp_path / "games", 500))
    tv = Launcher(new_tv(), server.lan_url).ready()
    tv.page.wait_for_function(
        "+/of (\\d+)/.exec(document.getElementById('hero-place').textContent)[1] >= 500"
    )
    leader = pad(server, tv.code)
    leader.send(t="input", x=0, y=0, b={})
    leader.send(t="input", x=0, y=1, b={})  # held, and so repeated
    tv.page.wait_for_function("/\\d{3} of/.test(document.getElementById('hero-place').textContent)")
    leader.close()
    tv.seats(0)
    tv.page.wait_for_function(
        """() => {
            const [card, view] = ['[aria-selected=true]', '#scroller'].map((s) => document.querySelector(s));
            const box = (node) => node.getBoundingClientRect();
            return card && box(card).top >= box(view).top - 1 && box(card).bottom <= box(view).bottom + 1;
        }"""
    )
    assert tv.page.text_content("[aria-selected=true] p") == tv.title
    assert tv.page.locator(".card").count() <= 24


def test_only_the_leader_steers_the_shelf(server, tv):
    leader, other = pad(server, tv.code), pad(server, tv.code)
    tv.seats(2)
    first, second = titles(tv)[:2]
    for wire, x in [(other, 1), (other, 0), (other, 1), (other, 0)]:
        wire.send(t="input", x=x, y=0, b={"a": bool(x)})
    other.send(t="profile", name="Done")
    tv.has_text("#roster", "Done")
    assert tv.shows("shelf").title == first
    for x in (0, 1, 0):
        leader.send(t="input", x=x, y=0, b={})
    wait_for(lambda: tv.title == second, "the leader's step")


@pytest.mark.parametrize("back", [461, 10009, 4], ids=["LG", "Samsung", "Android"])
def test_a_remote_works_the_menu(tv, back):
    cdp = tv.page.context.new_cdp_session(tv.page)

    def press(code):
        for kind in ("rawKeyDown", "keyUp"):
            cdp.send(
                "Input.dispatchKeyEvent", {"type": kind, "windowsVirtualKeyCode": code, "key": "Unidentified"}
            )

    tv.play("SDK Dots")
    tv.shows("game").game.wait_for_function("window.players")
    tv.page.wait_for_function("document.activeElement.id === 'game'")
    press(back)
    tv.shows("menu")
    press(back)
    tv.shows("game")
    tv.page.evaluate("history.back()")  # what some TVs make of that key
    tv.shows("menu")
    for code in (40, 40, 13):
        press(code)
    tv.shows("shelf")


def test_hostile_names_stay_text_and_break_no_screen(server, tv, new_guest):
    guest = new_guest()
    guest.page.click("#me")
    guest.page.locator("input[type=text], input:not([type])").first.fill("<b>" + "x" * 10_000)
    guest.page.keyboard.press("Enter")
    tv.has_text("#driver", "<b>xxx")
    guest.page.reload()
    for name in HOSTILE * 2:
        pad(server, tv.code, name=name)
    tv.seats(15)
    assert HOSTILE[0][:20] in tv.names()

    def check(view):
        assert tv.shows(view).page.evaluate(OUT_OF_PLACE) == []
        for page in (tv.page, guest.page):
            assert page.locator("img[src=x], body script, .name b").count() == 0

    check("shelf")
    tv.play("SDK Dots")
    guest.has_button("Jump")
    guest.back()
    check("menu")
    tv.choose("Swap players")
    guest.page.click("#party")
    guest.page.get_by_text(HOSTILE[0][:20]).first.wait_for()
    check("menu")
    assert guest.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert tv.errors == guest.page.errors == []


def test_several_mistakes_show_the_first_and_where_the_rest_are(serve, new_tv, tmp_path):
    games = make_games(tmp_path / "games", 3)
    (games / "My Zap.html").write_text("<script>onkeydown = () => {}</script>")
    (games / "My Zap.ini").write_text("title = Zap\nplayers = two\ntitel = x\n[plyer 2]\na = G\n")
    tv = Launcher(new_tv(), serve("--games", games).lan_url).ready()
    tv.find("Zap")
    sign, first = tv.page.locator("#hero-facts .note").all_text_contents()
    assert "admin page" in sign
    assert (first.count("My Zap.ini"), first[:18]) == (1, "My Zap.ini line 2:")
    assert tv.page.text_content("#hero-place") == "9 of 9"


def test_the_question_for_a_small_phone_keeps_off_its_edges(server, new_phone):
    phone = Launcher(new_phone(320, 568), server.lan_url)
    box = phone.page.wait_for_selector(".choice").bounding_box()
    assert 16 <= box["x"] <= 320 - 16 - box["width"]
